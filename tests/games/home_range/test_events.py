from collections import Counter
from dataclasses import replace

import pytest

from games.home_range.events import change_map
from games.home_range.generator import Terrain
from games.home_range.plan import make_plan
from games.home_range.settings import Event, Settings
from games.home_range.turtle import End
from tests.games.home_range.boards import after, landscape, play, season, turtle

pytestmark = pytest.mark.quick

# Every tile here is within two steps of every other, so a patch is the whole board.
GLADE = landscape("""
    F RF
    - R
""")
FOUR_OF_EACH = landscape("""
    F F F F
    R R R R
    B B B B
    M M M M
    # # FR BM
""")


def on_call_two(event, land, *turtles, **more):
    """The season once the event has happened. The first call is Food."""
    return play(season(land, "FFF", *turtles, events={event: 2}, **more), "")


def test_wildfire_leaves_plain_basking_and_burns_those_outside_a_refuge():
    state = on_call_two("wildfire", GLADE, turtle("a1"), turtle("b1", seat=2), turtle("a1", seat=3, lives=1))
    assert state.land == landscape("B B \n B B")
    assert [(t.lives, t.end) for t in state.turtles.values()] == [(2, None), (3, None), (0, End.WILDFIRE)]


@pytest.mark.parametrize(("roll", "end"), [(2, End.POACHED), (3, None)])
def test_poachers_take_exposed_turtles_on_one_or_two(roll, end):
    state = on_call_two("poaching", GLADE, turtle("a1"), turtle("b1", seat=2), dice={"poaching": [roll]})
    assert (state.land, [t.end for t in state.turtles.values()]) == (GLADE, [end, None])


@pytest.mark.parametrize(
    ("event", "mode", "widest"),
    [
        ("wildfire", "settle", 5),
        ("wildfire", "build", 3),
        ("development", "settle", 3),
        ("development", "build", 1),
    ],
)
def test_a_patch_reaches_two_steps_and_less_in_build_mode_or_for_development(event, mode, widest):
    land = landscape("F F F F F F F F F F", road_after_column=5)
    plans = (season(land, "F", seed=str(seed), mode=mode).plan for seed in range(10))
    changes = [change_map(Event(event), land, land, plan) for plan in plans]
    assert max(len(change.patch) for change in changes) == widest
    for change in changes:
        assert change.changed_tiles == list(change.patch)
        assert {change.after.squares[at] for at in change.patch} == {"B" if event == "wildfire" else "-"}


def test_a_patch_reaches_over_rocks_and_leaves_them():
    assert on_call_two("wildfire", landscape("F # M")).land == landscape("B # B")


@pytest.mark.parametrize(
    ("event", "habitat", "becomes"),
    [
        ("drought", "F", "-"),
        ("cedar_invasion", "B", "R"),
        ("spring_rain", "R", "RF"),
        ("fallen_trees", "B", "BR"),
        ("new_neighbours", "F", "FM"),
        ("prairie_restoration", "M", "MB"),
    ],
)
def test_a_third_of_the_single_tiles_changes_rounded_up(event, habitat, becomes):
    change = on_call_two(event, FOUR_OF_EACH).news[0].change
    changes = Counter((change.before.squares[at], change.after.squares[at]) for at in change.changed_tiles)
    assert changes == {(habitat, becomes): 2}


def test_restoration_gives_bare_tiles_their_first_habitat_before_it_adds_basking():
    state = replace(season(landscape("F M"), "FFF", events={"prairie_restoration": 2}), land=landscape("- -"))
    assert play(state, "").land == landscape("F MB")


def test_the_new_road_strips_the_row_north_of_it():
    land = landscape("F # BR \n M M M")
    assert on_call_two("new_road", land).land == landscape("- # - \n M M M", road_after_row=1)


@pytest.mark.parametrize(("built", "then"), [(0, 2), (1, 3), (2, 3)])
def test_an_underpass_adds_two_culverts_as_far_as_there_is_room(built, then):
    sites = (("a2", "b2"), ("a1", "b1"), ("a3", "b3"))
    land = replace(landscape("F F \n F F \n F F", road_after_column=1), culverts=sites[:built])
    state = on_call_two("underpass", land, terrain=Terrain(land.rows, 1, 1, sites, ()))
    assert state.land.culverts == sites[:then]


def test_an_outbreak_tries_only_healthy_turtles_even_with_disease_off():
    turtles = (turtle("a1"), turtle("a1", seat=2, rests_needed=1), turtle("a1", seat=3))
    state = on_call_two("outbreak", GLADE, *turtles, dice={"outbreak": [2, 3]})
    assert [t.rests_needed for t in state.turtles.values()] == [2, 1, 0]


def test_the_vet_cures_everything_but_lost_lives():
    patient = turtle("a1", lives=1, parasites=2, rests_needed=2, injured=True)
    cured = after(season(GLADE, "FFF", patient, events={"wildlife_vet": 2}), "")
    assert (cured.parasites, cured.sick, cured.injured, cured.lives) == (0, False, False, 1)


def test_events_that_share_a_call_come_in_the_tables_order():
    state = play(season(landscape("F"), "FFF", events={"fallen_trees": 2, "wildfire": 2}), "")
    assert state.land == landscape("BR")


def test_an_event_falls_on_any_call_but_the_first_and_the_last():
    settings = Settings(mode="build", calls=8, events=(Event.DROUGHT,))
    calls = {make_plan(settings, "", str(seed)).event_calls[Event.DROUGHT] for seed in range(60)}
    assert calls == {2, 3, 4, 5, 6, 7}
