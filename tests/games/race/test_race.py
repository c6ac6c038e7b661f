import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.contract import BadSettings, Choice, IllegalMove, Phase, Role
from games.race.game import Race

pytestmark = pytest.mark.quick
race = Race()


def lobby(seats, seed="reef", dice="typed"):
    state = race.new(race.plan({"dice": dice}, seed, seed))
    for seat in seats:
        state = race.join(state, seat, Role.STUDENT)
    return state


def table(players, dice="typed"):
    """Seats from 1, and seat 1 begins."""
    started = (race.start(lobby(range(1, players + 1), f"reef-{n}", dice)) for n in range(100))
    return next(state for state in started if state.actor == 1)


def play(state, *throws):
    for dice in throws:
        choice = Choice(f"throw:{dice}")
        assert race.act(state, state.actor, choice) is None
        state = race.close(state, {state.actor: choice}).state
    return state


def refusal(action, *arguments):
    with pytest.raises(IllegalMove) as error:
        action(*arguments)
    return error.value.reason


def told(state):
    return [(turn.seat, turn.dice, turn.skip) for turn in state.recent]


@pytest.mark.parametrize("bad", [{"dice": "loaded"}, {"dice": []}, {"lives": 3}, []])
def test_bad_settings_are_refused(bad):
    with pytest.raises(BadSettings, match="dice"):
        race.plan(bad, "reef", "reef")


def test_a_race_needs_two_players():
    assert refusal(race.start, race.leave(lobby([1, 2]), 2)) == "too_few_players"


def test_a_table_seats_twelve_and_a_leaver_makes_room():
    full = lobby(range(1, 13))
    assert refusal(race.join, full, 13, Role.STUDENT) == "table_full"
    refilled = race.join(race.leave(full, 1), 13, Role.STUDENT)
    assert len({player.pawn for player in refilled.present}) == 12
    assert refusal(race.come_back, refilled, 1) == "table_full"


def test_the_highest_opening_throw_begins_and_those_tied_throw_again():
    states = [race.start(lobby([3, 5, 8, 9], f"reef-{n}")) for n in range(40)]
    assert any(len(state.opening) > 1 for state in states)
    for state in states:
        throwing = {3, 5, 8, 9}
        for throws in state.opening:
            assert set(throws) == throwing
            throwing = {seat for seat in throws if sum(throws[seat]) == max(map(sum, throws.values()))}
        status = race.status(state)
        assert (status.phase, status.round, status.actors) == (Phase.PLAY, 1, throwing)


def test_starting_twice_changes_nothing():
    state = play(table(2), "1,1")
    assert race.start(state) == state


def test_a_pawn_is_chosen_at_once_and_never_shared():
    state = lobby([1, 2])
    wanted = Choice(f"pawn:{state.free_pawns[0]}")
    chosen = race.act(state, 1, wanted)
    assert chosen.players[1].pawn == state.free_pawns[0]
    assert race.act(chosen, 1, wanted) == chosen
    assert refusal(race.act, chosen, 2, wanted) == "pawn_taken"
    assert refusal(race.act, chosen, 2, Choice("pawn:yacht")) == "unknown_pawn"
    back = race.come_back(race.act(race.leave(chosen, 1), 2, wanted), 1)
    assert back.players[1].pawn != back.players[2].pawn == state.free_pawns[0]


@pytest.mark.parametrize(
    ("dice", "seat", "move", "reason"),
    [
        ("app", 1, "throw:3,4", "app_dice"),
        ("app", 2, "throw", "not_your_turn"),
        ("app", 9, "throw", "out"),
        ("app", 1, "", "unknown_move"),
        ("app", 1, "step:a1", "unknown_move"),
        *(
            ("typed", 1, f"throw:{bad}", "bad_dice")
            for bad in ["", "3", "0,4", "3,7", "3,4,5", "³,4", "3,4\n"]
        ),
    ],
)
def test_illegal_moves_are_refused(dice, seat, move, reason):
    assert refusal(race.act, table(2, dice), seat, Choice(move)) == reason


def test_nobody_throws_in_the_lobby():
    assert refusal(race.act, lobby([1, 2]), 1, Choice("throw")) == "not_started"


@pytest.mark.parametrize("dice", ["app", "typed"])
def test_an_absent_player_gets_the_throw_that_they_would_have_made(dice):
    state = table(2, dice)
    absent = race.close(state, {}).state.recent[-1]
    present = race.close(state, {1: race.computer_choice(state, 1)}).state.recent[-1]
    assert absent.dice == present.dice
    assert (absent.auto, present.auto, present.typed) == (True, False, False)


def test_missed_turns_are_counted_down():
    state = play(table(2), "6,3", "1,1", "2,3")
    assert (state.players[1].square, state.players[1].skip) == (31, 2)
    state = play(state, "1,1", "1,2")
    assert told(state)[2:] == [(1, (2, 3), 2), (2, (1, 1), 0), (1, None, 1), (2, (1, 2), 0), (1, None, 0)]
    assert (state.actor, state.round) == (2, 6)
    assert play(state, "1,2").actor == 1


def test_play_goes_on_when_everyone_must_miss_a_turn():
    state = play(table(2), "6,3", "6,3", "2,3", "2,3")
    assert told(state)[4:] == [(1, None, 1), (2, None, 1), (1, None, 0), (2, None, 0)]
    assert state.actor == 1


def test_a_shortcut_holds_again_after_choking():
    state = play(table(2), "5,4", "1,1", "2,3", "1,1", "6,3")
    assert [turn.throw.square for turn in state.recent if turn.seat == 1] == [53, 0, 26]


