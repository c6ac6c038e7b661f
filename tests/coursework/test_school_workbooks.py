"""A teacher's workbook comes back whole. openpyxl, which has no part in filling it, reads the result."""

import io
import random
import re
import tracemalloc
from contextlib import suppress

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from classrooms.coursework.school_file import parts
from classrooms.roster.reading import RosterError
from tests.coursework.school_files import as_xlsx, changes, parts_of, sample, with_part

POINTS = {"Zoë Abbott": 11, "José Núñez": 2.5, "Sean O'Neil": 0, "Emma Lund": None}
MARKS = ["Turtles", 11, 2.5, 0, None]
SHEET, BOOK = "xl/worksheets/sheet1.xml", "xl/workbook.xml"
OWN = [("Name", "Quiz"), *((name, 7) for name in POINTS)]
WITH_COLUMN = [("Name", "Quiz", "Turtles"), *OWN[1:]]

# It warns of all that it can't keep.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")


def filled(content, **choices):
    return changes(content, POINTS, **choices).filled()


def read(content, **options):
    return load_workbook(io.BytesIO(content), **options).active


def values(sheet, cells):
    return [cell.value for row in sheet[cells] for cell in row]


def with_xml(content, old, new, name=SHEET):
    assert old in parts_of(content)[name]
    return with_part(content, name, lambda xml: xml.replace(old, new))


@pytest.mark.parametrize(
    ("name", "cells"),
    [("checkboxes", "G4:G8"), ("dynamic-array", "F4:F8"), ("chart-and-picture", "H1:H5")],
)
def test_nothing_changes_but_the_one_column(name, cells):
    content = sample(f"{name}.xlsx")
    before, after = parts_of(content), parts_of(result := filled(content))
    assert values(read(result), cells) == MARKS
    assert after.keys() == before.keys()
    assert {part for part in before if before[part] != after[part]} <= {SHEET, "xl/styles.xml"}

    def other_cells(xml):
        ours = rf'<c r="{cells[0]}\d+"[^>]*?(/>|>.*?</c>)| spans="[^"]*"|<dimension[^>]*>'
        return re.sub(ours, "", xml.decode().replace(" />", "/>"))

    assert other_cells(after[SHEET]) == other_cells(before[SHEET])


def test_a_mark_beside_a_checkbox_is_no_checkbox():
    result = filled(sample("checkboxes.xlsx"))
    formats = re.search(rb"<cellXfs.*</cellXfs>", parts_of(result)["xl/styles.xml"])[0].split(b"<xf ")[1:]
    styles = [int(re.search(rb'"%s5" s="(\d+)"' % at, parts_of(result)[SHEET])[1]) for at in (b"F", b"G")]
    assert [b"xfComplement" in formats[style] for style in styles] == [True, False]


def test_filled_twice_the_second_column_lands_beside_the_first():
    twice = filled(filled(sample("names-by-formula.xlsx")), heading="Roads")
    sheet = read(twice, data_only=True)
    assert values(sheet, "A4:G5")[4:8] == ["Total", "Turtles", "Roads", "Abbott, Zoë"]
    assert values(sheet, "E5:G5") == [15.5, 11, 11]
    assert sheet.parent["Names"].max_column == 1


def test_a_table_takes_in_the_new_column():
    sheet = read(filled(filled(sample("table.xlsx")), heading="R&D"))
    table = sheet.tables["Table1"]
    assert (table.ref, table.autoFilter.ref, values(sheet, "F4:F8")) == ("A4:G8", "A4:G8", MARKS)
    assert [(one.id, one.name) for one in table.tableColumns] == [*enumerate(values(sheet, "A4:G4"), 1)]


def test_a_filter_and_the_print_area_take_in_the_new_column():
    sheet = read(result := filled(sample("filter.xlsx")))
    assert (sheet.auto_filter.ref, sheet.print_area) == ("A4:F8", "'Term 1'!$A$1:$F$8")
    assert b"'Term 1'!$A$4:$F$8" in parts_of(result)[BOOK]
    assert (values(sheet, "F4:F8"), sheet["F4"].font.bold) == (MARKS, True)


