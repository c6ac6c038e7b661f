"""Which columns to keep, and what each is for: by its heading, or else by what it holds."""

import re
from dataclasses import dataclass, field

from .cells import EMAIL, PARTICLE, is_plain_name, is_sentence, name_text, word_count
from .headings import ANY_NAME, EMAIL_HEADINGS, HEADINGS, ID_HEADINGS, PRIVATE, ROLE_OF, key
from .labels import STAFF, is_student_role, label_in
from .table import MAX_KEPT_COLUMNS, Role

SAMPLE_ROWS = 100
MENTIONS_A_NAME = re.compile("name|naam|namen|nombre")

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


def plan_by_headings(words: list[str], samples: Samples) -> Plan:
    chosen: dict[Role, int] = {}
    stand_ins: dict[int, int] = {}
    for role, headings in HEADINGS.items():
        found = [i for heading in headings for i, word in enumerate(words) if word == heading]
        if role is Role.FULL:
            # "Student" heads a column of numbers in some exports.
            found.sort(key=lambda i: not _holds_names(samples[i], loosely=True))
        if filled := [i for i in found if any(samples[i])] or found:
            chosen[role] = filled[0]
            if role in (Role.GIVEN, Role.FAMILY) and len({words[i] for i in filled[:2]}) == 2:
                stand_ins[filled[0]] = filled[1]
    _settle_whole_name(chosen, words, samples)
    roles = {i: role for role, i in chosen.items()}
    has_names = Role.FULL in chosen or {Role.GIVEN, Role.FAMILY} <= chosen.keys()
    for i, word in enumerate(words):
        # With the names found, an unknown column is likelier a password or a private note than a name.
        may_be_name = word in ROLE_OF or MENTIONS_A_NAME.search(word) or not has_names
        if i in roles or len(roles) == MAX_KEPT_COLUMNS or not may_be_name or PRIVATE.search(word):
            continue
        if _holds_names(samples[i]) and not _is_lower_case(samples[i]):
            roles[i] = Role.IGNORE
    ids = [i for heading in ID_HEADINGS + EMAIL_HEADINGS for i, word in enumerate(words) if word == heading]
    has_rival = any(words.count(words[i]) > 1 for i in chosen.values())
    return Plan(roles, ids, has_rival or (not has_names and Role.IGNORE in roles.values()), stand_ins)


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
    is_whole = sum(key(a) in key(b) or "," in b for a, b in pairs) > len(pairs) / 2 or not pairs
    is_nickname = words[chosen[half]] in ("nickname", "preferredname")
    if words[whole] in ANY_NAME and not is_whole and not is_nickname:
        chosen[Role.FAMILY if half is Role.GIVEN else Role.GIVEN] = whole
    else:
        del chosen[half]
        chosen.pop(Role.PREFIX, None)
        chosen[Role.FULL] = whole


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
    return _most([key(cell) in STAFF or (cell.isalpha() and is_student_role(cell)) for cell in cells])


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
