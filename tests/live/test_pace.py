from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.home_range.review.results import outcomes
from classrooms.live import clock
from classrooms.live.rounds import READING_SECONDS
from classrooms.models import Match, Result, Season
from tests.classroom import Desk, Pupil, assert_replays, class_in_play, new_season, state_of

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql"), pytest.mark.quick]


def run_out(seconds_ago=0):
    Match.objects.exclude(deadline=None).update(deadline=timezone.now() - timedelta(seconds=seconds_ago))
    clock.tick()


def seconds_left():
    """To the nearest five, so that a slow machine gives the same answer."""
    return 5 * round((Match.objects.get().deadline - timezone.now()).total_seconds() / 5)


def test_by_hand_a_round_waits_for_the_teacher():
    desk, ada = class_in_play("Ada", auto_close=False)
    ada.move()
    assert ada.marks["round"] == 1
    assert "Waiting for your teacher" in ada.text
    desk.next_call()
    assert ada.marks["round"] == 2


def test_turning_automatic_closing_on_closes_a_round_that_is_ready():
    desk, ada = class_in_play("Ada", auto_close=False)
    ada.move()
    desk.press("timing", auto_close="on")
    assert ada.marks["round"] == 2


def test_a_second_start_does_nothing():
    desk, ada = class_in_play("Ada")
    assert desk.press("start").status_code == 204
    assert ada.marks["round"] == 1


def test_next_call_needs_a_started_season_and_someone_in_it():
    desk = Desk(new_season())
    quoted = {"match": Match.objects.get().pk, "round": 0}
    assert "not started" in desk.press("next", **quoted).text
    desk.press("start")
    assert "Nobody has joined" in desk.press("next", **quoted).text


def test_computer_turtles_alone_never_close_a_round_by_themselves():
    desk = Desk(new_season())
    desk.press("computers", count=3)
    desk.press("start")
    desk.next_call()
    assert desk.view()["marks"]["round"] == 1
    desk.finish()
    assert [outcome.seat.role for outcome in outcomes(desk.season)] == ["computer"] * 3
    assert not any(move["auto"] for round in Result.objects.get().record["rounds"] for move in round["moves"])


def test_the_timer_closes_a_round_with_automatic_moves():
    desk, ada, _ = class_in_play("Ada Ben", call_seconds=30)
    ada.move()
    clock.tick()
    assert (ada.marks["round"], seconds_left()) == (1, 30)
    run_out()
    assert [moved.auto for moved in state_of(desk.season).last_round.moves.values()] == [False, True]
    assert (ada.marks["round"], seconds_left()) == (2, 30)


def test_placing_has_a_timer_of_its_own():
    desk = Desk(new_season(place_seconds=90, call_seconds=30))
    assert Match.objects.get().deadline is None
    desk.press("start")
    assert seconds_left() == 90


def test_the_timer_starts_again_if_no_person_chose():
    _, ada = class_in_play("Ada", call_seconds=30)
    run_out()
    assert (ada.marks["round"], seconds_left()) == (1, 30)


def test_a_deadline_that_passed_during_an_outage_starts_afresh():
    _, ada, _ = class_in_play("Ada Ben", call_seconds=30)
    ada.move()
    run_out(seconds_ago=60)
    assert (ada.marks["round"], seconds_left()) == (1, 30)


def test_a_round_with_an_event_card_gets_time_to_read_it():
    desk, _ = class_in_play("Ada", {"calls": 4, "events": ["drought"]}, call_seconds=30)
    allowed = {}
    for round in (1, 2, 3, 4):
        allowed[round] = seconds_left()
        desk.next_call()
    with_card = state_of(desk.season).plan.event_calls["drought"]
    assert allowed == {1: 30, 2: 30, 3: 30, 4: 30, with_card: 30 + READING_SECONDS}


def test_the_timer_waits_twice_as_long_for_a_student_with_extra_time():
    desk, ada, ben = class_in_play("Ada Ben", call_seconds=30)
    desk.press(f"people/{ben.player.pk}/edit", name="Ben", extra_time="on")
    assert ben.marks["deadline"] - ada.marks["deadline"] == pytest.approx(30_000, abs=1)
    ada.move()
    run_out()
    assert (ada.marks["round"], seconds_left()) == (1, 30)
    run_out()
    assert ada.marks["round"] == 2


def test_a_pause_stops_the_timer_and_all_moves_and_keeps_those_made():
    desk, ada, ben = class_in_play("Ada Ben", call_seconds=30)
    move = ada.move()
    desk.press("pause", on="on")
    assert Match.objects.get().deadline is None
    assert "paused" in ben.send(ben.choices()[0]).text
    assert "paused" in desk.press("next", match=Match.objects.get().pk, round=1).text
    assert all("Paused" in view["parts"]["notice"] for view in (ben.view(), desk.view("projector/")))
    desk.press("pause")
    assert (ada.marks["chosen"], seconds_left()) == (move, 30)


def test_ending_early_keeps_partial_results_without_a_verdict():
    desk, ada = class_in_play("Ada")
    ada.move()
    ada.move()
    desk.press("end")
    assert [(outcome.end, outcome.calls_survived) for outcome in outcomes(desk.season)] == [("stopped", 2)]
    assert ada.marks["phase"] == "over"
    assert_replays(desk.season)


@pytest.mark.parametrize("started", [False, True])
def test_a_season_can_end_before_its_first_call(started):
    desk = Desk(new_season())
    ada = Pupil(desk.season, "Ada")
    if started:
        desk.press("start")
    desk.press("end")
    assert "The season is over" in ada.text
    assert Season.objects.get().ended_at
    assert desk.client.get(f"{desk.path}results/").status_code == 200


def test_a_timer_that_is_too_short_is_explained():
    assert "at least 5 seconds" in Desk(new_season()).press("timing", call_seconds=2).text
