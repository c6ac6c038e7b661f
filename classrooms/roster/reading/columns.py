"""Which columns to keep, and what each is for: by its heading, or else by what it holds."""

import re
from collections import Counter
from dataclasses import dataclass, field

from .cells import EMAIL, PARTICLE, is_plain_name, is_sentence, name_text, word_count
from .headings import (
    ANY_NAME,
    EMAIL_HEADINGS,
    HEADINGS,
    ID_HEADINGS,
    KNOWN,
    PRIVATE,
    ROLE_OF,
    UNDER_A_PREFIX,
    key,
)
from .labels import is_staff_role, is_student_role, label_in
from .table import MAX_KEPT_COLUMNS, Role

SAMPLE_ROWS = 100
MENTIONS_A_NAME = re.compile("name|naam|namen|nombre|apellido")
MAX_KINDS = 20

# For each column, its cell in each of the first rows.
Samples = list[list[str]]


@dataclass
class Plan:
    """Columns are counted from 0. Only those in `roles` outlive the upload."""

    roles: dict[int, Role]
    # The columns that tell one student from another, the most telling first.
    ids: list[int] = field(default_factory=list)
    guessed: bool = False
    # The column to read where a column's own cell is empty: Voornamen, for someone without a Roepnaam.
    stand_ins: dict[int, int] = field(default_factory=dict)


def samples_of(rows: list[list[str]], width: int) -> Samples:
    return [[row[i] if i < len(row) else "" for row in rows[:SAMPLE_ROWS]] for i in range(width)]


def column_of_roles(rows: list[list[str]], width: int) -> int | None:
    """The one that tells students from adults, whatever its heading. Staff may fill the first pages."""
    for i in range(width):
        counts = Counter(row[i] for row in rows if i < len(row) and row[i])
        if len(counts) > MAX_KINDS or not any(map(is_student_role, counts)):
            continue
        known = sum(count for cell, count in counts.items() if is_student_role(cell) or is_staff_role(cell))
        if known > counts.total() / 2:
            return i
    return None


def plan_by_headings(words: list[str], samples: Samples, kinds: int | None = None) -> Plan:
    """`kinds` is the column that holds roles, if one does."""
    chosen: dict[Role, int] = {}
    stand_ins: dict[int, int] = {}
    for role, headings in HEADINGS.items():
        found = [i for heading in headings for i, word in enumerate(words) if word == heading]
        if role is Role.FULL:
            # "Student" heads a column of numbers in some exports.
            found.sort(key=lambda i: not _holds_names(samples[i], loosely=True))
        if filled := [i for i in found if any(samples[i])] or found:
            chosen[role] = filled[0]
            others = {words[i] for i in filled[1:2]} - {words[filled[0]], *UNDER_A_PREFIX.values()}
            if role in (Role.GIVEN, Role.FAMILY) and others:
                stand_ins[filled[0]] = filled[1]
    if kinds is not None and kinds not in chosen.values():
        chosen[Role.KIND] = kinds
    _settle_second_family_name(chosen, words)
    _settle_whole_name(chosen, words, samples)
    roles = {i: role for role, i in chosen.items()}
    for i, word in enumerate(words):
        if i not in roles and len(roles) < MAX_KEPT_COLUMNS and _could_be_a_name(word, samples[i]):
            roles[i] = Role.IGNORE
    ids = [i for heading in ID_HEADINGS + EMAIL_HEADINGS for i, word in enumerate(words) if word == heading]
    has_rival = any(i < len(words) and words.count(words[i]) > 1 for i in chosen.values())
    has_names = {Role.GIVEN, Role.FAMILY} <= chosen.keys() or (
        Role.FULL in chosen and _holds_whole_names(samples[chosen[Role.FULL]])
    )
    lacks_a_part = not has_names and Role.IGNORE in roles.values()
    return Plan(roles, ids, has_rival or lacks_a_part or _has_odd_roles(chosen, words, samples), stand_ins)


def _could_be_a_name(word: str, cells: list[str]) -> bool:
    if word not in ROLE_OF and (word in KNOWN or PRIVATE.search(word)):
        return False
    is_named = word in ROLE_OF or bool(MENTIONS_A_NAME.search(word))
    # Lower-case words are logins or passwords, and a few that repeat are a class or a house.
    return (
        _holds_names(cells)
        and not _is_lower_case(cells)
        and (is_named or not _is_category([*filter(None, cells)]))
    )


def _has_odd_roles(chosen: dict[Role, int], words: list[str], samples: Samples) -> bool:
    """Among the likes of "Recorder" and "Timekeeper", a "Presenter" is not the only student."""
    if Role.KIND not in chosen or "".join(words[chosen[Role.KIND] :][:1]).startswith("is"):
        return False
    return _most(
        [not (is_student_role(cell) or is_staff_role(cell)) for cell in samples[chosen[Role.KIND]] if cell]
    )


def _settle_second_family_name(chosen: dict[Role, int], words: list[str]) -> None:
    """Some lists head both with "Apellido"."""
    if Role.FAMILY not in chosen:
        chosen.pop(Role.SECOND_FAMILY, None)
    elif words[(first := chosen[Role.FAMILY]) :][:2] == ["apellido", "apellido"]:
        chosen.setdefault(Role.SECOND_FAMILY, first + 1)


