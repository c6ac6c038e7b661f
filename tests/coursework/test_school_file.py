import csv
import io
import re
from decimal import Decimal
from functools import partial
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from classrooms.coursework.school_file.rows import SchoolFile, open_sheets
from classrooms.coursework.school_file.sheets import MOST_BYTES, Filling
from classrooms.roster.reading import load_table, read_roster
from tests.coursework.school_files import as_xlsx
from tests.coursework.work import mark
from tests.data.stored import everything
from tests.lessons.classes import HX, go, in_lesson
from tests.roster.school import words

pytestmark = pytest.mark.django_db

CANVAS = """\
Student,ID,SIS User ID,Section,Cells quiz (7001),{0}Current Score,Final Score
,,,,Manual Posting,{1},
    Points Possible,,,,10.00,{2}(read only),(read only)
"Lovelace, Ada",0101,S-1,Year 8,9.50,{3}95.00,95.00
"Okri, Ben",0102,S-2,Year 8,EX,{4},
"Other, Olga",0104,S-4,Year 8,7.00,{5}70.00,70.00
"Müller, Zoë",0103,S-3,Year 8,"1,5",{6}15.00,15.00
"Student, Test",0999,,Year 8,,{7},
"""
PLAIN = CANVAS.format(*[""] * 8)
FILLED = CANVAS.format("Road,", ",", "4,", "4,", "0,", ",", "2,", ",")


def marked(**points):
    desk, pupils = in_lesson(names=list(points))
    go(desk, "road-write")
    for pupil, given_points in zip(pupils, points.values(), strict=True):
        if given_points is not None:
            mark(desk, "road-write", pupil, points=given_points)
    return desk


@pytest.fixture(scope="module")
def desk(django_db_setup, django_db_blocker):
    """Uploads store nothing, so the tests can share a class."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield marked(**{"Ada Lovelace": 4, "Ben Okri": 0, "zoe muller": 2})
        transaction.set_rollback(True)


def send(desk, content, name="grades.csv", heading="Road", **fields):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return desk.client.post(
        f"{desk.path}marks/school/", {"file": file, "heading": heading, **fields}, headers=HX
    )


def filled(desk, content, **fields):
    answer = send(desk, content, download="on", **fields)
    assert answer.status_code == 200, answer.text
    return answer.content


def questions(desk, content, **fields):
    """By student: the field's name, and its options."""
    found = re.findall(
        r"<bdi translate=no>([^<]*)</bdi></label>\s*<select[^>]* name=\"([^\"]+)\"(.*?)</select>",
        send(desk, content, **fields).text,
        re.S,
    )
    return {who: (name, options) for who, name, options in found}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_canvas_file_gets_one_column_before_its_totals_and_no_other_byte_changes(desk, encoding, line_end):
    before = everything()
    assert filled(desk, PLAIN.replace("\n", line_end).encode(encoding)) == FILLED.replace(
        "\n", line_end
    ).encode(encoding)
    assert everything() == before


def test_the_second_time_the_column_that_canvas_made_is_filled_and_no_other_student_is_touched(desk):
    exported = CANVAS.format("Road (7002),", ",", "4.00,", "1.00,", ",", "3.00,", ",", ",")
    assert "will replace" in send(desk, exported).text
    assert filled(desk, exported).decode() == CANVAS.format(
        "Road (7002),", ",", "4.00,", "4,", "0,", "3.00,", "2,", ","
    )
    assert "more than marks" in send(desk, exported, heading="Section").text


@pytest.mark.parametrize("separator", [",", ";", "\t", ":"])
def test_a_moodle_file_gets_its_column_last(desk, separator):
    rows = [
        '"First name"|"Last name"|"ID number"|"Email address"|'
        '"Course total (Real)"|"Last downloaded from this course"',
        "Ada|Lovelace|007|a@example.org|-|1766000000",
        "Zoë|Müller|008|z@example.org|12.00|1766000000",
        "Ben|Okri|009|b@example.org|3.00|1766000000",
    ]
    before = "\n".join(rows).replace("|", separator)
    after = "\n".join(f"{row}|{new}" for row, new in zip(rows, ("Road", 4, 2, 0), strict=True))
    assert filled(desk, before).decode() == after.replace("|", separator)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "Name\nAda Lovelace\n\nBen Okri\nZoë Müller\n",
            "Name,Road\nAda Lovelace,4\n\nBen Okri,0\nZoë Müller,2\n",
        ),
        (
            "Name\nLovelace, Ada\nOkri, Ben\nMüller, Zoë",
            'Name,Road\n"Lovelace, Ada",4\n"Okri, Ben",0\n"Müller, Zoë",2',
        ),
        (
            'sep=;\nYear 8\nNaam;Note\nAda Lovelace;"two\nlines"\nBen Okri\nZoë Müller;=A1\n',
            'sep=;\nYear 8\nNaam;Note;Road\nAda Lovelace;"two\nlines";4\nBen Okri;;0\nZoë Müller;=A1;2\n',
        ),
    ],
)
def test_a_spreadsheet_saved_as_csv(desk, before, after):
    assert filled(desk, before).decode() == after


