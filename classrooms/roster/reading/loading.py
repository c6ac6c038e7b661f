"""From an upload to its reduced table."""

import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from .cells import EMAIL, LOST_LETTERS, PLACEHOLDER, embedded_id, is_plain_name, name_text, tidy, word_count
from .columns import SAMPLE_ROWS, Plan, column_of_roles, plan_by_content, plan_by_headings, samples_of
from .delimited import split_text
from .encoding import plain_text, text_and_encoding, unreadable
from .headings import SECRET, find_headings, heading_key, is_heading, key, names_a_name
from .labels import PREVIEW_ACCOUNT, is_caption, label_in
from .limits import MAX_BYTES, Grid, RosterError, too_large
from .plain_lists import first_data_row, may_be_headings, one_name_a_row, possible_titles, unknown_headings
from .sections import Report, joined
from .systems import below_classroom_top, in_words, is_canvas_test_student, may_hold_adults, points_rows
from .table import MAX_TEXT_LENGTH, NAME_ROLES, Column, Role, Row, Skip, Table, Withheld
from .workbook import read_sheets

# Zeros, and long numbers that Excel has rounded, are shared by different students.
USELESS_ID = re.compile(rf"{PLACEHOLDER.pattern}|0+|none|unknown|[\d.,]+e\+\d+", re.I)


def load_table(upload: bytes | str) -> Table:
    """Reduces a file's bytes, or pasted text, to the columns that can be names or decide a skip."""
    size = len(upload if isinstance(upload, bytes) else upload[: MAX_BYTES + 1].encode(errors="replace"))
    if size > MAX_BYTES:
        raise too_large()
    encoding = "utf_8"
    if isinstance(upload, str):
        grid, sheet = split_text(plain_text(upload)), ""
    elif upload.startswith((b"PK\3\4", b"PK\5\6")):
        grid, sheet = _best_sheet(read_sheets(upload))
    else:
        text, encoding = text_and_encoding(upload)
        grid, sheet = split_text(plain_text(text)), ""
    table = table_of(grid, sheet, asking=True).model_copy(update={"not_utf8": encoding != "utf_8"})
    if len(table.to_json()) > MAX_BYTES:
        raise too_large()
    return table


def table_of(grid: Grid, sheet: str = "", *, asking: bool = False) -> Table:
    """The same for rows that have been read already.

    Unless `asking`, it takes the likeliest reading: enough to find known students, not to add any.
    """
    if not any(key(cell) for row in grid.values() for cell in row):
        raise RosterError(_("The list is empty."))
    return _reduce(joined(grid), sheet, asking)


def _best_sheet(sheets: dict[str, Grid]) -> tuple[Grid, str]:
    if not sheets:
        return {}, ""
    name = next((name for name, grid in sheets.items() if find_headings(grid)), next(iter(sheets)))
    grid = sheets[name]
    if all(len(row) == 1 for row in grid.values()):
        # Excel puts whole lines in the first column when a CSV file has another separator than it expects.
        lines = split_text(plain_text("\n".join(row[0].replace("\n", " ") for row in grid.values())))
        numbers = list(grid)
        if max(lines, default=0) <= len(numbers):
            grid = {numbers[line - 1]: row for line, row in lines.items()}
    return grid, _short(name) if len(sheets) > 1 else ""


def _reduce(report: Report, sheet: str, asking: bool) -> Table:
    grid, ruled_out = report.grid, report.skips
    heading_row = named = find_headings({n: row for n, row in grid.items() if n not in ruled_out})
    below_top = below_classroom_top(grid) if named is None else None
    if named is None and not below_top:
        _refuse_unsplit_passwords(grid)
        grid = one_name_a_row(grid)
        heading_row = unknown_headings(grid)
    start = below_top or (first_data_row(grid) if heading_row is None else heading_row + 1)
    body = {number: row for number, row in grid.items() if number >= start}
    if not body:
        raise RosterError(_("The list has headings, but no students below them."))
    headings = [] if heading_row is None else grid[heading_row]
    words = [heading_key(cell) for cell in headings]
    _refuse_unusable_oneroster(words)
    listed = [row for number, row in body.items() if number not in ruled_out] or list(body.values())
    first_rows = listed[:SAMPLE_ROWS]
    samples = samples_of(first_rows, max(map(len, [headings, *first_rows])))
    if named is None:
        plan = plan_by_content(samples, words, family_first=bool(below_top))
    else:
        plan = plan_by_headings(words, samples, column_of_roles(listed, len(samples)))
    if not plan.roles:
        if any(LOST_LETTERS.search(cell) for row in first_rows for cell in row):
            raise unreadable()
        raise RosterError(_("No column holds names. Give one name a line, or head the column with “Name”."))
    plan.roles = dict(sorted(plan.roles.items()))
    # Headings that we don't know could be a student after all, so their row is reported too.
    rows = [
        Row(number=n, skip=Skip.HEADING if n == heading_row else Skip.TITLE)
        for n in grid
        if n < start and n != named
    ]
    rows += _rows(body, words, plan, ruled_out)
    if asking and heading_row is None and not below_top:
        rows = _with_questions(rows, body, plan)
    columns = tuple(
        Column(
            position=i + 1, heading=_heading(_cell(headings, i)), sample=_sample(rows, place, role), role=role
        )
        for place, (i, role) in enumerate(plan.roles.items())
    )
    return Table(
        columns=columns,
        rows=tuple(rows),
        guessed=plan.guessed,
        sheet=sheet,
        may_hold_adults=may_hold_adults(words, body, plan),
    )


