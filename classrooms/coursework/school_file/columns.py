"""Which column of a school's file takes the marks, and what it is out of.

What is said of Canvas and Moodle follows their importers: `lib/gradebook_importer.rb` and
`grade/import/csv/classes/load_data.php`.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from classrooms.common.workbooks import letters
from classrooms.coursework.school_file.sheets import Sheet
from classrooms.roster.reading import RosterError
from classrooms.roster.reading.headings import EMAIL_HEADINGS, ID_HEADINGS, heading_key, key, keys
from classrooms.roster.reading.limits import MAX_CELL_LENGTH

MAXIMUM = keys(
    "points possible, possible points, possible, points, max, maximum, max points, max score, max mark, "
    "max marks, maximum points, maximum score, maximum mark, out of, marks available, total points, "
    "punten, maximaal, max punten, maximumscore, maximale score, puntos, puntos posibles, máximo, "
    "puntuación máxima"
)
"""What a row of maximums is called."""
_EXCUSED = keys("ex, exc, excused, exempt, n/a, vrij, vr, vrijgesteld, vrijstelling, exento")
_MISSING = keys("a, abs, absent, m, missing, inc, late, x, afw, afwezig, ziek, inh, np, ausente")
_NUMBER = re.compile(r"(-?\d{1,5}(?:[.,]\d+)?) ?%?")
_POINTS = "(?:pts?|points|marks|punten|puntos)"
_OUT_OF = re.compile(
    rf"[(\[]?(?:(?:/|max\.?:?|maximum|out of|van|sobre) ?(?P<after>[\d.,]+)(?: ?{_POINTS})?"
    rf"|(?P<before>[\d.,]+) ?{_POINTS}|(?P<percent>%))[)\]]?"
)
_BRACKETED = re.compile(r"\((\d+)\)")
_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade|Status)")
"""In every language. Canvas imports no column that has one of these in its heading."""
_LONGEST_REMARK = 12
MOST_OFFERED = 100


def number_in(text: str) -> Decimal | None:
    found = _NUMBER.fullmatch(text.strip())
    return Decimal(found[1].replace(",", ".")) if found else None


def is_empty(text: str) -> bool:
    return text in ("", "-", "–")


def is_excused(text: str) -> bool:
    return key(text) in _EXCUSED and not text.startswith("#")


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    is_new: bool = False
    maximum: Decimal | None = None
    """If the file says what it is out of."""
    may_be_out_of: Decimal | None = None
    """A number in its heading that may be its maximum."""
    in_percent: bool = False

    @property
    def letters(self) -> str:
        return letters(self.place)


@dataclass(frozen=True)
class Columns:
    sheet: Sheet
    headings: int | None
    """The row that heads the names. Other columns may have their heading above or below it."""
    rows: Sequence[int]
    """The students'."""
    names: Sequence[int]

    def text(self, number: int, place: int) -> str:
        cells = self._cells.get(number) or self._cells.setdefault(number, self.sheet.row(number))
        return cells[place].strip() if place < len(cells) else ""

    def find(self, heading: str) -> Column:
        """The file's own column of that name, or else a new one."""
        found = self._named(heading)
        if len(found) > 1:
            raise RosterError(_("The file has several columns of that name. Choose another heading."))
        if found and not self._holds_marks(found[0]):
            raise RosterError(
                _("The file's column of that name holds more than marks. Choose another heading.")
            )
        if self.is_canvas and _CANVAS_TOTAL.search(heading):
            raise RosterError(_("Canvas would take that heading for one of its totals. Choose another."))
        return found[0] if found else Column(self._spare, heading, True, may_be_out_of=_maximum_in(heading))

    @property
    def offered(self) -> list[str]:
        """The headings of the columns that could take marks."""
        found = (Column(place, heading) for place, heading in self._headed[-MOST_OFFERED:])
        return list(dict.fromkeys(one.heading for one in found if self._holds_marks(one)))

    @cached_property
    def heading_rows(self) -> list[int]:
        """Where a new column's heading goes. Each section of a report repeats the headings."""
        grid = self.sheet.grid
        top = self.headings or next(iter(self._above), None)
        return [number for number, row in grid.items() if top and row == grid[top]]

    @cached_property
    def maximums(self) -> int | None:
        """The row that says what each column is out of."""
        for number, cells in self.sheet.grid.items():
            if number < self.rows[:3][-1] and number != self.headings and number not in self.rows:
                label, *others = filter(None, cells)
                is_labelled = key(label) in MAXIMUM and not (others and all(map(_letters_in, others)))
                if is_labelled or (self.is_canvas and cells[0] and number > (self.headings or 0)):
                    return number
        return None

    @cached_property
    def is_canvas(self) -> bool:
        cells = self.sheet.grid[self.headings] if self.headings else []
        starts_right = cells[:2] == ["Student", "ID"] or cells[:3] == ["LastName", "FirstName", "ID"]
        return starts_right and "Section" in cells

    @cached_property
    def is_moodle(self) -> bool:
        """Its headings end in “(Real)”, in the teacher's language, and each row has the export's time."""
        cells = [*map(_plain, self.sheet.row(self.headings))] if self.headings else []
        of_items = [place for place, cell in enumerate(cells) if re.search(r"\(\D+\)$", cell)]
        times = ({self.text(row, place) for row in self.rows} for place in range(len(cells)))
        return bool(of_items) and (
            any(cells[place].endswith("(real)") for place in of_items)
            or any(all(re.fullmatch(r"1\d{9}", time) for time in own) for own in [*times][of_items[-1] :])
        )

    @cached_property
    def _cells(self) -> dict[int, list[str]]:
        return {}

    @cached_property
    def _above(self) -> list[int]:
        return [number for number in self.sheet.grid if number < self.rows[0]]

    @cached_property
    def _headed(self) -> list[tuple[int, str]]:
        """Each place and heading. A title is no column's heading, nor is one over several columns."""
        rows = [number for number in self._above[-6:] if number != self.maximums]
        rows = [self.headings] if self.headings and (self.is_canvas or self.headings not in rows) else rows

        def heads_one(number: int, place: int) -> bool:
            below = [n for n in rows if n > number and _letters_in(self.text(n, place))]
            if self.headings and number < self.headings:
                return self.headings not in below and place > min(self.names)
            return bool(self.text(number, place + 1)) or not any(self.text(n, place + 1) for n in below)

        return [
            (place, cell.strip()[:MAX_CELL_LENGTH])
            for number in rows
            for place, cell in enumerate(self.sheet.row(number))
            if cell.strip() and heads_one(number, place)
        ]

    def _named(self, heading: str) -> list[Column]:
        wanted = re.escape(_plain(heading))
        # Moodle puts an activity's kind before its name.
        same = re.compile(rf"'?(?:[^:]+: ?)?{wanted} ?(.*)" if self.is_moodle else rf"'?{wanted} ?(.*)")
        found: dict[int, Column] = {}
        of_moodle = []
        for place, cell in self._headed:
            if not (match := same.fullmatch(_plain(cell))):
                continue
            if not match[1] or _OUT_OF.fullmatch(match[1]) or _BRACKETED.fullmatch(match[1]):
                found[place] = self._existing(place, cell)
            elif self.is_moodle and re.fullmatch(r"\([^\d()]+\)", match[1]):
                of_moodle.append(Column(place, cell))
        return [*found.values()] or self._real(of_moodle)

    def _real(self, columns: list[Column]) -> list[Column]:
        """Moodle may export an item as a number, a percentage, a letter and feedback, in that order."""
        by_item: dict[str, Column] = {}
        for column in columns:
            texts = [self.text(row, column.place) for row in self.rows]
            if any(texts) and all(is_empty(one) or re.fullmatch(r"[\d.,-]+", one) for one in texts):
                by_item.setdefault(_plain(column.heading).rpartition("(")[0], column)
        if columns and not by_item:
            # A second column would be empty for some students, and importing that erases their grades.
            raise RosterError(
                _("The file has that column, but not as points. Export it again with the display type Real.")
            )
        return [*by_item.values()]

    def _existing(self, place: int, heading: str) -> Column:
        has_percent_sign = any(self.text(row, place).endswith("%") for row in self.rows)
        if has_percent_sign or all(self.sheet.is_percentage(row, place) for row in self.rows):
            return Column(place, heading, maximum=Decimal(100), in_percent=True)
        listed = self.text(self.maximums, place) if self.maximums else ""
        stated = number_in(listed) if listed or self.is_canvas else _maximum_in(heading)
        # In Canvas, a number in brackets is the assignment's id.
        unsure = None if self.is_canvas else re.search(rf"{_BRACKETED.pattern}$", heading)
        maximum = stated if stated and stated > 0 else None
        return Column(place, heading, False, maximum, Decimal(unsure[1]) if unsure else stated)

    def _holds_marks(self, column: Column) -> bool:
        """Or nothing, or a remark here and there. A name, an id or a formula must never be written over."""
        place = column.place
        if place in self.names or heading_key(column.heading) in (*ID_HEADINGS, *EMAIL_HEADINGS):
            return False
        # Under a total or a locked column, Canvas says “(read only)”, in the teacher's language.
        is_locked = self.maximums and _letters_in(self.text(self.maximums, place))
        if self.is_canvas and (is_locked or place >= self._spare or column.heading == "Section"):
            return False
        texts = [text for row in self.rows if not is_empty(text := self.text(row, place))]
        words = [text for text in texts if number_in(text) is None]
        remarks = [text for text in words if key(text) not in _EXCUSED + _MISSING]
        return (
            len(remarks) <= len(texts) - len(words)
            and all(len(text) <= _LONGEST_REMARK for text in remarks)
            and not any(self.sheet.is_formula(row, place) for row in self.rows)
        )

    @cached_property
    def _spare(self) -> int:
        under = (number for number in self._above if number >= (self.heading_rows or [0])[0])
        rows = {*self.heading_rows, *under, *filter(None, [self.maximums]), *self.rows}
        place = self.sheet.spare_column(sorted(rows), max(self.names))
        # Canvas drops its first columns by their count, so a new one goes after them, and before its totals.
        while self.is_canvas and self.sheet.ending == "csv" and self._is_total(place - 1):
            place -= 1
        return place

    def _is_total(self, place: int) -> bool:
        has_points = self.maximums and number_in(self.text(self.maximums, place)) is not None
        return (
            bool(self.headings and _CANVAS_TOTAL.search(self.text(self.headings, place))) and not has_points
        )


def _maximum_in(heading: str) -> Decimal | None:
    """As in “Turtles /20”, but not in “Turtles 1/2” or “Turtles 12/03”."""
    apart = r"(?:(?<= )(?!/)|(?<!\d)(?<!\d )(?=[/%])|(?=[(\[]))"
    said = re.search(rf"{apart}{_OUT_OF.pattern}$", _plain(heading))
    return number_in(said["after"] or said["before"] or "100") if said else None


def _plain(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading).replace("’", "'").casefold().split())


def _letters_in(text: str) -> str:
    return re.sub(r"[\W\d]", "", text)