def _settle_whole_name(chosen: dict[Role, int], words: list[str], samples: Samples) -> None:
    """Decides between a column for the whole name and columns for its halves."""
    halves = [role for role in (Role.GIVEN, Role.FAMILY) if role in chosen]
    if Role.FULL not in chosen:
        return
    if not halves:
        chosen.pop(Role.PREFIX, None)
        return
    whole = chosen.pop(Role.FULL)
    if len(halves) == 2:
        return
    (half,) = halves
    pairs = [(a, b) for a, b in zip(samples[chosen[half]], samples[whole], strict=True) if a and b]
    is_whole = sum(_has_words_of(a, b) or "," in b for a, b in pairs) > len(pairs) / 2 or not pairs
    is_nickname = words[chosen[half]] in ("nickname", "preferredname")
    if words[whole] in ANY_NAME and not is_whole and not is_nickname:
        chosen[Role.FAMILY if half is Role.GIVEN else Role.GIVEN] = whole
    else:
        for part in (half, Role.PREFIX, Role.SECOND_FAMILY):
            chosen.pop(part, None)
        chosen[Role.FULL] = whole


def _has_words_of(half: str, whole: str) -> bool:
    """Word by word, as Martina is no whole name for someone called Martín."""
    return {*map(key, re.findall(r"\w+", half))} <= {*map(key, re.findall(r"\w+", whole))}


def plan_by_content(samples: Samples, words: list[str], *, family_first: bool = False) -> Plan:
    """For a list without headings, or with `words` as headings that name no name."""
    usable = [i for i in range(len(samples)) if i >= len(words) or not PRIVATE.search(words[i])]
    kinds = [i for i in usable if _holds_kinds(samples[i])][:1]
    usable = [i for i in usable if i not in kinds]
    names = [i for i in usable if _holds_names(samples[i])]
    if not names and sum(map(any, samples)) == 1:
        names = [i for i in usable if _holds_names(samples[i], loosely=True)]
    prefixes = [i for i in names if _holds_prefixes(samples[i])][:1]
    names = [i for i in names if i not in prefixes]
    # Lower-case words beside capitalised names are logins or passwords.
    names = [i for i in names if not _is_lower_case(samples[i])] or names[:2]
    names = names[: MAX_KEPT_COLUMNS - 2]
    if not names:
        return Plan({})
    roles = dict.fromkeys(names + prefixes, Role.IGNORE) | dict.fromkeys(kinds, Role.KIND)
    ids = [i for i, cells in enumerate(samples) if _holds_ids(cells)]
    if words:
        # Under unknown headings these could as well be birds or towns, so the teacher has to say.
        return Plan(roles, ids)
    likely = [i for i in names if _is_filled(samples[i]) and not _is_category(samples[i])] or names
    if len(likely) == 1 or (not family_first and _holds_whole_names(samples[likely[0]])):
        roles[likely[0]] = Role.FULL
    else:
        given, family = reversed(likely[:2]) if family_first else likely[:2]
        roles |= {given: Role.GIVEN, family: Role.FAMILY} | dict.fromkeys(prefixes, Role.PREFIX)
    # With no heading to say otherwise, a spare column of single words could be passwords.
    roles = {i: role for i, role in roles.items() if role != Role.IGNORE or _holds_whole_names(samples[i])}
    return Plan(roles, ids, guessed=len(names) > 1)


def _most(flags: list[bool]) -> bool:
    return sum(flags) > len(flags) / 2


def _holds_names(cells: list[str], *, loosely: bool = False) -> bool:
    texts = [name_text(cell) for cell in cells if cell]
    # Titles and totals belong in a column of names, but sentences count against it.
    texts = [text for text in texts if not isinstance(text, str) or is_sentence(text) or not label_in(text)]
    if loosely:
        return _most([isinstance(text, str) and _is_loose_name(text) for text in texts])
    # A column of single Latin letters holds marks or genders.
    return _most([is_plain_name(text) and not re.fullmatch("[A-Za-z]-?", str(text)) for text in texts])


def _is_loose_name(text: str) -> bool:
    """Also lets through "Player 7", "<b>Ada</b>" and "#1 Fan"."""
    if is_plain_name(text) or text.startswith("="):
        return len(text) > 1
    has_word = any(word.istitle() for word in re.findall(r"[^\W\d_]{3,}", text))
    return has_word and not is_sentence(text) and not re.search(r"[=:;{}\[\]|\\]", text)


def _holds_whole_names(cells: list[str]) -> bool:
    return _most([word_count(str(name_text(cell))) > 1 for cell in cells if cell])


def _holds_prefixes(cells: list[str]) -> bool:
    return all(PARTICLE.fullmatch(word) for cell in cells for word in cell.split())


def _holds_kinds(cells: list[str]) -> bool:
    return _most([is_staff_role(cell) or (cell.isalpha() and is_student_role(cell)) for cell in cells])


def _holds_ids(cells: list[str]) -> bool:
    looks_right = _most([bool(EMAIL.fullmatch(cell) or re.fullmatch(r"\w?\d{4,}", cell)) for cell in cells])
    return looks_right and not _is_category(cells)


def _is_lower_case(cells: list[str]) -> bool:
    return _most([cell[0].islower() and not PARTICLE.fullmatch(cell.split()[0]) for cell in cells if cell])


def _is_filled(cells: list[str]) -> bool:
    return _most([bool(cell) for cell in cells])


def _is_category(cells: list[str]) -> bool:
    """Whether a few values repeat all the way down, as a class or a year does."""
    return len(set(cells)) <= len(cells) / 3
