"""Two pages changed one text. Whatever either of them typed is kept."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

# A word takes the space before it, so that no edit can leave two words stuck together.
_WORD = re.compile(r"\s*\w+|\s*[^\w\s]+|\s+")


class _Edit(NamedTuple):
    """The words from `start` up to `end` became `text`."""

    start: int
    end: int
    text: str
    is_mine: bool


def merged(seen: str, stored: str, mine: str) -> str:
    """`mine` was made from `seen`, which another page has since turned into `stored`."""
    if stored in (seen, mine):
        return mine
    words = _WORD.findall(seen)
    text, done = "", 0
    for clash in _clashes(sorted(_edits(words, stored, False) + _edits(words, mine, True))):
        start, end = clash[0].start, max(edit.end for edit in clash)
        versions = [
            _applied(words, start, end, own)
            for is_mine in (False, True)
            if (own := [edit for edit in clash if edit.is_mine == is_mine])
        ]
        text = _joined(_joined(text, "".join(words[done:start])), _both(versions[0], versions[-1]))
        done = end
    return _joined(text, "".join(words[done:]))


def _edits(words: list[str], text: str, is_mine: bool) -> list[_Edit]:
    new = _WORD.findall(text)
    return [
        _Edit(start, end, "".join(new[first:last]), is_mine)
        for what, start, end, first, last in SequenceMatcher(None, words, new).get_opcodes()
        if what != "equal"
    ]


def _clashes(edits: list[_Edit]) -> list[list[_Edit]]:
    """In groups that change the same words, or add at the same place."""
    groups: list[list[_Edit]] = []
    for edit in edits:
        last = groups[-1] if groups else []
        if any(edit.start < other.end or edit[:2] == other[:2] for other in last):
            last.append(edit)
        else:
            groups.append([edit])
    return groups


def _applied(words: list[str], start: int, end: int, edits: list[_Edit]) -> str:
    text = ""
    for edit in edits:
        text, start = text + "".join(words[start : edit.start]) + edit.text, edit.end
    return text + "".join(words[start:end])


def _both(theirs: str, mine: str) -> str:
    """Once, if one of them begins or ends with all of the other."""
    short, long = sorted((_WORD.findall(theirs), _WORD.findall(mine)), key=len)
    if short in (long[: len(short)], long[len(long) - len(short) :]):
        return "".join(long)
    return _joined(theirs, mine)


def _joined(before: str, after: str) -> str:
    touching = re.fullmatch(r"\S\w", before[-1:] + after[:1])
    return f"{before} {after}" if touching else before + after