def test_a_heading_stays_text(desk):
    assert filled(desk, PLAIN, heading='=1+1, "x"').decode().split("\n")[0].count('"\'=1+1, ""x"""') == 1


def workbook():
    book = Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet("8A")
    for row in (
        ("Name", "Quiz", "Double"),
        ("Ada Lovelace", 3, "=B2*2"),
        ("Ben Okri", 4),
        ("Zoë Müller", "007"),
    ):
        sheet.append(row)
    sheet["A1"].font = Font(bold=True)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_keeps_its_sheets_formulas_and_looks(desk):
    book = load_workbook(io.BytesIO(filled(desk, workbook(), name="8a.xlsx", heading="=Road")))
    assert list(book["8A"].values) == [
        ("Name", "Quiz", "Double", "=Road"),
        ("Ada Lovelace", 3, "=B2*2", 4),
        ("Ben Okri", 4, None, 0),
        ("Zoë Müller", "007", None, 2),
    ]
    assert (book["8A"]["A1"].font.bold, book["8A"]["D1"].data_type, len(book.sheetnames)) == (True, "s", 2)


def test_a_name_that_matches_nobody_or_two_people_is_asked_about_and_never_guessed():
    desk = marked(**{"Emma Stone": 1, "Sam": 2, "Nobody Known": 3, "Ada Lovelace": 4})
    file = "Name,ID\nEmma Stone,11\nEmma Stone,12\nSam Jones,13\nAda Lovelace,14\n"
    asked = questions(desk, file)
    assert set(asked) == {"Emma Stone", "Sam", "Nobody Known"}
    assert "selected" not in str(asked)
    assert "Emma Stone (row 3: 12)" in asked["Emma Stone"][1]
    assert "Choose a row for" in send(desk, file, download="on").text
    likely = questions(desk, file, likely="on")
    assert [who for who, (_name, options) in likely.items() if "selected" in options] == ["Sam"]
    emma, sam, nobody = (asked[who][0] for who in ("Emma Stone", "Sam", "Nobody Known"))
    answers = {emma: 3, sam: 4, nobody: "none"}
    assert (
        filled(desk, file, **answers)
        == b"Name,ID,Road\nEmma Stone,11,\nEmma Stone,12,1\nSam Jones,13,2\nAda Lovelace,14,4\n"
    )
    assert "Two students are on row 3" in send(desk, file, download="on", **{**answers, sam: 3}).text
    assert send(desk, file, download="on", **{**answers, sam: 5}).status_code == 409
    assert send(desk, file.replace("11", "15"), download="on", **answers).status_code == 409


