"""One marking queue, one Return and one school file, over an assignment's classes."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench.week import pages
from tests.classroom import Desk
from tests.coursework.classes import WRITE, Timetable
from tests.coursework.school_files import as_xlsx
from tests.coursework.test_school_file import filled, send
from tests.coursework.work import mark, marking, set_points
from tests.roster.school import colleague_of, words

pytestmark = pytest.mark.django_db
ONE, TWO = ("Ada Lovelace", "Sam Lee", "Ben Okri"), ("Cem Yilmaz", "Sam Lee", "Dee Dee")


@pytest.fixture
def week():
    week = Timetable(2)
    week.seasons, week.pupils = week.written(ONE, TWO)
    week.desks = [*map(Desk, week.seasons)]
    return week


def give(week, *points):
    for desk, pupils, own in zip(week.desks, week.pupils, points, strict=True):
        for pupil, given in zip(pupils, own, strict=False):
            assert mark(desk, WRITE, pupil, points=given).status_code == 200


def claims(page):
    return re.findall(r"The claim of ([\w ]+)", page)


def returned(week):
    return [season.prompts.filter(marks__returned__isnull=False).count() for season in week.seasons]


def test_the_queue_has_every_class_beginning_with_the_one_that_it_was_opened_from(week):
    page = marking(week.desks[1], WRITE)
    assert claims(page) == [*sorted(TWO), *sorted(ONE)]
    saved_to = re.findall(r'data-keeps="/teach/seasons/(\w+)/', page)
    assert saved_to == [week.seasons[1].code] * 3 + [week.seasons[0].code] * 3
    assert len(week.client.get(f"{week.desks[0].path}marks/{WRITE}/news/").json()["papers"]) == 6
    assert claims(marking(week.desks[1], WRITE, "&classes=one")) == sorted(TWO)
    assert "Period" not in marking(week.desks[1], WRITE, "&names=hidden").partition('id="papers"')[2]


def test_one_return_covers_the_classes_that_are_shown(week):
    give(week, [4, 3], [2])
    week.client.post(f"{week.desks[1].path}marks/return/?classes=one", {"on": "on"})
    assert returned(week) == [0, 1]
    assert "3 marks are with their students" in week.desks[1].press("marks/return", on="on").text
    assert returned(week) == [2, 1]
    week.desks[0].press("marks/return")
    assert returned(week) == [0, 0]


def test_points_are_set_for_all_classes_or_for_none(week):
    set_points(week.desks[0], WRITE, 10)
    give(week, [], [9])
    assert "1 answer has more than 5 points" in set_points(week.desks[0], WRITE, 5).text
    assert [season.prompts.get(key=WRITE).most for season in week.seasons] == [10, 10]


def test_a_teacher_of_one_class_reads_returns_and_exports_no_other(week):
    give(week, [4], [2])
    desk = week.desks[0]
    desk.client = colleague_of(week.office(0)).client
    assert claims(marking(desk, WRITE)) == sorted(ONE)
    assert len(desk.client.get(f"{desk.path}marks/{WRITE}/news/").json()["papers"]) == 3
    assert "claim of" not in desk.client.get(f"{desk.path}marks/{WRITE}/{week.pupils[1][0].player.pk}/").text
    desk.press("marks/return", on="on")
    assert returned(week) == [1, 0]
    assert filled(desk, "Name,Quiz\nAda Lovelace,1\nCem Yilmaz,1\n").endswith(
        b"Lovelace,1,4\nCem Yilmaz,1,\n"
    )
    shown = words(desk.client.get("/teach/"))
    assert "2 answers to mark" in shown
    assert "Period 2" not in shown


def test_a_file_of_one_class_gets_that_class_whichever_page_it_is_sent_from(week):
    give(week, [4, 3, 2], [1, 0, 1])
    content = "Name,Quiz\nCem Yilmaz,9\nSam Lee,9\nDee Dee,9\n"
    for desk in week.desks:
        assert filled(desk, content) == b"Name,Quiz,Road\nCem Yilmaz,9,1\nSam Lee,9,0\nDee Dee,9,1\n"


def test_a_file_of_both_classes_asks_only_about_the_namesakes_and_shows_their_classes(week):
    give(week, [4, 3, 2], [1, 0, 1])
    rows = [f"{name},P{number}" for number, names in enumerate((ONE, TWO), 1) for name in names]
    content = "\n".join(["Name,Section", *rows, ""])
    preview = send(week.desks[0], content)
    assert "Sam Lee Period 2 Choose a row Sam Lee (row 3: P1) Sam Lee (row 6: P2)" in words(preview).replace(
        "rowSam", "row Sam"
    ).replace(")Sam", ") Sam")
    first, second = re.findall(r'<select id="who-\d+" name="([^"]+)"', preview.text)
    lines = filled(week.desks[0], content, **{first: 3, second: 6}).decode().splitlines()
    assert [line[-1] for line in lines[1:]] == list("432101")


def test_the_teacher_can_say_which_classes_a_file_holds(week):
    give(week, [4], [1])
    content = "Name,Quiz\nAda Lovelace,9\nBen Okri,9\nCem Yilmaz,9\n"
    [field] = set(re.findall(r'name="(classes-\w+)"', send(week.desks[0], content).text))
    assert filled(week.desks[0], content, **{field: week.seasons[1].code}).endswith(
        b"Lovelace,9,\nBen Okri,9,\nCem Yilmaz,9,1\n"
    )
    assert "have no marks yet" in send(week.desks[0], content, **{field: ""}).text


def test_a_workbook_with_a_sheet_for_each_class_offers_them_all_and_begins_with_this_one(week):
    def with_second_class(first):
        sheet = first.parent.create_sheet("Second")
        for name in ("Name", *TWO):
            sheet.append([name])

    give(week, [4], [1])
    content = as_xlsx([[name] for name in ("Name", *ONE)], with_second_class)
    for desk, sheets in zip(week.desks, (["Sheet", "Second"], ["Second", "Sheet"]), strict=True):
        preview = send(desk, content, "grades.xlsx").text
        assert re.findall(r'<option value="(Sheet|Second)"', preview) == sheets
        assert re.findall(r'value="(\w+)" checked', preview) == [desk.season.code]


def test_classes_that_were_marked_out_of_different_totals_share_a_column_fairly(week):
    week.client.post(f"{week.desks[1].path}marks/{WRITE}/points/?classes=one", {"most": 10, "counts": "on"})
    give(week, [3], [3])
    content = "Name,Quiz\nAda Lovelace,9\nCem Yilmaz,9\n"
    assert filled(week.desks[0], content).endswith(b"Lovelace,9,7.5\nCem Yilmaz,9,3\n")
    assert "All are scaled to 10" in send(week.desks[0], content).text
    assert filled(week.desks[1], "Name,Quiz\nAda Lovelace,9\n").endswith(b"Lovelace,9,3\n")


def test_pages_for_ten_classes_take_at_most_ten_times_the_queries_and_none_for_a_student():
    def queries(classes, students):
        found = {}
        for name, ask in pages.of_teacher(classes, students, lessons=1).items():
            with CaptureQueriesContext(connection) as made:
                assert ask().status_code == 200
            found[name] = len(made)
        return found

    one, ten, larger = queries(1, 2), queries(10, 2), queries(1, 6)
    assert {name: ten[name] for name in one if ten[name] > 10 * one[name]} == {}
    assert [ten[name] for name in ("My classes", "Day and classes")] == [
        one["My classes"],
        one["Day and classes"],
    ]
    assert {name for name in one if larger[name] != one[name]} <= {"Return"}