def test_the_column_stays_with_its_table_when_notes_stand_further_off():
    def add(sheet):
        sheet.add_table(Table(displayName="Class", ref="A1:B5"))
        for row in range(1, 6):
            sheet[f"E{row}"] = row

    sheet = read(filled(as_xlsx(OWN, add)))
    assert (values(sheet, "C1:C5"), sheet.tables["Class"].ref) == (MARKS, "A1:C5")


def test_a_table_with_no_room_beside_it_is_not_left_behind():
    rows = [(*row, "Group" if row == OWN[0] else 1) for row in OWN]
    content = as_xlsx(rows, lambda sheet: sheet.add_table(Table(displayName="Class", ref="A1:B5")))
    with pytest.raises(RosterError, match="“Class” can't be widened"):
        filled(content)


def test_without_a_table_the_column_comes_after_the_last_term_and_before_a_note():
    rows = [(*row, None, "Test" if row == OWN[0] else 8) for row in OWN]
    sheet = read(filled(as_xlsx([("Year 8", *[None] * 8, "Autumn"), *rows], lambda s: s.cell(3, 8, "Note"))))
    assert values(sheet, "E2:E6") == MARKS


def test_a_maximum_above_the_headings_is_added_and_replaces_nothing():
    sheet = read(filled(as_xlsx([("Out of", 10, "Pass is 6"), *OWN])))
    assert values(sheet, "C1:D3") == ["Pass is 6", 12, None, "Turtles", None, 11]


def test_a_heading_in_the_second_row_is_found():
    sheet = read(filled(sample("two-row-heading.xlsx")))
    assert (values(sheet, "C2:C6"), sheet.max_column) == (MARKS, 3)


def test_a_heading_over_several_columns_is_not_the_first_ones():
    sheet = read(filled(sample("two-row-heading.xlsx"), heading="Unit 1"))
    assert values(sheet, "B3:D3") == [7, None, 11]


@pytest.mark.parametrize(
    ("number_format", "value", "becomes"),
    [
        ("0.0", 2.5, "0.0"),
        ("0", 2.5, "General"),
        ("yyyy-mm-dd", 2.5, "General"),
        ("@", 2.5, "General"),
        ("0%", 0.2083, "0%"),
    ],
)
def test_a_mark_shows_as_what_it_is_and_keeps_the_cells_looks(number_format, value, becomes):
    def add(sheet):
        for (cell,) in sheet["C2:C5"]:
            cell.number_format, cell.font = number_format, Font(italic=True)

    cell = read(filled(as_xlsx(WITH_COLUMN, add)))["C3"]
    assert (cell.value, cell.number_format, cell.font.italic) == (value, becomes, True)


def test_of_the_hidden_columns_only_the_new_one_is_shown():
    content = as_xlsx(OWN, lambda sheet: sheet.column_dimensions.group("C", "XFD", 0, hidden=True))
    columns = read(filled(content)).column_dimensions.values()
    assert [(one.min, one.max, one.hidden) for one in columns] == [(3, 3, False), (4, 2**14, True)]


RESTS_ON_THE_MARKS = {
    "B2+C2": True,
    "SUM($A$2:$Z$2)": True,
    "AVERAGE(C:C)": True,
    "SUM(3:3)": True,
    "H9*2": True,
    "Best": True,
    "SUM(Class[Turtles])": True,
    "SUM(Class[[Quiz]:[Turtles]])": True,
    "SUM('Sheet:Other'!C2)": True,
    "Other!A1": True,
    "B2*2": False,
    "C5": False,
    "LOG10(B2)": False,
    'LEN("C2")': False,
    "Other!C2": False,
    "SUM(Class[Quiz])": False,
}


def test_only_the_results_that_the_marks_make_untrue_are_taken_out():
    def add(sheet):
        sheet.add_table(Table(displayName="Class", ref="A1:C5"))
        sheet.parent.create_sheet("Other")["A1"] = "=Sheet!C3"
        sheet.parent.defined_names["Best"] = DefinedName("Best", attr_text="MAX(Sheet!$C$2:$C$5)")
        sheet["H9"] = "=C4"
        for place, formula in enumerate(RESTS_ON_THE_MARKS, 10):
            sheet.cell(8, place, f"={formula}")

    content = with_part(
        as_xlsx(WITH_COLUMN, add), SHEET, lambda xml: re.sub(b"<v ?/>|<v></v>", b"<v>1</v>", xml)
    )
    content = with_xml(content, b' fullCalcOnLoad="1"', b"", BOOK)
    results = values(read(result := filled(content), data_only=True), "J8:Y8")
    assert dict(zip(RESTS_ON_THE_MARKS, (one is None for one in results), strict=True)) == RESTS_ON_THE_MARKS
    assert b'fullCalcOnLoad="1"' in parts_of(result)[BOOK]


