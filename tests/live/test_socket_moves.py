"""Moves that come by socket, alone and in batches."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classrooms.common.refusals import Refused, Stale
from classrooms.live import moves
from classrooms.live.moves import Submission
from classrooms.models import Match, Move, Season
from games.contract import Choice, IllegalMove
from tests.classroom import Pupil, assert_replays, class_in_play
from tests.room.test_sockets import next_with, socket

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")


def fields(pupil, sequence=1, **changes):
    marks = pupil.marks
    quoted = {"seat": marks["seat"], "round": marks.get("round", 0), "sequence": sequence}
    return {**quoted, "move": pupil.choices()[0], "draft": "", **changes}


def arrival(pupil, sequence=1, **changes):
    return pupil.player.browser, Submission.read(fields(pupil, sequence, **changes))


def answer_to(open, said):
    open.send(said if isinstance(said, str) else json.dumps(said))
    return next_with(open, "answer")


def test_a_move_is_stored_before_its_answer_and_the_last_one_closes_the_round(server):
    desk, ada, ben = class_in_play("Ada Ben")
    path, hers, his = f"/ws/student/{desk.season.code}/", fields(ada, 7), fields(ben)
    with socket(server, path, ada) as first, socket(server, path, ben) as second:
        assert answer_to(first, hers) == {"answer": 7, "saved": Season.objects.get().revision}
        assert Move.objects.get(round=1).move == hers["move"]
        assert answer_to(second, his)["saved"]
        assert Match.objects.get().round == 2
        # Its answer may have been lost, so a repeat is acknowledged, and counts for no later call.
        assert answer_to(first, hers)["saved"]
    assert not Move.objects.filter(round=2).exists()
    assert_replays(desk.season)


def test_a_socket_saves_nothing_that_a_post_would_refuse_and_stays_open(server):
    desk, ada, ben = class_in_play("Ada Ben")
    refused = [
        fields(ben),
        fields(ada, round=2),
        fields(ada, move="step:z9"),
        fields(ada, move="\ud800"),
        fields(ada, move="\0"),
        fields(ada, sequence=2**64),
        fields(ada, seat=[1]),
        "{",
        "{}",
        '{"a":' + "[" * 3000,
    ]
    revision = Season.objects.get().revision
    with socket(server, f"/ws/student/{desk.season.code}/", ada) as open:
        assert [answer_to(open, said)["saved"] for said in refused] == [None] * len(refused)
        assert Season.objects.get().revision == revision
        assert answer_to(open, fields(ada))["saved"] == revision + 1


def test_a_teachers_socket_makes_no_move(server):
    desk, ada = class_in_play("Ada")
    with socket(server, f"/ws/dashboard/{desk.season.code}/", desk) as open:
        assert answer_to(open, fields(ada)) == {"answer": 1, "saved": None}
    assert not Move.objects.filter(round=1).exists()


def test_a_batch_is_one_write_and_a_refusal_in_it_costs_the_others_nothing(db):
    desk, ada, ben, cem = class_in_play()
    batch = [arrival(ada), arrival(cem, move="step:z9"), arrival(cem, round=9), arrival(ben)]
    batch.append(("a stranger", batch[0][1]))
    revision = Season.objects.get().revision
    with CaptureQueriesContext(connection) as queries:
        outcomes = moves.submit_all(desk.season.pk, batch)
    assert [type(outcome) for outcome in outcomes] == [int, IllegalMove, Stale, int, Refused]
    assert outcomes[0] == outcomes[3] == Season.objects.get().revision == revision + 1
    assert sum(query["sql"].startswith("INSERT") for query in queries) == 1
    assert sorted(Move.objects.filter(round=1).values_list("seat", flat=True)) == [1, 2]


def test_in_one_batch_the_newest_choice_wins_whichever_comes_first(db):
    desk, ada, ben = class_in_play("Ada Ben", auto_close=False)
    for pupil, order in [(ada, 1), (ben, -1)]:
        move = pupil.choices()[0]
        batch = [arrival(pupil, 5), arrival(pupil, 6)][::order]
        moves.submit_all(desk.season.pk, batch)
        assert (pupil.marks["chosen"], pupil.marks["sequence"]) == (move, 6)


def test_a_batch_with_everyones_move_twice_closes_one_round(db):
    desk, *pupils = class_in_play()
    outcomes = moves.submit_all(desk.season.pk, [arrival(pupil) for pupil in pupils] * 2)
    assert all(isinstance(outcome, int) for outcome in outcomes)
    assert Match.objects.get().round == 2
    assert_replays(desk.season)


def test_a_latecomer_who_settles_within_a_batch_is_waited_for(db):
    desk, ada, ben = class_in_play("Ada Ben")
    late = Pupil(desk.season, "Cem")
    start = late.player.browser, Submission(late.marks["seat"], 1, 1, Choice(late.choices()[0]))
    outcomes = moves.submit_all(desk.season.pk, [arrival(ada), start, arrival(ben)])
    assert all(isinstance(outcome, int) for outcome in outcomes)
    assert (Match.objects.get().round, "at" in late.marks) == (1, True)
    late.move()
    assert Match.objects.get().round == 2
    assert_replays(desk.season)


def test_a_choice_that_did_not_count_is_never_acknowledged(db):
    desk, _ada = class_in_play("Ada", {"temperament": "chosen"})
    late = Pupil(desk.season, "Ben")
    start = late.choices()[0]
    clicks = [
        (1, "temperament:shy", 200),
        (3, "temperament:bold", 200),
        (2, start, 409),  # Overtaken.
        (5, start, 200),
        (4, "temperament:shy", 422),  # It counted once, but bold stands.
        (3, "temperament:bold", 200),  # A repeat.
        (6, start, 200),  # A second tap.
    ]
    answers = [late.send(move, sequence=sequence).status_code for sequence, move, _status in clicks]
    assert answers == [status for _sequence, _move, status in clicks]
    assert_replays(desk.season)
