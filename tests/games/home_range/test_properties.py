import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.home_range.settings import Event
from tests.games.home_range.boards import GAME
from tests.games.home_range.seasons import (
    EVERYTHING,
    EVERYTHING_IN,
    any_settings,
    closings,
    possible,
    quick,
    record_of,
    seeds,
)

pytestmark = pytest.mark.quick


def stored(state):
    """As storage may give it back, with its keys in another order: seat 10 before seat 2."""
    return GAME.load(json.loads(json.dumps(GAME.dump(state), sort_keys=True)))


@quick(20)
@given(any_settings, seeds, st.permutations(range(1, 8)))
def test_the_order_of_joins_and_clicks_changes_nothing(settings, seed, seats):
    assert json.dumps(record_of(settings, seed, seats)) == json.dumps(record_of(settings, seed, range(1, 8)))


@quick(15)
@given(any_settings, seeds)
def test_a_snapshot_loads_to_the_same_state(settings, seed):
    for closed in closings(settings, seed, range(1, 4), unruly=True):
        assert stored(closed.state) == closed.state


@pytest.mark.parametrize("mode", EVERYTHING_IN)
def test_a_season_that_is_stored_after_every_round_plays_the_same(mode):
    season = (EVERYTHING_IN[mode], "meadow", range(1, 13))
    assert record_of(*season, unruly=True, store=stored) == record_of(*season, unruly=True)


def fixed_things(record):
    """Everything in a season that no turtle can touch, by name."""
    things = {"deck": record["calls"], "tiles": record["landscape"]["rows"]}
    things["turtles"] = [(turtle["temperament"], turtle["boldness"]) for turtle in record["turtles"]]
    if record["settings"]["road"]:
        things["road"] = record["landscape"]["road_after_column"]
    for index, predator in enumerate(record["predators"]):
        number = [other["kind"] for other in record["predators"][: index + 1]].count(predator["kind"])
        path = [predator["at"], *(round["wander"][index] for round in record["rounds"])]
        things[f"{predator['kind']} {number}"] = path
    for number, round in enumerate(record["rounds"]):
        things |= {event["name"]: (number, event["patch"]) for event in round["events"]}
    return things


def without(event):
    return {"events": [name for name in EVERYTHING["events"] if name != event]}


TOGGLES = [
    ({"road": False}, {"road", "underpass"}),
    ({"badgers": 2}, {"badger 3"}),
    ({"foxes": 0}, {"fox 1", "fox 2", "fox 3"}),
    *(
        (change, set())
        for change in ({"culverts": 4}, {"parasites": False}, {"disease": False}, {"lives": 1})
    ),
    *((without(event), {event}) for event in Event),
]


@pytest.mark.parametrize(("change", "gone"), TOGGLES)
@quick(3)
@given(seed=seeds)
def test_one_toggle_changes_one_thing(change, gone, seed):
    before = fixed_things(record_of(EVERYTHING, seed, [1]))
    after = fixed_things(record_of(possible(EVERYTHING | change), seed, [1]))
    assert after == {name: thing for name, thing in before.items() if name not in gone}


def story_of(record, id):
    return [
        next(turtle for turtle in record["turtles"] if turtle["id"] == id),
        *(
            (
                [event["rolls"].get(id) for event in round["events"]],
                [move for move in round["moves"] if move["turtle"] == id],
                round["turtles"][id],
            )
            for round in record["rounds"]
        ),
    ]


@quick(25)
@given(any_settings, seeds, st.integers(1, 6))
def test_the_number_who_play_changes_no_seats_dice(settings, seed, seat):
    # Predators are left out, since a bolder classmate rightly draws their attack.
    settings = settings | {"badgers": 0, "foxes": 0}
    alone, in_class = record_of(settings, seed, [seat]), record_of(settings, seed, range(1, 7))
    assert story_of(alone, f"t{seat}") == story_of(in_class, f"t{seat}")


@quick(10)
@given(seeds)
def test_turtles_change_neither_the_map_nor_a_predators_path(seed):
    def world(seats):
        rounds = record_of(EVERYTHING, seed, seats)["rounds"]
        return [(round["wander"], [event["landscape"] for event in round["events"]]) for round in rounds]

    assert world([]) == world(range(1, 10))


def test_the_seed_fixes_the_landscape_and_the_play_seed_the_rest():
    first, new_play, new_land = (
        GAME.plan(EVERYTHING, *pair) for pair in (("a", "a"), ("a", "b"), ("b", "a"))
    )
    assert first["terrain"] == new_play["terrain"] != new_land["terrain"]
    for part in ("deck", "event_calls"):
        assert first[part] == new_land[part] != new_play[part]
