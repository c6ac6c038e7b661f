"""Which column of a school's file is filled, on what scale, and what it keeps."""

import pytest
from django.utils import translation

from classrooms.roster.reading import RosterError
from tests.coursework.school_files import changes, sample

NORA = {"Nora Hale": 11, "Hugo Vidal": None}
BOTH = {"Nora Hale": 11, "Hugo Vidal": 2.5}
MOODLE = sample("moodle-existing-column.csv").decode()


def filled(content, points=BOTH, **choices):
    return changes(content, points, **choices).filled().decode()


def column(text, place, separator=","):
    """Counted from the right."""
    return [line.split(separator)[place] for line in text.splitlines()]


def test_canvas_gets_its_column_after_a_read_only_one_and_after_the_assignments():
    assert filled(sample("canvas-read-only-column.csv")).splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homeroom,Quiz 1 (101),Turtles,Current Score",
        "    Points Possible,,,,,(read only),10.00,12,(read only)",
        '"Hale, Nora",11,S11,nhale,Period 2,B12,9.00,11,90.00',
        '"Vidal, Hugo",12,S12,hvidal,Period 2,B14,7.00,2.5,70.00',
    ]


@pytest.mark.parametrize(
    ("before", "under", "totals"),
    [
        (["Homeroom"], ["(read only)"], []),
        (["Notes", "Homeroom"], ["", "(read only)"], ["Labs Current Points", "Unposted Final Score (2026)"]),
        (["Final Score quiz (7)"], ["5.00"], ["Current Score", "Override Score", "Override Status"]),
    ],
)
def test_only_canvas_totals_come_after_the_new_column(before, under, totals):
    lines = [
        ["LastName", "FirstName", "ID", "Section", *before, *totals],
        ["    Points Possible", "", "", "", *under, *["(read only)"] * len(totals)],
        ["Hale", "Nora", "11", "P2", *[""] * len(before + totals)],
    ]
    text = filled("\n".join(map(",".join, lines)), NORA)
    assert column(text, -1 - len(totals)) == ["Turtles", "12", "11"]


def test_marks_are_scaled_to_the_maximum_in_canvas_and_an_excused_student_stays_so():
    content = sample("canvas-other-maximum.csv")
    assert filled(content) == content.decode().replace("nhale,Period 2,,", "nhale,Period 2,91.67,")
    assert [(row.name, old) for row, old in changes(content, BOTH).excused] == [("Hugo Vidal", "EX")]


@pytest.mark.parametrize("heading", ["Homeroom", "Section", "Current Score", "Turtles Final Grade"])
def test_no_marks_go_where_canvas_would_not_read_them(heading):
    content = sample("canvas-read-only-column.csv").replace(b"B1", b"1")
    with pytest.raises(RosterError, match="Choose another"):
        changes(content, BOTH, heading)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("Turtles", "Assignment: Turtles"),
        lambda text: text.replace("(Real)", "(Echt)").replace("Last downloaded", "Laatst gedownload"),
        lambda text: text.replace(" (Real)", "（實得分數）"),
        lambda text: text.replace("1790000000", "1.79E+09"),
    ],
)
def test_moodles_own_column_is_filled_and_a_student_without_a_mark_keeps_theirs(saved):
    assert filled(saved(MOODLE), NORA) == saved(MOODLE.replace("org,-,", "org,11,"))


def test_of_moodles_columns_for_one_item_the_one_with_points_is_filled():
    def export(*kinds, nora="-"):
        cells = {"Real": (nora, "9.00"), "Percentage": ("-", "75.00 %"), "Feedback": ("", "")}
        rows = zip(*((f"Turtles ({kind})", *cells[kind]) for kind in kinds), strict=True)
        starts = ("First name,Last name", "Nora,Hale", "Hugo,Vidal")
        ends = ("Last downloaded", "1790000000", "1790000000")
        return "\n".join(",".join([a, *row, z]) for a, row, z in zip(starts, rows, ends, strict=True))

    kinds = ("Real", "Percentage", "Feedback")
    assert filled(export(*kinds), NORA) == export(*kinds, nora="11")
    with pytest.raises(RosterError, match="display type Real"):
        filled(export("Percentage", "Feedback"), NORA)


def test_a_new_column_for_moodle_has_a_dash_for_no_mark_and_a_decimal_point():
    text = filled(MOODLE.replace(",", ";"), {**NORA, "Nora Hale": 2.5}, heading="Roads")
    assert column(text, -1, ";") == ["Roads", "2.5", "-"]


@pytest.mark.parametrize(
    ("separator", "quiz", "language", "half"),
    [
        (",", "7", "nl", "2.5"),
        (",", '"7,5"', "en", '"2,5"'),
        (";", "7", "en", "2,5"),
        (";", "7,50", "en", "2,5"),
        (";", "7.50", "nl", "2.5"),
        ("\t", "7", "en", "2.5"),
        ("\t", "7", "nl", "2,5"),
    ],
)
def test_a_half_is_written_as_the_file_writes_its_own(separator, quiz, language, half):
    with translation.override(language):
        text = filled(f"Name|Quiz\nNora Hale|{quiz}\nHugo Vidal|1".replace("|", separator))
    assert text.endswith(f"1{separator}{half}")