def _with_questions(rows: list[Row], body: Grid, plan: Plan) -> list[Row]:
    """For a list without headings. The plan is left with no name's column if the teacher has to choose."""
    unsure = possible_titles(body)
    listed = [row.number for row in rows if not row.skip and sum(map(bool, body[row.number])) > 1]
    if len(listed) > len(body) / 3:
        first, *below = (body[number] for number in listed[:SAMPLE_ROWS])
        if may_be_headings(first, below):
            unsure.add(listed[0])
            if plan.guessed:
                # Any of these columns could hold passwords.
                plan.roles |= {i: Role.IGNORE for i, role in plan.roles.items() if role in NAME_ROLES}
    return [row.model_copy(update={"unsure": True}) if row.number in unsure else row for row in rows]


def _rows(body: Grid, words: list[str], plan: Plan, ruled_out: dict[int, Skip]) -> Iterator[Row]:
    people: dict[tuple[int, str], int] = {}
    points = points_rows(body, plan) if words else set()
    for number, row in body.items():
        skip = ruled_out.get(number) or _skip_by_shape(number, row, words, plan)
        # One whose words are known goes on, so that the teacher is shown them.
        if not skip and number in points and row[0] and not label_in(tidy(row[0])):
            skip = Skip.SUMMARY
        is_preview = is_canvas_test_student(row, words) or any(map(PREVIEW_ACCOUNT.search, row))
        if not skip and is_preview and not label_in(tidy(row[0])):
            skip = Skip.TEST_STUDENT
        if skip:
            yield Row(number=number, skip=skip)
            continue
        filled = {i: _cell(row, i) or _cell(row, plan.stand_ins.get(i, i)) for i in plan.roles}
        cells = tuple(_kept(in_words(filled[i], _cell(words, i)), role) for i, role in plan.roles.items())
        yield Row(number=number, cells=cells, person=_person(number, row, plan, people))


def _refuse_unsplit_passwords(grid: Grid) -> None:
    for number, row in islice(grid.items(), 5):
        words = [key(word) for word in re.split("[ :]", row[0])]
        if len(row) == 1 and any(map(names_a_name, words)) and any(map(SECRET.search, words)):
            raise RosterError(
                _("Row %(row)d has headings without a separator. Put tabs or commas between columns.")
                % {"row": number}
            )


def _refuse_unusable_oneroster(words: list[str]) -> None:
    if "sourcedid" in words and not {"givenname", "familyname"} & set(words):
        raise RosterError(_("This OneRoster file holds no names of people. Import users.csv."))


def _skip_by_shape(number: int, row: list[str], words: list[str], plan: Plan) -> Skip | None:
    """What only the whole row can show, before most of it is dropped."""
    names = {role: i for i, role in plan.roles.items() if role in NAME_ROLES and role is not Role.PREFIX}
    if words and names and all(is_heading(heading_key(_cell(row, i))) for i in names.values()):
        if all(heading_key(_cell(row, i)) == words[i] for i in names.values()):
            return Skip.HEADING
        known = {word for word in map(heading_key, row) if is_heading(word)}
        if len(known) > 1 and any(map(names_a_name, known)):
            raise RosterError(
                _("Row %(row)d starts a second table with other columns. Import one table at a time.")
                % {"row": number}
            )
    if is_caption(row):
        return Skip.TITLE
    filled = [cell for cell in row if cell]
    if len(names) > 1 and len(filled) == 1 and (len(filled[0].split()) > 2 or re.search(r"\d", filled[0])):
        return Skip.TITLE
    if Role.FULL in names and 0 < len(words) < len(row):
        name, after = _cell(row, names[Role.FULL]), _cell(row, names[Role.FULL] + 1)
        if "," not in name and word_count(name) == 1 and is_plain_name(after) and after[0].isupper():
            return Skip.SHIFTED
    return None


def _kept(cell: str, role: Role) -> str | Withheld:
    text = name_text(cell)
    if isinstance(text, Withheld) or not text:
        return text
    if label := label_in(text):
        # A note may say anything, so it is not repeated.
        return Withheld(why=label) if label is Skip.TITLE and role in NAME_ROLES and " " in text else text
    if role not in NAME_ROLES and not is_plain_name(text.replace("_", " ").replace("/", " ")):
        return Withheld(why=Skip.NOT_A_NAME)
    return text


def _person(number: int, row: list[str], plan: Plan, people: dict[tuple[int, str], int]) -> int | None:
    found = [(i, _cell(row, i)) for i in plan.ids] + [(i, embedded_id(_cell(row, i))) for i in plan.roles]
    ids = [(i, value.casefold().lstrip("0")) for i, value in found if not USELESS_ID.fullmatch(value)]
    if not ids:
        return None
    person = people.get(ids[0], number)
    for each in ids:
        people.setdefault(each, person)
    return person


def _sample(rows: list[Row], place: int, role: Role) -> str:
    """Of a column that may hold passwords, a first row that may be its heading is the one to show."""
    if role is not Role.IGNORE:
        rows = [row for row in rows if not row.unsure]
    texts = [cell for row in rows if row.cells and isinstance(cell := row.cells[place], str) and cell]
    return next((text for text in texts if not label_in(text)), texts[0] if texts else "")


def _heading(cell: str) -> str:
    return "" if EMAIL.search(cell) else _short(cell)


def _short(text: str) -> str:
    return tidy(text)[:MAX_TEXT_LENGTH]


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""
