"""Which entries of a roster a typed name can mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from classrooms.common import names

Entry = TypeVar("Entry")

# An apostrophe has many keys, and these letters have no accent to take off.
_PLAIN = str.maketrans(
    {**dict.fromkeys("'’‘ʼ`´", ""), "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_SHORTEST = 3
"""Letters, of a given name that is short for another."""
_AND = re.compile(r"\s*[&+/]\s*|,?\s+(?:and|en|y|e(?= h?i))\s+", re.IGNORECASE)
_NO_NAME = re.compile(r'[<>=(){}"|;]')
_GAPS = re.compile(r"[\s,.\-‐–]+")


@dataclass(frozen=True)
class Spelling:
    """A name without its case, accents, punctuation and number."""

    words: tuple[str, ...]

    @classmethod
    @lru_cache(4096)
    def of(cls, name: str) -> "Spelling":
        plain = names.key(names.stem(name).replace("´", "")).translate(_PLAIN)
        return cls(tuple(filter(None, _GAPS.split(plain))) or (name,))

    @cached_property
    def forms(self) -> tuple[str, str]:
        """Two spellings of a whole name share one of these, whatever their spaces or their order."""
        return "".join(self.words), " ".join(sorted(self.words))

    def shortens(self, longer: "Spelling") -> bool:
        """“Emma”, “Emma S.” and “Emma Stone” all shorten “Emma Stone-Ray”."""
        return self.words[0] == longer.words[0] and self._goes_on_like(longer)

    def is_short_for(self, longer: "Spelling") -> bool:
        """As “Sam” and “Sam Ortiz” are for “Samuel Ortiz”. But “Ann” and “Anna” are two names."""
        given, whole = self.words[0], longer.words[0]
        begins_it = len(given) >= _SHORTEST and whole.startswith(given) and whole.isalpha()
        return begins_it and len(longer.words) > 1 and self._goes_on_like(longer)

    def resembles(self, other: "Spelling") -> bool:
        """It holds for every entry that an `Index` gives for either name."""
        if self.forms[0] in other.forms or self.forms[1] in other.forms:
            return True
        return self.words[0][:_SHORTEST] == other.words[0][:_SHORTEST] and any(
            one.shortens(two) or one.is_short_for(two) for one, two in ((self, other), (other, self))
        )

    def _goes_on_like(self, longer: "Spelling") -> bool:
        rest = iter(longer.words[1:])
        return all(
            any(word == other or (word.isalpha() and word == other[0]) for other in rest)
            for word in self.words[1:]
        )


class Index(Generic[Entry]):
    """Entries by their names. Each answer keeps the entries' order."""

    def __init__(self, named: Iterable[tuple[str, Entry]]) -> None:
        self._entries: list[tuple[Spelling, Entry]] = []
        self._by_form: dict[str, list[int]] = {}
        self._by_given_name: dict[str, list[int]] = {}
        for place, (name, entry) in enumerate(named):
            spelling = Spelling.of(name)
            self._entries.append((spelling, entry))
            self._by_given_name.setdefault(spelling.words[0], []).append(place)
            for form in set(spelling.forms):
                self._by_form.setdefault(form, []).append(place)

    def whole(self, name: str) -> list[Entry]:
        """Another order counts only if nobody has this one: Lee Kim and Kim Lee may share a class."""
        joined, in_any_order = Spelling.of(name).forms
        places = self._by_form.get(joined) or self._by_form.get(in_any_order, [])
        return [self._entries[place][1] for place in places]

    def partly(self, name: str) -> list[Entry]:
        """Either name may be the shorter one, since some rosters hold only given names."""
        typed = Spelling.of(name)
        candidates = (self._entries[place] for place in self._by_given_name.get(typed.words[0], []))
        return [entry for listed, entry in candidates if typed.shortens(listed) or listed.shortens(typed)]

    def loosely(self, name: str) -> list[Entry]:
        """Also by a short form of the given name, on either side."""
        typed = Spelling.of(name)
        return [entry for listed, entry in self._entries if typed.resembles(listed)]


def names_in(typed: str, most: int) -> list[str]:
    """As those who share a device may type them. A comma parts names too, unless that gives too many."""
    parts = _AND.split(typed)
    finer = [name for part in parts for name in part.split(",")]
    wanted = finer if len(finer) <= most or len(parts) == 1 else parts
    found = list(filter(None, map(names.cleaned, wanted)))
    return found if all(name[0].isalpha() and not _NO_NAME.search(name) for name in found) else [typed]


def means(typed: str, name: str) -> bool:
    """Whether typing this finds that name on a list that holds no other."""
    alone = Index([(name, name)])
    return bool(alone.whole(typed) or alone.partly(typed))


def resembles(one: str, other: str) -> bool:
    """Whether one child might go by both."""
    return Spelling.of(one).resembles(Spelling.of(other))


def could_be(typed: str, name: str) -> bool:
    """Whether this is that name or less of it, as “Sam” is of Samuel Ortiz. Then it tells of nobody else."""
    short, whole = Spelling.of(typed), Spelling.of(name)
    begins_it = len(short.words) == 1 and whole.words[0].startswith(short.words[0])
    is_less = begins_it or short.shortens(whole) or short.is_short_for(whole)
    return is_less or bool(set(short.forms) & set(whole.forms))
