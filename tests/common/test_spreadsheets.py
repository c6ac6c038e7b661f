import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from classrooms.common.spreadsheets import Table, csv_bytes, xlsx_bytes

pytestmark = pytest.mark.quick
texts = st.text("=+-@#;,\"' \t\r\n\x00\x1baë1＝", max_size=8)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(texts)
@example('a;=HYPERLINK("x")')
def test_no_text_starts_a_formula_or_a_line_of_its_own(text):
    lines = csv_bytes(Table("t", ["number", "text"], [(1, text)])).decode("utf-8-sig").splitlines()
    assert len(lines) == 2
    for separator in ",;":
        cells = next(csv.reader(lines[1:], delimiter=separator))
        assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@", "＝"))]


def test_a_workbook_keeps_text_as_typed_and_numbers_as_numbers():
    row = ["=1+1", "#N/A", "-2", "@me", "Zoë 🐢", "two\nlines", -2, True]
    content = xlsx_bytes([Table("t", list("abcdefghi"), [[*row, "bell\x07"]])])
    cells = load_workbook(io.BytesIO(content))["t"][2]
    assert [cell.value for cell in cells] == [*row, "bell"]
    assert "".join(cell.data_type for cell in cells) == "ssssssnns"


def test_a_workbook_has_every_sheet_and_keeps_each_value_in_its_column():
    wide = [None, "", " <a> & b ", 0, 0.125, False, *range(1, 25)]
    tables = [Table("wide & tall", [f"c{n}" for n in range(30)], [wide]), Table("empty", ["only"], [])]
    book = load_workbook(io.BytesIO(xlsx_bytes(tables)))
    sheet = book["wide & tall"]
    assert (book.sheetnames, sheet.freeze_panes, sheet["AD2"].value) == (["wide & tall", "empty"], "A2", 24)
    assert [cell.value for cell in sheet[2]] == [None, None, *wide[2:]]
    assert load_workbook(io.BytesIO(xlsx_bytes([Table("t", ["a"], [["=1"]])])))["t"]["A2"].quotePrefix
