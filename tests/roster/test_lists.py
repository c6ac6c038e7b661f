"""The names that a list gives, and the rows that it skips."""

import unicodedata
from pathlib import Path

import pytest

from classrooms.roster.reading import Skip, load_table, read_roster

SAMPLES = Path(__file__).parent / "samples"
CLASS = (SAMPLES / "expected.txt").read_text(encoding="utf-8").splitlines()
DUTCH_CLASS = (SAMPLES / "expected-dutch.txt").read_text(encoding="utf-8").splitlines()
THREE = "Zoë Abbott\nJosé Núñez\nSean O'Neil\n"


def names(upload):
    return list(read_roster(load_table(upload)).names)


def skipped(upload):
    return {row.number: row.why for row in read_roster(load_table(upload)).skipped}


@pytest.mark.parametrize(
    ("sample", "expected", "skips"),
    [
        ("canvas.csv", CLASS, {2: Skip.NO_NAME, 3: Skip.SUMMARY, 9: Skip.TEST_STUDENT}),
        ("excel-windows-1252.csv", CLASS, {1: Skip.TITLE}),
        ("google-classroom.csv", CLASS, {2: Skip.SUMMARY, 3: Skip.SUMMARY}),
        ("moodle.csv", CLASS, {}),
        ("oneroster.csv", CLASS, {2: Skip.NOT_A_STUDENT, 5: Skip.NOT_A_STUDENT, 7: Skip.LEFT}),
        ("pasted.txt", CLASS, {}),
        ("powerschool.csv", CLASS, dict.fromkeys(range(1, 8), Skip.TITLE)),
        ("workbook.xlsx", CLASS, {1: Skip.TITLE}),
        ("magister.csv", DUTCH_CLASS, {}),
        ("somtoday.csv", DUTCH_CLASS, {}),
    ],
)
def test_each_export_gives_its_class(sample, expected, skips):
    data = (SAMPLES / sample).read_bytes()
    assert names(data) == expected
    assert skipped(data) == skips
    assert load_table(data).notices == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_separators_and_line_ends_change_nothing(encoding):
    rows = [["First name", "Last name"], *(name.split() for name in CLASS)]
    for separator in (",", ", ", ";", "\t", "|", "    "):
        for end in ("\n", "\r\n", "\r", "\r\r\n"):
            assert names(end.join(map(separator.join, rows)).encode(encoding)) == CLASS


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_other_scripts_in_utf_16_without_a_mark(encoding):
    assert names("王小明\nАнна Иванова\n李一".encode(encoding)) == ["王小明", "Анна Иванова", "李一"]


def test_a_file_put_together_from_two_encodings():
    assert names("Zoë Abbott\n".encode() + "José Núñez".encode("cp1252")) == CLASS[:2]


@pytest.mark.parametrize(
    "text",
    [
        "Abbott, Zoë\nNúñez, José\nO'Neil, Sean",
        '"Abbott, Zoë"\n"Núñez, José"\n"O\'Neil, Sean"',
        "Zoë Abbott\nNúñez, José\nSean O'Neil",
        "1. Abbott, Zoë\n2) Núñez, José\n3 O'Neil, Sean",
        "Name\nAbbott,Zoë\nNúñez,José\nO'Neil,Sean",
        "Last, First\nAbbott, Zoë\nNúñez, José\nO'Neil, Sean",
        "• Zoë Abbott\n- José Núñez\n* Sean O'Neil",
        "1.\tZoë Abbott\n2.\tJosé Núñez\n3.\tSean O'Neil",
        "\tZoë  Abbott \n\nJosé\xa0Núñez\u200b\n\nSean O'Neil,",
        "Zoë Abbott, José Núñez, Sean O'Neil",
        "Zoë Abbott,\nJosé Núñez,\nSean O'Neil",
        "Zoë Abbott <z@example.org>; José Núñez <j@example.org>; Sean O'Neil <s@example.org>",
        "Zoë Abbott (20451)\nJosé Núñez 20452\n20453 Sean O'Neil",
        "Zoë Abbott, z@example.org\nJosé Núñez, j@example.org\nSean O'Neil, s@example.org",
        "71;Abbott, Zoë;A\n72;Núñez, José;B\n73;O'Neil, Sean;A",
        "Zoë,Abbott,Student\nJosé,Núñez,Student\nAda,Ray,Teacher\nSean,O'Neil,Student",
        "Zoë Abbott\tabsent\nJosé Núñez\nSean O'Neil",
        "Period 2 class list\n" + THREE + "Total: 3",
        "Bio 2A\n" + THREE + "3 students",
        "Class:,Pond Trip\nZoë,Abbott\nJosé,Núñez\nSean,O'Neil",
        "Turtles\n\n" + THREE,
        "Mrs Ray - Biology\n" + THREE,
        "Biology, period 2\nExported 2026-09-14\n" + THREE,
        "Pond Trip\n1. Zoë Abbott\n2. José Núñez\n3. Sean O'Neil",
        "Teachers\nAda Ray\nStudents\n" + THREE,
        "Name\nZoë Abbott\nName\nJosé Núñez\n-----\nSean O'Neil\nPage 1 of 1",
        "sep=;\nName;Class\nZoë Abbott;2\nJosé Núñez;2\nSean O'Neil;2",
        "Students\nID,Student's first name (legal),LAST_NAME\n1,Zoë,Abbott\n2,José,Núñez\n3,Sean,O'Neil",
        "Vorname;Name\nZoë;Abbott\nJosé;Núñez\nSean;O'Neil",
        "Name,Surname\nZoë,Abbott\nJosé,Núñez\nSean,O'Neil\nMade with Gradebook Pro",
        "Name,First name\nZoë Abbott,Zoë\nJosé Núñez,José\nSean O'Neil,Sean",
        "Teacher name,Student name\nAda Ray,Zoë Abbott\nAda Ray,José Núñez\nAda Ray,Sean O'Neil",
        'Name,Notes\nZoë Abbott,"Sits in front.\nAda Ray helps."\nJosé Núñez,\nSean O\'Neil,',
        unicodedata.normalize("NFD", THREE),
        THREE.encode().decode("cp1252"),
    ],
)
def test_a_messy_list_gives_the_same_names_as_a_clean_one(text):
    assert names(text) == CLASS[:3]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("King, Ada, Jr.", "Ada King Jr."),
        ("King, Jr., Ada", "Ada King Jr."),
        ("Ada King, III", "Ada King III"),
        ("Berg, Sanne van der", "Sanne van der Berg"),
        ("Berg, van der, Sanne", "Sanne van der Berg"),
        ("van der Berg, Sanne", "Sanne van der Berg"),
        ("García López, José María", "José María García López"),
    ],
)
def test_the_given_name_comes_first(written, name):
    assert names(written) == [name]


