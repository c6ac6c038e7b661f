"""The functions that released migrations name as a field's default. Add to them, and never change one.

Django tells defaults apart by identity, so the models use these very functions.
"""

import secrets

# No vowels, so that a code spells nothing, and one of each family of look-alikes.
ALPHABET = "CDFHJKMNPRTVWX2356789"
KEY_LENGTH = 8


def new_key() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(KEY_LENGTH))


def new_link_key() -> str:
    return secrets.token_hex(8)


def new_stamp() -> int:
    """Names one state of something, for caches. Unlike a counter, it never repeats after a restore."""
    return secrets.randbits(62)
