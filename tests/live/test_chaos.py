"""One short chaos run. `python -m bench.chaos` plays fifty whole seasons."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connections

from bench.chaos import checks, trial
from bench.chaos.journal import Delivery
from bench.chaos.lesson import CUT_OFF, KILLS
from bench.chaos.network import PER_REQUEST, PER_SOCKET_MOVE, Mishap
from bench.chaos.people import Habit
from bench.chaos.script import STUDENTS, Script

pytestmark = pytest.mark.long


def test_a_lesson_survives_bad_wifi_and_three_kills(server):
    # After a browser test, Playwright's event loop is running in this thread.
    with ThreadPoolExecutor(1) as thread:
        played = thread.submit(trial.run, server, Script.of(seed=1, calls=4, longest_outage=1.5))
        thread.submit(connections.close_all)
    evidence = played.result()

    assert checks.faults(evidence) == []
    mishaps = evidence.journal.mishaps
    assert mishaps[KILLS] == 3
    expected = [
        *PER_REQUEST,
        *PER_SOCKET_MOVE,
        Mishap.DROPPED,
        Habit.CHANGED_MIND,
        Habit.DOUBLE_PRESS,
        CUT_OFF,
    ]
    assert [name for name in expected if not mishaps[name]] == []
    assert sum(map(bool, evidence.moves.values())) >= STUDENTS
    saved = [sent for sent in evidence.journal.deliveries if sent.is_move and sent.status == 200]
    assert {sent.by_socket for sent in saved} == {True, False}
    # The lesson is too slow to play again for each check, so they share it.
    for check, spoiled in forgeries(evidence):
        assert list(check(spoiled)), check.__name__


def forgeries(evidence):
    """The same lesson with one thing wrong, and the check that must notice."""
    stored, journal = evidence.stored, evidence.journal
    seat, round = next(turn for turn, move in evidence.moves.items() if move)
    other = {"seat": seat, "round": round, "sequence": 2**62, "move": "step:z9"}

    def seen(**changes):
        return replace(evidence, journal=replace(journal, **changes))

    def kept(**changes):
        return replace(evidence, stored=replace(stored, **changes))

    yield checks.no_move_is_lost, seen(deliveries=[*journal.deliveries, Delivery(other, 200)])
    yield checks.nothing_counts_twice, kept(log=[*stored.log, *[("act", other)] * 2])
    yield checks.no_late_click_counts, seen(deliveries=[d for d in journal.deliveries if not d.is_move])
    yield checks.no_round_is_skipped, kept(log=[*stored.log, ("close", {})])
    yield checks.the_log_replays, kept(record={**stored.record, "rounds": stored.record["rounds"][1:]})