def test_a_formula_that_was_filled_across_is_followed_to_each_cell():
    first = b'<c r="B7"><f t="shared" ref="B7:D7" si="0">SUM(B$2:B5)</f><v>28</v></c>'
    copies = b"".join(b'<c r="%s7"><f t="shared" si="0"/><v>0</v></c>' % at for at in (b"C", b"D"))
    row = b'<row r="7">' + first + copies + b"</row></sheetData>"
    result = filled(with_xml(as_xlsx(WITH_COLUMN), b"</sheetData>", row))
    assert values(read(result, data_only=True), "B7:D7") == [28, None, 0]


@pytest.mark.parametrize(
    "row", ['<row r="{0}" s="0" customFormat="1"/>', '<row r="{0}"><c r="A{0}" s="0"/></row>']
)
def test_empty_rows_take_no_memory_and_all_come_back(row, monkeypatch):
    monkeypatch.setattr(parts, "MOST_ELEMENTS", 2000)
    rows = "".join(map(row.format, range(6, 60_000))).encode()
    last = b'<row r="60000"><c r="B60000"><v>28</v></c></row></sheetData>'
    content = with_xml(as_xlsx(OWN), b"</sheetData>", rows + last)
    tracemalloc.start()
    try:
        result = filled(content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert rows + last in parts_of(result)[SHEET].replace(b" />", b"/>")
    assert peak < 8_000_000


@pytest.mark.parametrize(
    "written",
    [
        lambda xml: re.sub(rb"<(/?)(?=[a-z])", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: xml.replace(b"><", b">\r\n  <"),
        lambda xml: xml.decode().encode("utf-16"),
    ],
    ids=["with prefixes", "without places", "indented", "in UTF-16"],
)
def test_a_sheet_as_other_programs_write_it(written):
    result = filled(with_part(as_xlsx(OWN), SHEET, written))
    assert [*read(result).values] == [(*row, mark) for row, mark in zip(OWN, MARKS, strict=True)]


def test_a_workbook_with_macros_keeps_them_and_its_ending():
    link = (
        b'<Relationship Id="m" Type="http://example.org/vbaProject" Target="vbaProject.bin"/></Relationships>'
    )
    content = with_xml(as_xlsx(OWN), b"</Relationships>", link, "xl/_rels/workbook.xml.rels")
    planned = changes(with_part(content, "xl/vbaProject.bin", lambda _none: b"\0macros"), POINTS)
    assert (planned.file.sheet.ending, parts_of(planned.filled())["xl/vbaProject.bin"]) == (
        "xlsm",
        b"\0macros",
    )


@pytest.mark.parametrize("limit", ["MOST_UNPACKED_BYTES", "MOST_PARSED_BYTES", "MOST_ELEMENTS", "MOST_PARTS"])
def test_a_workbook_over_a_limit_gets_advice_about_gradebooks(limit, monkeypatch):
    monkeypatch.setattr(parts, limit, 5)
    with pytest.raises(RosterError, match=r"gradebook is too large once unpacked\. Copy this class's sheet"):
        filled(sample("table.xlsx"))


def test_entities_are_never_expanded():
    with pytest.raises(RosterError, match="damaged"):
        filled(with_part(as_xlsx(OWN), SHEET, b'<!DOCTYPE a [<!ENTITY b "c">]>'.__add__))


def test_a_damaged_workbook_is_refused_in_words_or_filled():
    draw, content, filled_anyway = random.Random(24), sample("table.xlsx"), 0

    def damage(xml):
        value = draw.choice([*re.finditer(rb'(?<==")[^"]*|(?<=<v>)[^<]*', xml)])
        return (
            xml[: value.start()]
            + draw.choice([b"", b"-1", b"x", b"1e999", b"999", b"<"])
            + xml[value.end() :]
        )

    for _try in range(60):
        with suppress(RosterError):
            filled(with_part(content, draw.choice([SHEET, BOOK, "xl/tables/table1.xml"]), damage))
            filled_anyway += 1
    assert 0 < filled_anyway < 60
