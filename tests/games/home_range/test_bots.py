from dataclasses import replace
from statistics import fmean

import pytest

from games.contract import BadSettings, Phase, Role
from games.home_range import bots, design, simulate
from games.home_range.mixing import variety
from games.home_range.plan import make_plan
from games.home_range.presets import PRESETS
from games.home_range.settings import Settings
from games.home_range.sight import sight_of
from games.home_range.turtle import End
from tests.games.home_range.boards import GAME, badger, landscape, lobby, season, turtle, under_way
from tests.games.home_range.referee_maps import Map, check_home_range
from tests.games.home_range.seasons import EVERYTHING

pytestmark = pytest.mark.quick
SEATS = range(1, 31)


def choices(bot, land, calls, me, **more):
    """All that the bot does here, over many tie-breaks."""
    return {bots.choose(bot, season(land, calls, me, seed=str(n), **more), 1).move for n in range(20)}


def test_a_sight_is_the_same_whatever_is_to_come():
    state = under_way(EVERYTHING, [1], rounds=2)
    deck = state.plan.deck[:3] + state.plan.deck[:2:-1]
    assert deck != state.plan.deck
    settings = replace(state.settings, events=())
    other = replace(state.plan, deck=deck, event_calls={}, settings=settings, seed="x", play_seed="x")
    assert sight_of(replace(state, plan=other)) == sight_of(state)


def test_a_bots_dice_are_not_the_seasons():
    plan = make_plan(Settings(), "meadow", "meadow")
    assert "meadow" not in repr(bots.named("careful", plan))


def test_the_random_bot_makes_any_safe_move_and_never_crosses():
    land = landscape("F F F F", road_after_column=3)
    assert choices("random", land, "FF", turtle("b1")) == {"step:a1", "stay:b1", "step:c1"}
    assert choices("random", landscape("B F", road_after_column=1), "FF", turtle("a1", lives=1)) == {
        "wait:a1"
    }


def test_the_careful_bot_heads_for_mixed_country():
    land = landscape("""
        F F F F R
        F F F B M
    """)
    assert choices("careful", land, "FRBM", turtle("c1")) == {"step:d1"}


def test_the_careful_bot_counts_the_cards_that_are_left():
    land = landscape("R F B F M")
    assert choices("careful", land, "FR", turtle("c1")) == {"step:b1"}
    assert choices("careful", land, "FM", turtle("c1")) == {"step:d1"}


def test_the_careful_bot_avoids_danger():
    land = landscape("B M F M B")
    assert choices("careful", land, "MF", turtle("c1")) == {"step:b1", "step:d1"}
    assert choices("careful", land, "MF", turtle("c1"), predators=[badger("a1")]) == {"step:d1"}
    assert choices("careful", land, "MF", turtle("c1", visited=("b1",)), parasites=True) == {"step:b1"}
    assert choices("careful", land, "MF", turtle("c1", mated_on=("d1",)), disease=True) == {"step:d1"}


@pytest.mark.parametrize(
    ("picture", "lives", "move"), [("B F", 2, "wait:a1"), ("B F", 1, "cross:b1"), ("F F", 1, "stay:a1")]
)
def test_the_careful_bot_crosses_only_to_save_its_last_life(picture, lives, move):
    assert choices("careful", landscape(picture, road_after_column=1), "FF", turtle("a1", lives=lives)) == {
        move
    }


def test_the_careful_bot_crosses_as_few_roads_as_it_can():
    land = landscape("B F - \n - F RM", road_after_column=1, road_after_row=1)
    assert choices("careful", land, "FRM", turtle("a1", lives=1)) == {"cross:b1"}


@pytest.mark.parametrize("settings", [{}, {"badgers": 4, "foxes": 4}])
def test_careful_bots_spread_over_well_mixed_starts(settings):
    for seed in "abcdef":
        state = GAME.start(lobby(settings, SEATS, seed))
        starts = {bots.choose("careful", state, seat).move.removeprefix("settle:") for seat in SEATS}
        assert len(starts) >= 4
        assert min(variety(state.land, at) for at in starts) >= 3


def test_bots_lay_legal_ranges_of_their_own_and_careful_ones_are_well_mixed():
    state, mixing = GAME.start(lobby({"mode": "build"}, SEATS)), {}
    for bot in bots.BOTS:
        ranges = {design.from_draft(bots.choose(bot, state, seat).draft) for seat in SEATS}
        assert len(ranges) == len(SEATS)
        for land in ranges:
            check_home_range(Map(land.to_json()))
        mixing[bot] = fmean(variety(land, at) for land in ranges for at in land.tiles)
    assert mixing["careful"] > 3.3 > 2.8 > mixing["random"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_simulation_is_the_season_that_computer_turtles_play_live(preset):
    state = GAME.new(GAME.plan(PRESETS[preset].to_json(), "meadow", "pond"))
    for seat in range(1, 7):
        state = GAME.join(state, seat, Role.STUDENT)
    state, outcomes = GAME.start(state), []
    while state.phase is not Phase.OVER:
        closed = GAME.close(
            state, {seat: GAME.computer_choice(state, seat) for seat in GAME.status(state).actors}
        )
        state, outcomes = closed.state, [*outcomes, closed.outcome]
    assert simulate.play(state.plan, 6, "careful") == state
    assert simulate.simulate(PRESETS[preset], "meadow", "pond", 6, "careful") == GAME.record(
        state, outcomes[1:]
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_care_pays_in_every_preset_and_is_no_guarantee(preset):
    def survival(bot):
        plans = (make_plan(PRESETS[preset], f"land-{n}", f"land-{n}") for n in range(10))
        return fmean(t.end is End.SURVIVED for p in plans for t in simulate.play(p, 12, bot).turtles.values())

    assert survival("random") + 0.2 < survival("careful") < 0.95


def test_an_unknown_bot_is_refused():
    with pytest.raises(BadSettings, match="random, careful"):
        simulate.simulate(Settings(), "a", "a", 0, "clever")