def test_two_of_our_students_with_one_name_are_asked_about_even_if_only_one_has_marks():
    desk = marked(**{"Emma Stone": 1})
    desk.season.classroom.students.create(name="Emma Stone (2)", on_roster=True)
    assert set(questions(desk, "Name,ID\nEmma Stone,11\nAda Lovelace,14\n")) == {"Emma Stone"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"%PDF-1.7", "This is a PDF. Export or save your gradebook"),
        (b"PK\3\4 broken", "damaged"),
        (b"x" * (MOST_BYTES + 1), "The gradebook is larger than 7 MB"),
        (b'Name,ID\n"Ada Lovelace,1\nBen Okri,2\n', "Row 2 opens a quotation mark"),
        (b"\n\n", "empty"),
        (b"1,2,3\n4,5,6\n", "No column holds names"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_says_why(desk, content, said):
    assert said in words(send(desk, content))


@given(st.lists(st.lists(st.text('ab ,"\n;é', max_size=5), min_size=2, max_size=2), min_size=1, max_size=4))
def test_whatever_the_other_cells_hold_they_read_back_the_same(cells):
    rows = [["Name", "ID", "Notes", "More"], *(["Ada Lovelace", "1", *own] for own in cells)]
    csv.writer(text := io.StringIO()).writerows(rows)
    out = (
        open_sheets(text.getvalue().encode("utf-8-sig"))[0]
        .filled(Filling(3, True, {2: Decimal(3)}))
        .decode("utf-8-sig")
    )
    read = list(csv.reader(io.StringIO(out, newline="")))
    assert [row.pop(3) for row in read] == ["", "3", *[""] * (len(cells) - 1)]
    assert read == rows


OWN = "Name,Quiz\nAda Lovelace,1\nBen Okri,2\nZoë Müller,3\n"
OWN_FILLED = "Name,Quiz,Road\nAda Lovelace,1,4\nBen Okri,2,0\nZoë Müller,3,2\n"


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def with_semicolons(rows):
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    return text.getvalue()


def filled_book(desk, content):
    return load_workbook(io.BytesIO(filled(desk, content)))


SAVED = {
    "with semicolons": lambda text: with_semicolons(rows_of(text)),
    "again by Excel": lambda text: text.replace(".00", "").replace(",010", ",10").replace("\n", "\r\n"),
    "in Dutch": lambda text: text.replace("read only", "alleen-lezen").replace("Points Possible", "Punten"),
    "in Chinese": lambda text: text.replace("(read only)", "（只读）"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_canvas_file_saved_otherwise_gets_the_same_column(desk, how):
    assert filled(desk, SAVED[how](PLAIN)).decode() == SAVED[how](FILLED)


AROUND = {
    "trailing separators": lambda text: text.replace("\n", ",,,\n"),
    "formatted empty rows": lambda text: text + ",\n" * 30_000,
    "a column called Test": lambda text: text.replace("Quiz", "Test"),
    "a start like a zip file": lambda text: "PK\n" + text,
}


@pytest.mark.parametrize("how", AROUND)
def test_what_surrounds_the_table_stays_as_it_is(desk, how):
    assert filled(desk, AROUND[how](OWN)).decode() == AROUND[how](OWN_FILLED)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"Year 8\n\n{OWN}Total,6\n", f"Year 8\n\n{OWN_FILLED}Total,6,\n"),
        (f'{OWN}"Bud" Ray,5\n', f'{OWN_FILLED}"Bud" Ray,5,\n'),
        (f"{OWN}\nName,Quiz\nAnn Lee,5\n", f"{OWN_FILLED}\nName,Quiz,Road\nAnn Lee,5,\n"),
        (
            "Student,Quiz,Test\nAda Lovelace,1,1\nBen Okri,2,2\nZoë Müller,3,3",
            "Student,Quiz,Test,Road\nAda Lovelace,1,1,4\nBen Okri,2,2,0\nZoë Müller,3,3,2",
        ),
        (
            "Name,Name\nAda Lovelace,Ada Lovelace\nBen Okri,Ben Okri\nZoë Müller,Zoë Müller",
            "Name,Name,Road\nAda Lovelace,Ada Lovelace,4\nBen Okri,Ben Okri,0\nZoë Müller,Zoë Müller,2",
        ),
    ],
)
def test_a_sheet_of_the_teachers_own(desk, before, after):
    assert filled(desk, before).decode() == after


def test_a_namesake_who_has_left_is_asked_about_too():
    file = "Name,ID,Status\nAda Lovelace,1,inactive\nAda Lovelace,2,active\n"
    assert set(questions(marked(**{"Ada Lovelace": 4}), file)) == {"Ada Lovelace"}


@pytest.mark.parametrize("name", ["canvas.csv", "moodle.csv", "magister.csv", "excel-windows-1252.csv"])
def test_a_systems_export_has_the_rows_that_its_class_list_has(name):
    content = (Path(__file__).parents[1] / "roster" / "samples" / name).read_bytes()
    roster = read_roster(load_table(content))
    rows = SchoolFile(open_sheets(content)[0], [], {}).rows
    assert [(row.number, row.name) for row in rows] == list(zip(roster.rows, roster.names, strict=True))


def test_the_sheet_with_the_class_is_filled_and_of_several_the_one_that_was_open(desk):
    def add_terms(opened, sheet):
        for title in ("Autumn", "Spring", "Summer"):
            term = sheet.parent.create_sheet(title)
            for row in rows_of(OWN):
                term.append(row)
        sheet.parent.active = opened

    for opened, meant in ((0, "Autumn"), (2, "Spring")):
        book = filled_book(desk, as_xlsx([("Name", "Quiz"), ("Ann Lee", 1)], partial(add_terms, opened)))
        assert [sheet.title for sheet in book if sheet["C1"].value] == [meant]


def test_a_format_left_in_a_workbook_turns_no_mark_into_a_date_and_makes_no_row_long(desk):
    def format_cells(sheet):
        sheet["C2"].number_format = sheet["XFD1"].number_format = "yyyy-mm-dd"

    content = as_xlsx(rows_of(OWN), format_cells)
    assert open_sheets(content)[0].row(2) == ["Ada Lovelace", "1"]
    assert filled_book(desk, content).active["C2"].value == 4


def hide_third_column(sheet):
    sheet.column_dimensions["C"].hidden = True