def test_the_first_to_the_beach_wins():
    state = play(table(2), "5,4", "1,1", "5,5")
    assert (state.phase, state.winner, race.status(state).actors) == (Phase.OVER, 1, set())
    assert race.stop(state).state == race.leave(state, 1) == state
    assert refusal(race.act, state, 2, Choice("throw")) == refusal(race.join, state, 3, Role.LATE) == "over"


def test_the_last_player_plays_on_and_an_empty_table_waits():
    alone = race.leave(table(2), 1)
    assert (alone.actor, alone.round) == (2, 2)
    alone = play(alone, "6,3", "2,3")
    assert (alone.actor, alone.players[2].missed) == (2, 2)
    empty = race.leave(alone, 2)
    assert race.status(empty).actors == set()
    assert race.close(empty, {}).state == empty
    assert race.come_back(empty, 1).actor == 1
    assert race.join(empty, 7, Role.LATE).actor == 7


def test_a_latecomer_waits_for_the_dice_to_come_round():
    state = race.join(table(2), 7, Role.LATE)
    assert (state.actor, state.round) == (1, 1)
    assert [turn.seat for turn in play(state, *["1,1"] * 4).recent] == [1, 2, 7, 1]


def test_dice_belong_to_a_seat_whoever_else_plays():
    def dice_of(seat, seats):
        state, dice = race.start(lobby(seats)), []
        while state.players[seat].throws < 4:
            closed = race.close(state, {})
            state = closed.state
            dice += [
                turn["dice"] for turn in closed.outcome["turns"] if turn["seat"] == seat and turn["dice"]
            ]
        return dice

    assert dice_of(1, [1, 2]) == dice_of(1, [1, 3, 4]) != dice_of(5, [5, 6])


def test_the_record_of_a_stopped_race():
    state = race.start(race.leave(lobby([1, 2, 3]), 3))
    first = race.close(state, {state.actor: Choice("throw:3,3")})
    stopped = race.stop(race.join(first.state, 4, Role.LATE))
    record = race.record(stopped.state, [first.outcome])
    assert (stopped.outcome, stopped.state.phase) == ({}, Phase.OVER)
    assert (record["format"], record["rules_version"], record["play_seed"]) == (1, 1, "reef")
    assert (record["beginner"], record["winner"]) == (state.actor, None)
    assert [(seat["seat"], seat["late"]) for seat in record["seats"]] == [(1, False), (2, False), (4, True)]
    assert record["opening"][0] == [{"seat": n, "dice": list(state.opening[0][n])} for n in (1, 2)]
    assert record["turns"] == [
        {
            "number": 1,
            "seat": state.actor,
            "from": 0,
            "dice": [3, 3],
            "typed": True,
            "auto": False,
            "square": 12,
            "skip": 0,
            "path": [1, 2, 3, 4, 5, 6, 12],
            "bounced": False,
            "hazard": None,
            "met": [{"square": 6, "story": "clean_up", "step": 5}],
        }
    ]


def test_a_turn_missed_as_someone_leaves_reaches_the_record():
    state = race.leave(play(table(3), "6,3", "1,1", "1,1", "2,3", "1,1"), 3)
    assert [(turn["seat"], turn["dice"]) for turn in race.stop(state).outcome["turns"]] == [(1, None)]


INPUTS = st.tuples(
    st.sampled_from(["close"] * 3 + ["join", "leave", "leave"]), st.sampled_from([1, 2, 3, 10])
)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.integers(0, 999), st.lists(INPUTS, min_size=30, max_size=60))
def test_no_coming_and_going_stalls_a_table_or_loses_a_turn(seed, inputs):
    state, outcomes = race.start(lobby([1, 2, 3], str(seed))), []
    for kind, seat in inputs:
        before = state
        if kind == "close":
            closed = race.close(state, {})
            state, outcomes = closed.state, [*outcomes, closed.outcome]
        elif kind == "join":
            with suppress(IllegalMove):
                state = race.join(state, seat, Role.LATE)
        elif seat in state.players:
            state = race.leave(state, seat)
        if state.phase is Phase.PLAY and state.present:
            assert state.actor in [player.seat for player in state.present if not player.skip]
        else:
            assert state.actor is None
        assert (state.round > before.round) == (state.actor != before.actor or state.turns > before.turns)
        assert len({player.pawn for player in state.present}) == len(state.present)
        loaded = race.load(json.loads(json.dumps(race.dump(state), sort_keys=True)))
        assert (loaded, list(loaded.players)) == (state, sorted(state.players))
        state = loaded
    stopped = race.stop(state)
    record = race.record(stopped.state, [outcome for outcome in (*outcomes, stopped.outcome) if outcome])
    assert json.loads(json.dumps(record)) == record
    assert [turn["number"] for turn in record["turns"]] == list(range(1, state.turns + 1))
    assert sum(seat["throws"] + seat["missed"] for seat in record["seats"]) == state.turns


@pytest.mark.parametrize("held", [1, 2])
def test_a_pawn_from_another_table_still_misses_its_turns_even_if_it_begins(held):
    left = table(2)
    left = left.with_player(replace(left.players[1], square=52, skip=2))
    state = race.start(race.with_traits(lobby([1, 2], left.plan.seed), held, race.traits(left, 1)))
    actors = []
    for _throw in range(3 if held == 1 else 4):
        actors.append(state.actor)
        state = play(state, "1,1")
    assert actors == ([2, 2, 1] if held == 1 else [1, 1, 1, 2])
    assert state.players[held].missed == 2
