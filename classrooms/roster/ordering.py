"""Names in the order in which people look for them: whatever their accents and case, and 9 before 10."""

import re
from collections.abc import Callable
from functools import lru_cache

from classrooms.common import names
from classrooms.models import Classroom
from classrooms.roster.matching import Spelling

Place = tuple[str, ...]
_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")


@lru_cache(4096)
def alphabetical(name: str) -> Place:
    return *map(_padded, Spelling.of(name).words), "", _padded(name)


def by_family_name(name: str) -> Place:
    """Only the whole name is stored, so its last word has to do: Jan van der Berg is under B."""
    words = [word for word in names.stem(name).split() if word.lower().strip(".,") not in _SUFFIXES]
    return *alphabetical(words[-1] if words else name)[:-1], *alphabetical(name)


def of_class(classroom: Classroom | None) -> Callable[[str], Place]:
    return by_family_name if classroom and classroom.by_family_name else alphabetical


def _padded(text: str) -> str:
    return re.sub("[0-9]+", lambda number: number[0].zfill(8), text)
