from statistics import fmean

import pytest
from hypothesis import given

from games.home_range.generator import ROAD_LINES, generate
from games.home_range.grid import column_of, islands, row_of
from games.home_range.landscape import Landscape
from games.home_range.mixing import risks, variety
from games.home_range.settings import Settings
from tests.games.home_range.boards import landscape
from tests.games.home_range.referee_maps import Map, check_landscape
from tests.games.home_range.seasons import quick, seeds

pytestmark = pytest.mark.quick
SEEDS = [f"land-{number}" for number in range(40)]


@quick(50)
@given(seeds)
def test_every_landscape_is_legal(seed):
    terrain, settings = generate(seed), Settings(road=True, culverts=4)
    land = terrain.landscape(settings)
    refereed = Map(land.to_json())
    check_landscape(refereed, settings.to_json())
    assert {frozenset(site) for site in terrain.culvert_sites} == refereed.culvert_sites()
    assert len(terrain.culvert_sites) >= 6
    assert len(set(terrain.hunting_grounds) & set(land.tiles)) == len(terrain.hunting_grounds) >= 8
    west = {at for at in land.tiles if column_of(at) <= terrain.road_after_column}
    assert len(islands(west)) == len(islands(set(land.tiles) - west)) == 1


def test_both_roads_run_through_well_mixed_patches_in_monotonous_country():
    for terrain in map(generate, SEEDS):
        land = Landscape(terrain.rows)
        from_road = {at: abs(column_of(at) - terrain.road_after_column - 0.5) for at in land.tiles}
        best = [at for at in land.tiles if from_road[at] < 1 and variety(land, at) == 4]
        assert {row_of(at) <= 4 for at in best} == {True, False}
        assert any(row_of(at) - terrain.new_road_after_row in (0, 1) for at in best)
        assert fmean(variety(land, at) for at in terrain.hunting_grounds) > 3.5
        assert fmean(variety(land, at) for at in land.tiles if from_road[at] > 3) < 2


def test_landscapes_vary_from_seed_to_seed():
    terrains = [generate(seed) for seed in SEEDS]
    assert len({terrain.rows for terrain in terrains}) == len(SEEDS)
    assert {terrain.road_after_column for terrain in terrains} == set(ROAD_LINES)
    assert len({terrain.new_road_after_row for terrain in terrains}) >= 4


def test_variety_counts_the_calls_that_can_be_answered_safely():
    picture = """
        # R F
        B - M
    """
    assert variety(landscape(picture), "b2") == 3
    assert variety(landscape(picture, road_after_column=2), "b2") == 2
    assert variety(landscape(picture, road_after_column=2, culverts=[["b2", "c2"]]), "b2") == 3


def test_risk_is_the_lives_lost_over_four_calls():
    # Each of the three later calls misses three times in four.
    assert risks(landscape("F"))["a1"] == (2.25, 3.25, 3.25, 3.25)
    assert risks(landscape("FR BM"))["a1"] == (0, 0, 0, 0)
