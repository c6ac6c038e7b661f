"""Names as people type them. Any script or symbol is kept, as text."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

NAME_LENGTH = 60
# These two shape Persian, Indic scripts and emoji. Other invisible characters only hide or reorder text.
_JOINERS = "\u200c\u200d"
_NUMBER = re.compile(r" \((?:\d+|\?{1,4})\)$")
UNSURE_ENDING = "?)"
"""Of “Sam (?)”, as `told_apart` makes it."""
_STEM_LENGTH = NAME_LENGTH - len(" (9999)")


def cleaned(typed: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _JOINERS)
    return " ".join(kept.split()).strip(_JOINERS + " ")


@lru_cache(4096)
def key(name: str) -> str:
    """Equal for two spellings of one name: case, accents, the kind of apostrophe and a number don't count."""
    letters = unicodedata.normalize("NFKD", _NUMBER.sub("", name).casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def stem(name: str) -> str:
    """What namesakes still share once they have been told apart."""
    return _NUMBER.sub("", name)[:_STEM_LENGTH]


def is_numbered(name: str) -> bool:
    return bool(_NUMBER.search(name))


def told_apart(name: str, taken: Collection[str], is_one_of_them: bool = False) -> str:
    """The second Sam is "Sam (2)", so that a teacher's list never has two alike.

    Whoever is one of those two, but nobody knows which, is "Sam (?)": a number would make a third.
    """
    taken = {other.casefold() for other in taken}
    unsure = (f"{stem(name)} ({'?' * marks})" for marks in range(1, 5) if is_one_of_them)
    numbered = (f"{stem(name)} ({number})" for number in range(2, len(taken) + 3))
    return next(option for option in (name, *unsure, *numbered) if option.casefold() not in taken)
