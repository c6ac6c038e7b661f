"""Homework, the gradebook, times and the order of names."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from classrooms.common.zones import ZONE_COOKIE
from classrooms.live import clock, seating
from classrooms.models import Season
from tests.classroom import Desk, Pupil, assert_replays
from tests.coursework.work import keys, write
from tests.home_range.known import (
    ROWS,
    SCRIPTS,
    drawn_season,
    plain,
    play_alone,
    review,
    rows_of,
    table_after,
)
from tests.roster.school import Office, colleague_of, unzipped, words

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]
FIVE_IN_CHICAGO = datetime(2999, 1, 15, 23, 0, 30, tzinfo=UTC)


@pytest.fixture
def office():
    return Office()


def homework(office, **details):
    details = {"pace": "own", "closes_at": timezone.now() + timedelta(days=1), **details}
    return drawn_season(ROWS, "FMRB", {"lives": 1}, classroom=office.classroom, **details)


def closing_date_passes(season):
    Season.objects.filter(pk=season.pk).update(closes_at=timezone.now())
    clock.tick()


def book(office):
    rows = table_after(office.get("gradebook", office.classroom.pk).text, 'class="gradebook"')
    return {name: marks for name, *marks in rows}


def test_the_gradebook_says_how_far_each_student_got(office):
    office.enrol("Abe")
    season = homework(office)
    assert book(office) == {"Abe": ["Not joined yet"]}
    Pupil(season, "Typed")
    play_alone(season, "Half", "b2 step:b1 step:b2")
    done = play_alone(season, "Done", SCRIPTS["Zoë"])
    assert write(done, keys(season)[0], reflection="Mix").status_code == 200
    closing_date_passes(season)
    assert book(office) == {
        "Abe": ["Absent"],
        "Done": ["Finished Answered 1 of 3"],
        "Half": ["Started (call 3 of 4) Answered 0 of 3"],
        "Typed": ["Not started"],
    }
    rows = rows_of(office.get("gradebook-file", office.classroom.pk).content)
    assert [[*row.values()][2:3] + [*row.values()][4:] for row in rows] == [
        ["absent", "absent", "", "0", "0"],
        ["took_part", "finished", "", "1", "0"],
        ["took_part", "started", "3", "0", "0"],
        ["not_started", "not_started", "", "0", "0"],
    ]


def test_a_rehearsal_marks_nobody_absent_and_is_not_suggested(office):
    office.enrol("Abe")
    desk = Desk(office.season({"calls": 4}))
    seating.add_computers(desk.season.pk, 3)
    desk.press("start")
    desk.finish()
    assert "It fills up once students have played" in words(office.get("gradebook", office.classroom.pk))
    compared = office.get("class-compare", office.classroom.pk).context
    assert (compared["chosen"], compared["seasons"]) == ([], [desk.season])


def test_closed_homework_says_what_happened_and_can_be_reopened(office):
    season = homework(office)
    desk, done = Desk(season), play_alone(season, "Done", SCRIPTS["Zoë"])
    half = play_alone(season, "Half", "b2 step:b1")
    assert "Closes:" in half.text
    closing_date_passes(season)
    assert desk.view()["parts"]["counter"] == "1 of 2 have finished"
    assert "The closing date has passed Not finished" in plain(half.text)
    for page in (half.text, str(desk.view()), review(desk).text):
        assert "ended early" not in page
    assert "This time: 1." in review(desk, "turtles/").text
    assert "ask your teacher to reopen it" in Pupil(season).join("New").text

    assert desk.press("reopen").status_code == 204
    assert (half.marks["round"], done.marks["phase"]) == (2, "over")
    for move in ("step:b2", "step:c2", "step:c1"):
        half.send(move)
    play_alone(season, "New", SCRIPTS["Fay"])
    assert {name: marks[0].removesuffix(" Answered 0 of 3") for name, marks in book(office).items()} == {
        "Done": "Finished",
        "Half": "Finished Late",
        "New": "Finished Late",
    }
    assert_replays(season)


@pytest.mark.parametrize(
    ("zone", "shown"), [("America/Chicago", "2999-01-15T17:00"), ("Europe/Amsterdam", "2999-01-16T00:00")]
)
def test_each_teacher_sees_their_own_time_and_an_untouched_date_stays(office, zone, shown):
    season, colleague = homework(office, closes_at=FIVE_IN_CHICAGO), colleague_of(office)
    colleague.client.cookies[ZONE_COOKIE] = zone
    assert f'name="closes_at" value="{shown}"' in colleague.get("dashboard", season.code).text
    fields = {"closed_at_first": shown, "time_zone": zone, "more_tries": "on"}
    colleague.post("homework", season.code, closes_at=shown, **fields)
    season.refresh_from_db()
    assert (season.closes_at, season.more_tries) == (FIVE_IN_CHICAGO, True)
    colleague.post("homework", season.code, closes_at=shown[:-2] + "10", **fields)
    season.refresh_from_db()
    assert season.closes_at == FIVE_IN_CHICAGO.replace(minute=10, second=0)


def test_pages_and_files_date_an_evening_lesson_by_the_teachers_day(office):
    season, room = homework(office), office.classroom.pk
    office.enrol("Abe")
    Season.objects.update(created_at=datetime(2026, 3, 3, 2, tzinfo=UTC))
    office.client.cookies[ZONE_COOKIE] = "America%2FChicago"
    assert "2 Mar 2026" in office.get("class", room).text
    assert "March 2, 2026" in office.get("gradebook", room).text
    assert f"{season.code} 2026-03-02" in office.get("gradebook-file", room).text
    about = unzipped(office.get("export-class", room))[f"2026-03-02-{season.code}/season.json"]
    assert b"2026-03-02T20:00:00-06:00" in about


def test_names_are_sorted_as_people_do_by_given_or_family_name(office):
    given = ["ada Young", "Émile Zola", "Eva Abbot", "Zara Ålund"]
    family = ["Eva Abbot", "Zara Ålund", "ada Young", "Émile Zola"]
    season = homework(office)
    for name in reversed(given):
        play_alone(season, name, SCRIPTS["Fay"])
    for order, choice in ((given, {}), (family, {"on": "on"})):
        office.post("sorting", office.classroom.pk, **choice)
        pages = [office.get(page, office.classroom.pk) for page in ("class", "gradebook", "gradebook-file")]
        pages += [office.get("dashboard", season.code), review(Desk(season), "turtles/?names=real")]
        for page in pages:
            assert sorted(given, key=page.text.index) == order


def test_the_class_link_says_that_it_cannot_be_embedded(office):
    assert "it can't be embedded" in words(office.get("class", office.classroom.pk))