LINES = [[line] for line in PLAIN.splitlines()]
UNFIT = [
    (lambda: as_xlsx(LINES), "in one cell"),
    (lambda: as_xlsx([line] for line in OWN.splitlines()), "in one cell"),
    (lambda: with_semicolons(LINES), "in one cell"),
    (lambda: "Ada Lovelace, Ben Okri, Zoë Müller", "several students on one row"),
    (lambda: "Name,Quiz,Name,Quiz\nAda Lovelace,1,Ben Okri,2\n", "several students on one row"),
    (lambda: "Name,ID,Road\nAda Lovelace,1,2\n\nName,Road,ID\nBen Okri,3,4\n", "different columns"),
    (lambda: OWN.replace("Quiz", "Road (1),Road (2)"), "several columns of that name"),
    (lambda: OWN.replace("Quiz", "Quiz" + ",x" * 1000), "more than 1000 columns"),
    (lambda: OWN.replace("Quiz", "Quiz" + "," * 20_000), "more than 1000 columns"),
    (lambda: as_xlsx(rows_of(OWN_FILLED), hide_third_column), "is hidden"),
    (lambda: as_xlsx(rows_of(OWN_FILLED), lambda sheet: sheet.merge_cells("C2:C3")), "merged cells"),
    (lambda: OWN + "Ann Lee,1\n" * 2000, "gradebook has more than 2,000 students"),
    (lambda: OWN + ",1\n" * 10_000, "or 10,000 rows"),
]


@pytest.mark.parametrize(("make", "said"), UNFIT, ids=[said for _make, said in UNFIT])
def test_a_file_that_would_come_back_wrong_is_refused(desk, make, said):
    answer = send(desk, make(), download="on")
    assert answer.status_code == 409
    assert said in words(answer)


def test_a_heading_neither_writes_over_ids_nor_loses_letters(desk):
    assert "more than marks" in send(desk, OWN.replace("Quiz", "ID"), heading="ID").text
    assert "CSV UTF-8" in send(desk, OWN.encode("cp1252"), heading="Żółw", download="on").text


def field(page, start):
    return re.search(rf'name="({start}-[^"]+)"', page.text)[1]


def test_the_preview_names_the_sheet_and_the_column_and_lists_what_is_replaced(desk):
    def add_term(sheet):
        sheet.parent.copy_worksheet(sheet).title = "Spring <2>"

    content = as_xlsx(rows_of(OWN.replace("Quiz", "Road")), add_term)
    page = send(desk, content)
    assert re.search("The sheet to fill is “ ?Sheet ?”. The marks go in the file's own column B", words(page))
    assert re.findall(r"\(row (\d)\)\s*</td><td[^>]*>(\d)</td><td>(\d)", page.text) == [
        ("2", "1", "4"),
        ("3", "2", "0"),
        ("4", "3", "2"),
    ]
    book = load_workbook(io.BytesIO(filled(desk, content, **{field(page, "sheet"): "Spring <2>"})))
    assert [sheet["B2"].value for sheet in book] == ["1", 4]


def test_nothing_is_replaced_that_the_preview_did_not_show(desk):
    seen = re.search(r'name="seen" value="(\w+)"', send(desk, OWN).text)[1]
    assert filled(desk, OWN, seen=seen).decode() == OWN_FILLED
    assert "not what the preview showed" in words(send(desk, OWN, heading="Quiz", download="on", seen=seen))


def test_a_column_with_higher_marks_than_ours_is_asked_about(desk):
    content = "Name,Road\nAda Lovelace,\nBen Okri,\nZoë Müller,\nAnn Lee,85\n"
    assert "is out of" in words(send(desk, content, download="on"))
    maximum = field(send(desk, content), "out-of")
    assert send(desk, content, download="on", **{maximum: "0"}).status_code == 409
    assert [row[1] for row in rows_of(filled(desk, content, **{maximum: "100"}).decode())][1:] == [
        *("100", "0", "50", "85")
    ]


def test_filling_again_after_a_namesake_has_moved_leaves_no_mark_behind():
    desk = marked(**{"Emma Stone": 3, "Hugo Vidal": None})
    assert "1 student has no mark to export" in desk.client.get(f"{desk.path}marks/school/").text

    def with_emma_on(row, content, **fields):
        return {questions(desk, content)["Emma Stone"][0]: row, **fields}

    file = "Name,ID,Road\nEmma Stone,11,{}\nEmma Stone,12,{}\nHugo Vidal,13,3\n"
    first = filled(desk, file.format("", ""), **with_emma_on(2, file.format("", "")))
    assert filled(desk, first, **with_emma_on(3, first)).decode() == file.format("", 3)
    assert "will replace 1 value" in send(desk, first, **with_emma_on(3, first)).text

    # Either her mark has changed since, or this one is the other Emma's.
    unsure = file.format(2, "")
    moved = with_emma_on(3, unsure)
    assert "whether row 2 keeps its mark" in send(desk, unsure, download="on", **moved).text
    old = field(send(desk, unsure, **moved), "old")
    assert filled(desk, unsure, **moved, **{old: "keep"}).decode() == file.format(2, 3)
    assert filled(desk, unsure, **moved, **{old: "empty"}).decode() == file.format("", 3)
