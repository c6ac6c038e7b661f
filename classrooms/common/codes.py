"""Season codes and students' keys: easy to read from the back of a room, and forgiving to type."""

import secrets
import unicodedata

from classrooms.migrations._defaults import ALPHABET as ALPHABET
from classrooms.migrations._defaults import KEY_LENGTH as KEY_LENGTH
from classrooms.migrations._defaults import new_key as new_key

LENGTH = 6
_LOOK_ALIKES = str.maketrans("O0QSZBGU", "DDD5286V")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def normalised(typed: str) -> str:
    """The code that was meant, whatever the case, spaces, dashes and look-alikes."""
    text = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    return "".join(character for character in text if character.isalnum())


def spaced(code: str) -> str:
    half = max(len(code), LENGTH) // 2
    return f"{code[:half]}-{code[half:]}"
