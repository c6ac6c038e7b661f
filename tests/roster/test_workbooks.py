"""Reading xlsx, also when it is built to unpack to something huge."""

import struct
import tracemalloc
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from classrooms.roster.reading import RosterError, Skip, load_table, read_roster

SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(data := BytesIO())
    return data.getvalue()


def with_sheet(change, compression=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(BytesIO(workbook(Class=[["Ada Ray"]]))) as old, ZipFile(data, "w", compression) as new:
        for name in sorted(old.namelist(), key=SHEET.__eq__):
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return data.getvalue()


def with_rows(xml):
    return with_sheet(lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


def names(data):
    return read_roster(load_table(data)).names


def test_the_visible_sheet_with_names_is_read_and_the_teacher_is_told():
    data = workbook(["Old"], Old=[["Name"], ["Bo Ray"]], Cover=[["Biology"]], Class=[["Name"], ["Ada Ray"]])
    assert names(data) == ("Ada Ray",)
    assert load_table(data).notices == ["Only the sheet “Class” was read."]


def test_a_table_may_start_anywhere():
    assert names(workbook(Class=[[], [], [None, "First", "Last"], [None, "Ada", "Ray"]])) == ("Ada Ray",)


def test_csv_lines_in_the_first_column_are_split():
    assert names(workbook(Class=[["Name,Password"], ["Ada Ray,Sunflower"]])) == ("Ada Ray",)


def test_a_formula_without_a_result_never_gives_half_a_name():
    roster = read_roster(load_table(workbook(Class=[["First", "Last"], ["Ada", "Ray"], ["=C3", "Lund"]])))
    assert roster.names == ("Ada Ray",)
    assert [(row.number, row.why) for row in roster.skipped] == [(3, Skip.FORMULA)]


def test_a_formula_gives_its_result_even_in_the_last_row_and_beside_the_last_column():
    row = b'<row r="1048576"><c r="A1048576" t="str"><f>Z1</f><v>Bo Ray</v></c><c r="XFD1048576"/></row>'
    assert names(with_rows(row)) == ("Ada Ray", "Bo Ray")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(Class=[]), "empty"),
        (lambda: workbook(Class=[[1, 2.5], [3, True]]), "No column holds names"),
        (lambda: workbook(Class=[["Ada Ray"]])[:-200], "damaged"),
        (lambda: with_rows(b"<row>"), "damaged"),
        (lambda: with_rows(b" " * 17_000_000), "too large once unpacked"),
        (lambda: with_rows(b"<row/>" * 400_000), "too large once unpacked"),
        (lambda: with_sheet(b'<!DOCTYPE a [<!ENTITY b "c">]>'.__add__), "damaged"),
        (lambda: with_sheet(bytes, ZIP_BZIP2), "damaged"),
    ],
)
def test_a_bad_workbook_is_refused_with_its_cause(make, cause):
    with pytest.raises(RosterError, match=cause):
        names(make())


def test_a_false_size_in_the_archive_unpacks_nothing_more():
    data = bytearray(with_rows(b" " * 20_000_000))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 1000)
    tracemalloc.start()
    try:
        with pytest.raises(RosterError, match="damaged"):
            load_table(bytes(data))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5_000_000


def test_another_kind_of_zip_is_named():
    with ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<p>Ada Ray</p>")
    with pytest.raises(RosterError, match="not an xlsx workbook"):
        load_table(data.getvalue())


def test_cells_may_hold_their_own_text_and_leave_their_place_unsaid():
    plain = b'<row><c t="inlineStr"><is><t>Bo Ray</t><rPh><t>bo rei</t></rPh></is></c></row>'
    runs = b'<row><c t="inlineStr"><is><r><t>Cem </t></r><r><rPr><b/></rPr><t>Ay</t></r></is></c></row>'
    assert names(with_rows(plain + runs)) == ("Ada Ray", "Bo Ray", "Cem Ay")
