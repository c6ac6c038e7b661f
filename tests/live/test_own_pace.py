"""Self-paced seasons, catching up, and playing again."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.home_range.review.results import outcomes
from classrooms.live import clock
from classrooms.models import Match, Result, Season
from tests.classroom import EVERYTHING, Desk, Pupil, assert_replays, class_in_play, new_season

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql"), pytest.mark.quick]


def homework(rules=None, **details):
    return new_season({"calls": 4, "lives": 5, **(rules or {})}, pace="own", **details)


def shared_part(record):
    return (
        record["landscape"],
        record["calls"],
        [
            (round["wander"], [(event["name"], event["landscape"]) for event in round["events"]])
            for round in record["rounds"][:2]
        ],
    )


def test_everyone_meets_the_same_season_with_dice_of_their_own():
    season = homework(EVERYTHING | {"events": ["drought", "new_road", "underpass", "spring_rain"]})
    ada, ben = Pupil(season, "Ada"), Pupil(season, "Ben")
    ada.play_on()
    assert (ada.marks["phase"], ben.marks["phase"]) == ("over", "place")
    assert Desk(season).view()["parts"]["counter"] == "1 of 2 have finished"
    ben.move(40)
    assert "Call 1 of 4" in Desk(season).view()["parts"]["people"]
    ben.play_on()
    first, second = (result.record for result in Result.objects.order_by("pk"))
    assert shared_part(first) == shared_part(second)
    assert [record["turtles"][0]["id"] for record in (first, second)] == ["t1", "t2"]
    assert_replays(season)


def test_the_projector_of_a_self_paced_season_shows_no_call():
    season = homework()
    ada = Pupil(season, "Ada")
    ada.move()
    view = Desk(season).view("projector/")
    assert "call" not in view["marks"]
    assert "calls" not in view["parts"]


def test_a_lone_turtle_that_is_out_ends_its_match_and_sees_no_further_call():
    ada = Pupil(homework({"calls": 16, "lives": 1}), "Ada")
    ada.play_on()
    assert "No " in ada.view()["parts"]["story"]
    assert ada.view()["parts"]["calls"].count("<b") == len(Result.objects.get().record["rounds"]) < 16


def test_more_tries_are_the_teachers_to_allow_and_the_first_counts():
    season = homework()
    ada = Pupil(season, "Ada")
    ada.play_on()
    assert "no further try" in ada.press("again").text
    Desk(season).press("homework", more_tries="on")
    for _ in range(2):
        assert ada.press("again", seat=1).status_code == 204
    ada.play_on()
    assert [(outcome.seat.number, outcome.scored) for outcome in outcomes(season)] == [(1, True), (2, False)]


def test_at_its_closing_date_a_season_stops_those_in_play_and_takes_nobody_new():
    season = homework(closes_at=timezone.now() + timedelta(days=1))
    ada = Pupil(season, "Ada")
    ada.move()
    clock.tick()
    assert ada.marks["phase"] == "play"
    Season.objects.update(closes_at=timezone.now())
    clock.tick()
    assert [outcome.end for outcome in outcomes(season)] == ["stopped"]
    assert "This season has closed" in Pupil(season).join("Ben").text


def test_an_absentee_catches_up_alone_and_is_kept_apart():
    desk, _ = class_in_play("Ada", {"calls": 4})
    desk.finish()
    ben = Pupil(desk.season)
    assert "Catch up on my own" in ben.join("Ben").text
    ben.join("Ben", catches_up="on")
    ben.play_on()
    live, alone = (result.record for result in Result.objects.order_by("pk"))
    assert shared_part(live) == shared_part(alone)
    assert list(Match.objects.values_list("solo", flat=True)) == [False, True]
    assert "always the boldest" in desk.client.get(f"{desk.path}results/").text


def test_a_lock_also_keeps_absentees_out():
    desk, _ = class_in_play("Ada")
    desk.press("end")
    desk.press("lock", on="on")
    assert "This season is over" in Pupil(desk.season).join("Ben", catches_up="on").text
