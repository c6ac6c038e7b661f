from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.home_range.review.results import outcomes
from classrooms.live import clock, seating
from classrooms.models import Player, Seat, Student
from tests.classroom import Desk, Pupil, assert_replays, class_in_play, new_season, state_of, time_passes

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql"), pytest.mark.quick]


def test_after_two_automatic_moves_the_round_stops_waiting_until_they_act_again():
    desk, ada, ben = class_in_play("Ada Ben")
    for _ in range(2):
        ada.move()
        assert "Ben" in desk.view()["parts"]["awaited"]
        assert "Ada" not in desk.view()["parts"]["awaited"]
        desk.next_call()
    assert "Away" in desk.view()["parts"]["people"]
    ada.move()
    assert ada.marks["round"] == 4
    assert ben.send("stay:j8", round=3).status_code == 409
    ada.move()
    assert ada.marks["round"] == 4


def test_a_student_who_was_away_can_say_that_they_are_back():
    desk, _, ben = class_in_play("Ada Ben")
    desk.next_call()
    desk.next_call()
    assert "no longer waits" in ben.text
    ben.press("back")
    assert "Ben" in desk.view()["parts"]["awaited"]


def test_a_latecomer_settles_and_plays_from_that_call_unscored():
    desk, ada = class_in_play("Ada")
    for _ in range(5):
        ada.move()
    late = Pupil(desk.season, "Lee")
    assert "Late" in desk.view()["parts"]["people"]
    settle = late.move(10)
    assert late.send(settle).status_code == 200
    assert (late.marks["round"], f"settle:{late.marks['at']}") == (6, settle)
    late.move()
    desk.finish()
    assert state_of(desk.season).turtles[2].joined_round == 6
    assert [outcome.scored for outcome in outcomes(desk.season)] == [True, False]
    assert_replays(desk.season)


def test_a_latecomer_who_has_not_settled_holds_nobody_up():
    desk, ada = class_in_play("Ada")
    Pupil(desk.season, "Lee")
    ada.move()
    assert ada.marks["round"] == 2


def test_someone_who_joins_during_placing_is_not_late():
    desk = Desk(new_season())
    desk.press("start")
    Pupil(desk.season, "Ada")
    assert Seat.objects.get().role == "student"


def test_a_hatchling_is_unscored_and_not_waited_for():
    desk, ada, ben = class_in_play("Ada Ben", {"road": True, "crossing_chance": 0})
    assert ben.press("hatch").status_code == 409
    crossing = next(move for move in state_of(desk.season).moves_of(state_of(desk.season).turtles[2])[::-1])
    ben.send(str(crossing))
    ada.move()
    assert "at" not in ben.marks
    assert "A car hit your turtle" in ben.text
    for _ in range(2):
        assert ben.press("hatch", seat=2).status_code == 204
    ben.move(20)
    assert [seat.role for seat in ben.player.seats.all()] == ["student", "hatchling"]
    ada.move()
    assert ben.marks["round"] == 3
    desk.finish()
    assert [outcome.end for outcome in outcomes(desk.season) if outcome.scored][1] == "road"
    assert_replays(desk.season)


def test_removing_the_last_one_awaited_leaves_time_to_undo_it_with_no_call_missed():
    desk, ada, ben = class_in_play("Ada Ben")
    remove = f"people/{ben.player.pk}/remove"
    ada.move()
    desk.press(remove, on="on")
    ada.move(-1)
    assert (ada.marks["round"], "want to undo" in desk.view()["parts"]["notice"]) == (1, True)
    desk.press(remove)
    time_passes(desk.season)
    assert (ada.marks["round"], "deadline" in ada.marks) == (1, False)
    ben.move()
    assert ada.marks["round"] == 2


def test_the_round_then_closes_by_itself_and_a_later_undo_still_brings_their_turtle_back():
    desk, ada, ben = class_in_play("Ada Ben")
    at, remove = ben.marks["at"], f"people/{ben.player.pk}/remove"
    ada.move()
    desk.press(remove, on="on")
    clock.restart_timers()
    time_passes(desk.season)
    assert ada.marks["round"] == 2
    assert "taken you out" in ben.text
    assert "taken you out" in ben.send(f"stay:{at}").text
    desk.press(remove)
    assert ben.marks["at"] == at
    ben.move()
    assert_replays(desk.season)


def test_a_removed_student_ends_without_a_verdict():
    desk, _, ben = class_in_play("Ada Ben")
    desk.press(f"people/{ben.player.pk}/remove", on="on")
    desk.finish()
    assert outcomes(desk.season)[1].end == "left"


def test_renaming_keeps_the_turtle_and_leaves_no_trace_of_the_old_name():
    desk, rude = class_in_play("Rudeword")
    turtle, at = rude.player.seats.get().name, rude.marks["at"]
    desk.press(f"people/{rude.player.pk}/edit", name="Robin", new_turtle_name="on")
    assert (rude.player.name, rude.marks["at"]) == ("Robin", at)
    assert rude.player.seats.get().name != turtle
    assert [student.name for student in Student.objects.all()] == ["Robin"]
    assert "Rudeword" not in rude.text + str(desk.view())


def test_the_dashboard_shows_who_is_offline_until_their_page_is_heard_again():
    desk, ada = class_in_play("Ada")
    Player.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert "Offline" in desk.view()["parts"]["people"]
    ada.view()
    assert "Offline" not in desk.view()["parts"]["people"]


def test_a_full_season_says_so(monkeypatch):
    monkeypatch.setattr(seating, "SEASON_SIZE", 3)
    desk = Desk(new_season())
    desk.press("computers", count=2)
    Pupil(desk.season, "Ada")
    assert "room for 3 turtles" in Pupil(desk.season).join("Ben").text
    assert "room for 3 turtles" in desk.press("computers", count=1).text
    assert (Player.objects.count(), Student.objects.count()) == (1, 1)
    desk.press("computers", count=0)
    Pupil(desk.season, "Ben")
    assert_replays(desk.season)


def test_a_rehearsal_counts_its_computer_turtles():
    desk = Desk(new_season())
    seating.add_computers(desk.season.pk, 3)
    desk.press("start")
    desk.next_call()
    tally = desk.view("projector/")["parts"]["task"]
    assert "<b>3</b> of 3 still in play" in tally
    assert "Not counted" not in tally
