"""Lessons as homework, and finished at home."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from classrooms.coursework.evidence import evidence_of
from classrooms.coursework.gradebook import gradebook
from classrooms.home_range.review.results import outcomes
from classrooms.home_range.screens.outcomes import Group
from classrooms.lessons.document import Lesson
from classrooms.live import clock, going_home
from classrooms.models import Match, Player, Result, Season, Seat
from games.home_range.generations import ALONE
from tests.classroom import Pupil, assert_replays
from tests.coursework.work import write
from tests.home_range.legs import choose, next_call, play_leg, play_round, playing_of, turtle_of
from tests.lessons.classes import ALIKE, NAMES, go, in_lesson, play, work

pytestmark = pytest.mark.django_db
OWN = {"pace": Season.Pace.OWN}


def steps_of(desk):
    return Lesson.of(desk.season).taught


def step_at(pupil):
    return Lesson.of(pupil.season).taught[pupil.marks["step"] - 1]


def first_play(desk):
    return next(step for step in steps_of(desk) if step.is_play)


def explaining(desk):
    return next(step for step in steps_of(desk) if step.kind == "write")


def play_alone(pupil):
    while choose(pupil) or ('id="go-on"' in pupil.text and pupil.press("go-on").status_code == 204):
        pass


def next_step(pupil):
    steps, number = Lesson.of(pupil.season).taught, pupil.marks["step"]
    return pupil.press("step", seen=steps[number - 1].id, to=steps[number].id)


def go_until(pupil, wanted):
    while (step := step_at(pupil)) != wanted:
        if step.is_play:
            play_alone(pupil)
        assert step_at(pupil) != step or next_step(pupil).status_code == 204


def evidence(desk):
    return evidence_of(Season.objects.get(pk=desk.season.pk))


def counted(desk):
    return [one for one in outcomes(Season.objects.get(pk=desk.season.pk)) if one.group is Group.CLASS]


def legs_in(desk):
    return max(desk.season.worlds.values_list("leg", flat=True))


def send_home(desk, **fields):
    assert desk.press("at-home", **fields).status_code == 204


def close(desk):
    Season.objects.filter(pk=desk.season.pk).update(closes_at=timezone.now())
    clock.tick()


@pytest.mark.parametrize("key", ALIKE)
def test_as_homework_each_does_every_step_and_the_evidence_grows(key):
    desk, (ada, ben) = in_lesson(key, NAMES[:2], details=OWN)
    steps, legs = steps_of(desk), legs_in(desk)
    go_until(ada, steps[-1])
    assert work(ada, steps[-1].id).status_code == 200
    assert len(counted(desk)) == legs
    go_until(ben, first_play(desk))
    assert "Finish playing first" in next_step(ben).text
    assert {work(ben, step.id).status_code for step in steps[ben.marks["step"] :]} == {409}
    seen = desk.view()["parts"]
    assert all(f"Step {one.marks['step']} of {len(steps)}" in seen["people"] for one in (ada, ben))
    assert seen["step-bar"].count("1 here") == 2
    go_until(ben, steps[-1])
    assert len(counted(desk)) == 2 * legs
    assert all(evidence(desk).chart(name) for step in steps for name in step.shows)
    assert {row[0] for row in evidence(desk).table[1]} == set(Seat.objects.values_list("name", flat=True))
    go(desk, steps[0].id)
    assert step_at(ada) == steps[-1]
    assert_replays(desk.season)


@pytest.mark.parametrize("key", ALIKE)
def test_finishing_at_home_in_the_middle_of_a_round_loses_nothing(key):
    desk, (ada, ben, cem, idle) = in_lesson(key)
    go(desk, first_play(desk).id)
    desk.press("start")
    play_round(desk, [ada, ben, cem])
    play_round(desk, [ada, ben, cem])
    before = {one: turtle_of(one) for one in (ada, ben, cem, idle)}
    mover = next(one for one in (ada, ben, cem) if choose(one))
    send_home(desk)
    send_home(desk)
    for one in {ada, ben, cem} - {mover}:
        assert turtle_of(one) == before[one]
        assert playing_of(one)[0].match.round == 2 or before[one].end
    assert playing_of(mover)[0].match.round > 2
    assert (turtle_of(idle).at, turtle_of(idle).boldness) == (None, before[idle].boldness)
    for one in (ada, ben, cem, idle):
        go_until(one, steps_of(desk)[-1])
    results = {one.seat.number: one for one in counted(desk)}
    assert len(results) == 4 * legs_in(desk)
    for one in (ada, ben, cem):
        history = results[before[one].seat].history
        assert (history.start, history.steps[0].after.at) == (before[one].start, before[one].at)
        assert not any(step.auto for step in history.steps)
    for page in ("", "projector/", "review/", "review/turtles/", "marks/"):
        assert desk.client.get(desk.path + page).status_code == 200
    assert_replays(desk.season)


@pytest.mark.parametrize("key", ALIKE)
@pytest.mark.parametrize("when", ["lobby", "placing", "after one leg"])
def test_finishing_at_home_from_before_a_game_or_between_two(key, when):
    desk, pupils = in_lesson(key, NAMES[:2])
    if when != "lobby":
        go(desk, first_play(desk).id)
        desk.press("start")
        choose(pupils[0])
    if when == "after one leg":
        play_leg(desk, pupils)
    turtles, step = [(turtle_of(one).seat, turtle_of(one).boldness) for one in pupils], step_at(pupils[0])
    send_home(desk)
    assert [(turtle_of(one).seat, turtle_of(one).boldness) for one in pupils] == turtles
    assert {step_at(one) for one in pupils} == {step}
    assert when != "placing" or turtle_of(pupils[0]).at
    go_until(pupils[0], steps_of(desk)[-1])
    assert sum(one.seat.player == pupils[0].player for one in counted(desk)) == legs_in(desk)
    assert_replays(desk.season)


def test_after_play_only_those_who_missed_it_go_back_to_it():
    desk, (ada, ben, idle) = in_lesson("predators", NAMES[:3])
    play(desk, [ada, ben])
    go(desk, (last := explaining(desk)).id)
    write(ada, last.id, claim="Begun in class")
    send_home(desk)
    assert (step_at(ada), step_at(idle)) == (last, first_play(desk))
    assert "Begun in class" in work(ada, last.id).text
    assert ada.key
    play_alone(idle)
    assert step_at(idle) == first_play(desk)
    assert len(counted(desk)) == 3


def test_a_half_that_the_teacher_had_ended_is_not_played_at_home():
    desk, pupils = in_lesson(names=NAMES[:2])
    go(desk, first_play(desk).id)
    play_leg(desk, pupils)
    desk.press("end")
    go(desk, (last := steps_of(desk)[-1]).id)
    send_home(desk)
    close(desk)
    desk.press("reopen")
    assert step_at(pupils[0]) == last


def test_a_game_too_large_to_split_is_refused_and_goes_on(monkeypatch):
    monkeypatch.setattr(going_home, "MOST_IN_PLAY", 1)
    desk, pupils = in_lesson("predators", NAMES[:2])
    go(desk, first_play(desk).id)
    desk.press("start")
    next_call(desk)
    assert "split halfway" in desk.press("at-home").text
    assert not Match.objects.filter(solo=True).exists()
    assert choose(pupils[0])


def test_closing_stops_play_and_reopening_takes_the_unfinished_back_marked_late():
    desk, (ada, ben, cem, dee) = in_lesson("generations", details=OWN)
    last = steps_of(desk)[-1]
    go_until(ada, last)
    for one in (ben, cem, dee):
        go_until(one, first_play(desk))
    choose(ben)
    while choose(cem) or choose(dee):
        pass
    dee.press("go-on")
    close(desk)
    assert "has closed" in Pupil(desk.season).join("Zoe Late").text
    assert cem.press("go-on").status_code == 409
    go_until(ben, last)
    later = (timezone.now() + timedelta(days=1)).strftime("%Y-%m-%dT%H:%M")
    assert desk.press("reopen", closes_at=later).status_code == 204
    assert step_at(ben) == first_play(desk)
    assert work(ben, last.id).status_code == 409
    for one in (ben, cem, dee):
        go_until(one, last)
    assert [one.player.late for one in (ada, ben, cem, dee)] == [False, True, True, True]
    assert len(counted(desk)) == 4 * legs_in(desk)


def test_alone_the_computer_is_the_rest_of_the_population_and_in_no_figure():
    desk, (ada,) = in_lesson("generations", NAMES[:1], details=OWN)
    go_until(ada, first_play(desk))
    assert f"{ALONE - 1} computer turtles play with you" in ada.text
    go_until(ada, steps_of(desk)[-1])
    records = [one.record for one in Result.objects.order_by("pk")]
    for before, after in pairwise(records):
        roles = sorted((one["role"], one.get("stands_for")) for one in after["turtles"])
        assert roles == [("computer", "student")] * (ALONE - 1) + [("student", None)]
        eggs = {id: one["eggs"] for id, one in before["rounds"][-1]["turtles"].items()}
        assert all(eggs[one["parent"]] or not any(eggs.values()) for one in after["turtles"])
    own = [
        next(one["boldness"] for one in record["turtles"] if one["role"] == "student") for record in records
    ]
    assert [float(row[-1]) for row in evidence(desk).chart("boldness").rows[:-1]] == own
    laid = [any(one["eggs"] for one in record["rounds"][-1]["turtles"].values()) for record in records]
    assert [row.population_laid for row in evidence(desk).turtles if row.played] == laid
    tree = evidence(desk).chart("tree")
    assert sum(row[1] == "Computer turtle" for row in tree.rows) == (ALONE - 1) * len(records)
    assert all("with computer turtles" in row[0] for row in tree.rows)
    assert len(evidence(desk).file().rows) == len(records) + 1
    for page in ("review/", "review/turtles/", "review/downloads/turtles.csv"):
        assert desk.client.get(desk.path + page).status_code == 200


def test_writing_that_is_begun_after_the_closing_date_is_late():
    desk, (ada, ben) = in_lesson("predators", NAMES[:2])
    play(desk, [ada, ben])
    go(desk, (last := explaining(desk)).id)
    send_home(desk)
    write(ada, last.id, claim="In time")
    close(desk)
    for one in (ada, ben):
        assert write(one, last.id, evidence="Afterwards").status_code == 200
    assert (ada.player.late, ben.player.late) == (False, True)


def test_partners_go_on_with_their_one_turtle_and_step():
    desk, (ada, ben) = in_lesson("generations", NAMES[:2])
    ada.add_partner("Jo Patel")
    go(desk, first_play(desk).id)
    desk.press("start")
    play_round(desk, [ada, ben])
    send_home(desk)
    ada.pass_to("Jo Patel")
    go_until(ada, last := steps_of(desk)[-1])
    ada.pass_to(NAMES[0])
    assert step_at(ada) == last
    assert len(counted(desk)) == legs_in(desk)
    assert desk.view()["parts"]["people"].count(f"Step {len(steps_of(desk))} of") == 2
    jo = Pupil(desk.season)
    jo.join("", key=Player.objects.get(name="Jo Patel").key)
    before = steps_of(desk)[-2]
    jo.press("step", seen=last.id, to=before.id)
    assert (step_at(ada), step_at(jo)) == (last, before)


def test_the_form_sets_homework_with_a_closing_date_in_the_teachers_zone():
    desk, _nobody = in_lesson(names=())
    sent = {"classes": [desk.season.classroom_id], "level": "younger", "time_zone": "Asia/Tokyo"}
    path, day = "/teach/lessons/generations/", timezone.now().date() + timedelta(days=3)
    assert (
        "still to come"
        in desk.client.post(path, {**sent, "pace": "own", "closes_at": "2001-01-01T09:00"}).text
    )
    desk.client.post(path, {**sent, "pace": "live", "closes_at": "2001-01-01T09:00"})
    desk.client.post(path, {**sent, "pace": "own", "closes_at": f"{day}T18:00"})
    homework, in_class, _first = Season.objects.all()
    assert (in_class.self_paced, in_class.closes_at) == (False, None)
    assert (homework.self_paced, homework.closes_at.date(), homework.closes_at.hour) == (True, day, 9)


def test_homework_is_finished_at_its_last_step_and_not_when_its_game_is():
    desk, [ada] = in_lesson(names=["Ada"], details=OWN)
    steps = steps_of(desk)

    def told():
        [(_student, [mark])] = gradebook(desk.season.classroom).rows
        return mark.label, mark.details[0]

    assert told() == ("Not started", "not_started")
    go_until(ada, steps[1])
    assert told() == ("Step 2 of 9", "started")
    go_until(ada, steps[3])
    assert told() == ("Step 4 of 9", "started")
    go_until(ada, steps[-1])
    assert told() == ("Finished", "finished")
    assert ada.press("step", seen=steps[-1].id, to=steps[-2].id).status_code == 204
    assert (ada.marks["step"], told()) == (8, ("Finished", "finished"))


def test_a_population_that_nobody_has_played_yet_has_its_name():
    desk, [ada] = in_lesson("generations", names=["Ada"], details=OWN)
    go_until(ada, explaining(desk))
    populations = evidence(desk).lineage.every_population
    assert [one.name for one in populations] == ["Without predators", "With predators"]