@pytest.mark.parametrize(
    "name",
    [
        *["=SUM(A1)", "=1+1", "#1 Fan", "#Ada", "<b>Ada</b>", "+Ada", "@Ada", "Ada 🐢", "Emma 2", "D’Arcy"],
        *[
            "王小明",
            "محمد علي",
            "علی\u200cرضا",
            "प्रिया शर्मा",
            "Nguyễn Thị Ánh",
            "ada ray",
            "ADA RAY",
            "J.J. Ray",
        ],
        *["=cmd|'/C calc'!A0", "=T('http://a')", "<i>f(1)</i> Ada"],
        *["Max", "Ada Page", "Kenji Date", "Nan Null", "María de los Ángeles de la Cruz", "A" + "a" * 59],
    ],
)
def test_unusual_names_are_kept_as_written(name):
    assert names(f"{name}\n{THREE}{name}") == [name, *CLASS[:3], name]
    assert names(f"Name,ID\n{name},1") == [name]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("A" * 61 + ",1", Skip.TOO_LONG),
        ("A" * 500 + ",1", Skip.TOO_LONG),
        (",1", Skip.NO_NAME),
        ("12345,1", Skip.NOT_A_NAME),
        ("ada@example.org,1", Skip.NOT_A_NAME),
        ("14-Sep-2026,1", Skip.NOT_A_NAME),
        ("#REF!,1", Skip.FORMULA),
        ("Zo\ufffd Abbott,1", Skip.DAMAGED),
        ("Class average,1", Skip.SUMMARY),
        ("NAME,ID", Skip.HEADING),
        ("Abbott, Zoë,1", Skip.SHIFTED),
        ('"Ada Ray,1\nBo Ray",2', Skip.NOT_A_NAME),
    ],
)
def test_a_skipped_row_has_its_number_and_reason(row, why):
    roster = read_roster(load_table(f"Name,ID\nEmma Lund,7\n\n{row}\n"))
    assert roster.names == ("Emma Lund",)
    assert [(row.number, row.reason) for row in roster.skipped] == [(4, why.label)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Emma Lund\nEmma Lund", 2),
        ("Name,ID\nEmma Lund,1\nEmma Lund,2", 2),
        ("Name,ID\nEmma Lund,\nEmma Lund,", 2),
        ("Name,ID\nEmma Lund,n/a\nEmma Lund,n/a", 2),
        ("Name,ID\nEmma Lund,1.2E+11\nEmma Lund,1.2E+11", 2),
        ("Name,Class ID\nEmma Lund,7\nEmma Lund,7", 2),
        ("Name,Email\nEmma Lund,home@example.org\nOla Lund,home@example.org", 2),
        ("Name,Email,ID\nEmma Lund,office@example.org,1\nEmma Lund,office@example.org,2", 2),
        ("Name,Student ID,Section\nEmma Lund,0071,A\nEMMA LUND,71,B", 1),
        ("Name,ID,E-mail\nEmma Lund,1,e@example.org\nEmma Lund,,E@example.org", 1),
        ("Emma Lund\te@example.org\nEmma Lund\te@example.org", 1),
        ("Emma Lund <e@example.org>\nEmma Lund <e@example.org>", 1),
        ("Name,ID,Status\nEmma Lund,1,Dropped\nEmma Lund,1,Active", 1),
    ],
)
def test_namesakes_stay_apart_and_a_repeated_student_counts_once(text, count):
    assert len(names(text)) == count


def test_a_prefix_is_written_once_and_before_the_last_name():
    text = "Roepnaam;Tussenvoegsel;Achternaam\nDaniël;de;de Vries\nSanne;;Berg, van der\nNoor;-;El Amrani"
    assert names(text) == DUTCH_CLASS[:3]
