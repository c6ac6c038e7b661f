"""Luck or judgement, on boards drawn as text."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.home_range import HOME_RANGE
from classrooms.home_range.review.judgement import Stage, judge
from classrooms.live.rulebooks import rulebooks
from classrooms.models import Result
from games.contract import Phase, Role
from games.home_range import bots, histories
from games.home_range.settings import Settings
from tests.classroom import EVERYTHING
from tests.home_range.known import drawn_season, own_page, plain, play, table_after

pytestmark = [pytest.mark.django_db, pytest.mark.quick]
GAME = rulebooks()[HOME_RANGE].rules
# From b1, Food is at a1, a dead end, and at c1, beside all that is still to come.
FORK = ["F B F -", "- B MR -"]
FOUR = ["F R", "B M"]
BUILD = {"mode": "build", "parasites": True, "events": ["wildfire", "poaching", "drought", "outbreak"]}


def debrief(rows, deck, script, rules=None, rounds=None, **details):
    season = drawn_season(rows, deck, {"lives": 1, **(rules or {})}, **details)
    desk, pupils = play(season, {"Ada": script}, rounds)
    desk.press("end")
    return own_page(pupils["Ada"], "debrief/").text


def turn_to_the_dead_end(record):
    (choice,) = [c for c in judge(histories.read(record)[1]).at(Stage.MOVE) if str(c.chosen) == "step:a1"]
    return round(choice.cost, 2), choice.dodged


def test_the_move_that_cost_most_is_named_with_a_better_one():
    text = plain(debrief(FORK, "FMRB", "b1 step:a1"))
    assert "At call 1, “Step to a1” left you a 0% chance. “Step to c1” would have left 67%." in text
    assert "They leave out predators, parasites and events that are still to come." in text
    assert text.count("Game or nature?") == 1


def test_a_poor_start_is_named():
    text = plain(debrief(FORK, "MFRB", "a1 wait:a1"))
    assert "It was the start. a1 gave you a" in text


def test_good_choices_and_a_hard_deck_are_bad_luck():
    page = debrief(FOUR, "FRBM", "a1 stay:a1 step:b1 wait:b1")
    assert "You chose well and were unlucky" in page
    assert "Starting on a1 gave you 25%. The best start gave 25%. No tile was better." in plain(page)
    assert "There was no Mates beside a1." in plain(page)
    assert re.search(r"When it was trapped Call \d: no \w+ beside [ab][12]\.", plain(page))
    assert [row[-1] for row in table_after(page, 'data-chart="calls"')] == ["25%", "33%", "50%", "0%"]


def test_good_choices_that_paid_off_or_were_cut_short():
    script = "a1 stay:a1 step:b1 step:b2 step:a2"
    assert "You chose well, and it paid off" in debrief(FOUR, "FRMB", script)
    assert "You chose well, as far as you got" in debrief(FOUR, "FRMB", script, rounds=2)


def test_nobody_is_praised_or_blamed_for_what_the_game_chose():
    page = debrief(FOUR, "FRMB", "- - - - -")
    assert 'data-verdict="no_moves"' in page
    assert "Time ran out, so the game chose your start." in page


def test_a_move_that_dodged_a_predator_is_not_blamed():
    badger = {"predators": [{"kind": "badger", "number": 1, "at": "d1"}]}
    text = plain(debrief(FORK, "FMRB", "b1 step:a1", {"badgers": 1}, plan=badger))
    assert "At call 1" not in text
    assert "dodged a danger that these odds leave out" in text
    assert turn_to_the_dead_end(Result.objects.get().record) == (0, True)


@pytest.mark.parametrize(("parasites", "verdict"), [(False, (1, False)), (True, (0, True))])
def test_going_back_to_a_known_tile_dodges_parasites(parasites, verdict):
    debrief(FORK, "BFMR", "a1 step:b1 step:a1", {"parasites": parasites})
    assert turn_to_the_dead_end(Result.objects.get().record) == verdict


@pytest.mark.parametrize(("disease", "blamed"), [(False, True), (True, False)])
def test_going_back_to_a_known_mate_dodges_disease(disease, blamed):
    rules = {"disease": disease, "disease_faces": 1, "lives": 2}
    debrief(["M B M -", "- B FR -"], "MBMFFRRB", "a1 stay:a1 step:b1 step:a1", rules)
    record = Result.objects.get().record
    assert not record["rounds"][0]["turtles"]["t1"]["sick"]
    cost, dodged = turn_to_the_dead_end(record)
    assert (cost > 0, dodged) == (blamed, not blamed)


@pytest.mark.parametrize(
    ("name", "patch", "rows", "verdict"),
    [
        ("poaching", ["c1"], FORK, (0, True)),
        ("poaching", ["d2"], FORK, (0.67, False)),
        ("development", ["c2"], ["F B F -", "- B - -"], (0, True)),
    ],
)
def test_nobody_is_told_that_they_should_have_walked_into_the_next_event(name, patch, rows, verdict):
    debrief(FORK, "FMRB", "b1 step:a1")
    record = Result.objects.get().record
    after = {**record["landscape"], "rows": rows}
    record["rounds"][1]["events"] = [{"name": name, "patch": patch, "rolls": {}, "landscape": after}]
    assert turn_to_the_dead_end(record) == verdict


def unruly_season(rules, seed, deeds):
    """The record, and for each call the state of every turtle in play as its player chose."""
    state, outcomes, seen = GAME.new(GAME.plan(Settings.from_json(rules).to_json(), "meadow", seed)), [], {}
    for seat in range(1, 5):
        state = GAME.join(state, seat, Role.STUDENT)
    state = GAME.start(state)
    for deed, number in [*deeds, ("stop", 0)]:
        seat = 1 + number % len(state.turtles)
        if state.phase is Phase.OVER:
            break
        if deed == "join" and state.phase is Phase.PLAY:
            seat = len(state.turtles) + 1
            state = GAME.join(state, seat, Role.LATE)
            state = GAME.act(state, seat, bots.choose("random", state, seat))
        elif deed in ("leave", "come_back"):
            state = getattr(GAME, deed)(state, seat)
        elif deed in ("close", "stop"):
            actors = GAME.status(state).actors - {seat}
            if deed == "close":
                seen |= {(t.seat, state.round): (t.at, t.lives, state.land_of(t)) for t in state.in_play}
            choices = {actor: bots.choose("careful", state, actor) for actor in actors}
            closed = GAME.close(state, choices) if deed == "close" else GAME.stop(state)
            state, outcomes = closed.state, outcomes + [closed.outcome] * bool(closed.outcome)
    return GAME.record(state, outcomes), state, seen


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([EVERYTHING, BUILD]),
    st.integers(1, 3),
    st.text("abc", min_size=1, max_size=3),
    st.lists(
        st.tuples(st.sampled_from([*["close"] * 4, "join", "leave", "come_back"]), st.integers(0, 9)),
        min_size=5,
        max_size=20,
    ),
)
def test_any_record_is_read_as_it_was_played_and_can_be_judged(rules, lives, seed, deeds):
    record, state, seen = unruly_season({**rules, "calls": 8, "lives": lives}, seed, deeds)
    read = histories.read(record)
    assert {seat: (h.end, h.last.eggs) for seat, h in read.items()} == {
        seat: (t.end, t.eggs) for seat, t in state.turtles.items() if t.start
    }
    steps = {(seat, step.round): step for seat, h in read.items() for step in h.steps if step.kind}
    assert {key: (step.before.at, step.before.lives, step.land) for key, step in steps.items()} == seen
    for history in read.values():
        if history.steps:
            judgement = judge(history)
            assert all(0 <= c.odds <= c.better_odds <= c.best_odds <= 1 for c in judgement.choices)
            if history.end.is_loss or history.end == "survived":
                assert judgement.odds[history.steps[-1].round] == (history.end == "survived")
