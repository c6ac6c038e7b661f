from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from classrooms.live import moves, pace
from classrooms.models import Entry, Match, Move
from games.contract import Choice
from tests.classroom import Desk, Pupil, assert_replays, class_in_play, new_season, state_of

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql"), pytest.mark.long]


def placing(names="Ada Ben"):
    season = new_season()
    pupils = [Pupil(season, name) for name in names.split()]
    Desk(season).press("start")
    return pupils


def test_a_round_closes_when_the_last_student_has_moved():
    _, ada, ben, cem = class_in_play()
    ada.move()
    ben.move()
    assert (cem.marks["round"], cem.view()["parts"]["counter"]) == (1, "2 of 3 have moved")
    cem.move()
    assert (ada.marks["round"], ada.view()["parts"]["counter"]) == (2, "0 of 3 have moved")


def test_a_choice_can_change_until_the_round_closes_and_counts_once():
    ada, ben = placing()
    ada.move(0)
    last = ada.move(5)
    assert ben.view()["parts"]["counter"] == "1 of 2 have settled"
    ben.move()
    assert f"settle:{ada.marks['at']}" == last


def test_a_late_retry_does_not_undo_a_newer_choice():
    ada, _ = placing()
    older, newer = ada.choices()[:2]
    ada.send(newer, sequence=20)
    assert ada.send(older, sequence=19).status_code == 200
    assert ada.marks["chosen"] == newer


def test_a_repeat_of_a_move_that_counted_is_acknowledged_again_and_changes_nothing():
    _, ada = class_in_play("Ada")
    move = ada.move()
    before = ada.view()
    assert ada.send(move, round=1).status_code == 200
    assert (ada.view()["parts"], ada.marks) == (before["parts"], before["marks"])


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"move": "step:j8"}, 422, "can't make that move"),
        ({"move": "settle:a1"}, 422, "can't make that move"),
        ({"move": ""}, 422, "can't make that move"),
        ({"round": 0}, 409, "Too late"),
        ({"round": 2}, 409, "Too late"),
        ({"seat": 2}, 409, "no longer plays that turtle"),
        ({"round": "one"}, 400, "round: Enter a whole number"),
        ({"sequence": 2**70}, 400, "sequence"),
        ({"move": "stay:a1\0"}, 400, "Null characters"),
    ],
)
def test_an_illegal_or_stale_move_is_explained_and_changes_nothing(fields, status, words):
    desk, ada, _ = class_in_play("Ada Ben")
    before = list(Move.objects.values()), state_of(desk.season)
    answer = ada.send(**{"move": ada.choices()[0], **fields})
    assert (answer.status_code, words in answer.text) == (status, True), answer.text
    assert (list(Move.objects.values()), state_of(desk.season)) == before


def test_nobody_moves_in_the_lobby():
    assert "not started" in Pupil(new_season(), "Ada").send("settle:a1").text


def test_classmates_stay_hidden_until_everyone_has_settled():
    ada, ben, _ = placing("Ada Ben Cem")
    before = ben.view()["parts"]
    ada.move(30)
    assert {name for name, html in ben.view()["parts"].items() if html != before[name]} == {"counter"}


def test_a_student_may_choose_a_temperament_only_if_the_teacher_lets_them():
    assert Pupil(new_season(), "Ada").send("temperament:shy").status_code == 422
    ada = Pupil(new_season({"temperament": "chosen"}), "Ada")
    for name, sequence, kept in [("shy", 5, "shy"), ("bold", 7, "bold"), ("aggressive", 6, "bold")]:
        assert ada.send(f"temperament:{name}", sequence=sequence).status_code == (
            200 if name == kept else 409
        )
        assert state_of(ada.season).turtles[1].temperament == kept
    assert_replays(ada.season)


def at_once(jobs):
    def run(job):
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(16) as threads:
        list(threads.map(run, jobs))


def sending(pupil, round):
    seen, browser = pupil.view(), pupil.browser
    sent = moves.Submission(seen["marks"]["seat"], round, 1, Choice(pupil.choices(seen)[0]))
    return lambda: moves.submit(pupil.season.pk, browser, sent)


@pytest.mark.django_db(transaction=True)
def test_the_last_move_and_presses_in_two_tabs_close_a_round_once():
    desk, ada, ben = class_in_play("Ada Ben")
    ada.move()
    last_move, match = sending(ben, 1), Match.objects.get()
    last_move()
    at_once([last_move, *[lambda: pace.next_call(desk.season.pk, match.pk, 1)] * 3])
    assert ada.marks["round"] == 2
    at_once([lambda: pace.next_call(desk.season.pk, match.pk, 2)] * 6)
    assert ada.marks["round"] == 3


@pytest.mark.django_db(transaction=True)
def test_two_classes_that_send_130_moves_at_once_keep_apart():
    classes = {}
    for prefix, seed in [("North", "creek"), ("South", "bluff")]:
        season = new_season({"calls": 4}, seed=seed, play_seed=seed)
        classes[season] = [Pupil(season, f"{prefix} {number}") for number in range(65)]
        Desk(season).press("start")
    at_once([sending(pupil, 0) for pair in zip(*classes.values(), strict=True) for pupil in pair])
    for season, pupils in classes.items():
        other = "South" if pupils[0].player.name.startswith("North") else "North"
        register = Desk(season).view()["parts"]["people"]
        assert other not in register
        assert register.count(f"{pupils[0].marks['at']}, 3 lives") == 65
        assert len(Entry.objects.get(match__season=season, kind="close").data["choices"]) == 65
        Desk(season).finish()
        assert_replays(season)