def own(heading, nora="", hugo="", above=""):
    return f"Name,Quiz,{heading}\n{above}Nora Hale,7,{nora}\nHugo Vidal,8,{hugo}\n"


@pytest.mark.parametrize(
    ("heading", "above", "mark"),
    [
        ("TURTLES ", "", "11"),
        ("Turtles (12)", "", "11"),
        ("Turtles /24", "", "22"),
        ("Turtles (max 24)", "", "22"),
        ("Turtles [24 pts]", "", "22"),
        ("Turtles (%)", "", "91.67"),
        ("Turtles", "Out of,10,24\n", "22"),
        ("Turtles", "Max,10,24\n", "22"),
        ("Turtles", "Points possible,10,24\n", "22"),
    ],
)
def test_a_teachers_own_maximum_is_followed(heading, above, mark):
    assert filled(own(heading, above=above), NORA) == own(heading, mark, above=above)


@pytest.mark.parametrize(
    ("heading", "mark"),
    [
        ("Roads 1/2", "11"),
        ("Roads 12 / 03", "11"),
        ("Roads 50%", "11"),
        ("Roads/24", "22"),
        ("Roads 2 (/24)", "22"),
    ],
)
def test_a_heading_means_the_same_the_second_time(heading, mark):
    once = filled(own("Test"), NORA, heading=heading)
    assert column(once, -1) == [heading, mark, ""]
    assert filled(once, NORA, heading=heading) == once


def test_a_student_called_max_is_no_maximum():
    assert filled("Name,Turtles\nMax,6\nNora,\n", {"Nora": 11}) == "Name,Turtles\nMax,6\nNora,11\n"


def test_a_column_of_percentages_gets_one():
    assert filled(own("Turtles", hugo="75%"), NORA) == own("Turtles", "91.67%", "75%")


@pytest.mark.parametrize(
    "content", [own("Turtles", hugo="85"), own("Turtles (20)"), MOODLE.replace("9.", "90.")]
)
def test_a_maximum_that_is_in_doubt_is_not_guessed(content):
    assert changes(content, NORA).maximum is None
    assert "91.67" in filled(content, NORA, maximum=100)


@pytest.mark.parametrize("other", ["Turtles (resit)", "Turtles 2", "Sea turtles"])
def test_a_heading_that_is_only_alike_is_another_column(other):
    assert column(filled(own(other, "1", "2")), -1) == ["Turtles", "11", "2.5"]


def test_every_value_that_goes_is_listed_and_none_that_stays():
    content = f"{own('Turtles', 'abs', '2.50')}Ann Lee,1,4\nBo Ray,1,3\nCy Orr,1,-\n"
    planned = changes(content, {**BOTH, "Ann Lee": 0, "Cy Orr": 5})
    assert [(row.number, old, new) for row, old, new in planned.replaced] == [(2, "abs", 11), (4, "4", 0)]
    assert [(row.name, old) for row, old in planned.unmarked] == [("Bo Ray", "3")]
    assert column(planned.filled().decode(), -1) == ["Turtles", "11", "2.50", "0", "3", "5"]


@pytest.mark.parametrize(("nora", "hugo"), [("B", "C"), ("4", "Phoned home on Monday"), ("4", "=B3")])
def test_a_column_that_holds_something_else_is_left_alone(nora, hugo):
    with pytest.raises(RosterError, match="more than marks"):
        changes(own("Turtles", nora, hugo), BOTH)


@pytest.mark.parametrize(
    ("second", "third", "chosen", "is_hers"),
    [
        ("11", "", 3, True),
        ("11", "9", 3, True),
        ("9", "11", 3, False),
        ("9", "", 3, None),
        ("11", "11", 3, None),
        ("11", "", None, None),
        ("9", "", None, False),
    ],
)
def test_a_mark_on_a_namesakes_row_is_only_taken_for_hers_if_it_looks_moved(second, third, chosen, is_hers):
    content = f"Name,ID,Turtles\nEmma Stone,1,{second}\nEmma Stone,2,{third}\nHugo Vidal,3,11\n"
    found = changes(content, {"Emma Stone": 11, "Hugo Vidal": None}, row=chosen).leftovers
    assert [(one.row.number, one.is_theirs) for one in found] == [(2, is_hers)]


def test_a_mark_on_a_row_of_another_name_is_asked_about():
    planned = changes(own("Turtles", "11"), {"Turtle Fan": 11}, row=3)
    assert [(one.row.number, one.is_theirs) for one in planned.leftovers] == [(2, None)]
