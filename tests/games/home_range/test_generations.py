import copy
from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chance import Chance
from games.home_range import worlds
from games.home_range.generations import Parent, Without, hatch, one_more, played_by_bots
from games.home_range.presets import NATURAL_SELECTION
from tests.games.home_range import referee
from tests.games.home_range.referee_maps import Foul
from tests.games.home_range.seasons import quick, seeds

pytestmark = pytest.mark.quick


def populations(**options):
    return played_by_bots(*NATURAL_SELECTION, "meadow", "pond", 28, "mixed", **options)["populations"]


@quick(80)
@given(st.lists(st.sampled_from([0, 2, 4, 8]), min_size=1, max_size=12), st.integers(0, 30), seeds)
def test_each_parent_gets_its_share_rounded_up_or_down(eggs, count, seed):
    parents = [Parent(seat, 5, laid) for seat, laid in enumerate(eggs)]
    young = Counter(one.parent for one in hatch(Chance(seed), parents, count))
    assert young.total() == count
    for parent in parents:
        assert abs(young[parent.seat] - count * (parent.eggs / sum(eggs) if any(eggs) else 1 / len(eggs))) < 1


def test_rounding_favours_nobody():
    parents = [Parent(1, 5, 4), Parent(2, 5, 8), Parent(3, 5, 0)]
    drawn = Counter(one_more(Chance("late"), parents, key).parent for key in range(900))
    assert (drawn[1], drawn[3]) == (pytest.approx(300, abs=45), 0)


@pytest.mark.parametrize(
    ("boldness", "shares"), [(5, {4: 1, 5: 4, 6: 1}), (1, {1: 5, 2: 1}), (9, {8: 1, 9: 5})]
)
def test_a_young_turtle_is_one_less_on_a_one_and_one_more_on_a_six(boldness, shares):
    young = Counter(one.boldness for one in hatch(Chance("die"), [Parent(1, boldness, 4)], 1200))
    assert young == {value: pytest.approx(200 * sixths, abs=45) for value, sixths in shares.items()}


@quick(60)
@given(st.lists(st.integers(1, 9), min_size=2, max_size=40), seeds)
def test_two_populations_start_alike(found, seed):
    boldness = dict(enumerate(found, 1))
    group = worlds.groups_by_boldness(Chance(seed), boldness)
    one, other = (
        Counter(boldness[seat] for seat in group if group[seat] == label) for label in worlds.LABELS
    )
    assert abs(one.total() - other.total()) <= 1
    assert all(abs(one[value] - other[value]) <= 1 for value in range(1, 10))


def test_the_odd_ones_out_bring_the_means_closest():
    boldness = {1: 1, 2: 2, 3: 8, 4: 9}
    group = worlds.groups_by_boldness(Chance("x"), boldness)
    assert group[1] == group[4] != group[2] == group[3]


def test_the_second_reading_agrees_on_dashes_and_parentage():
    for population in populations().values():
        assert set(referee.check_generations(**population)) == {-1, 0, 1}
        assert len({tuple(season["calls"]) for season in population["seasons"]}) == 4


@pytest.mark.parametrize("forged", ["parent", "boldness"])
def test_the_second_reading_catches_forged_young(forged):
    population = copy.deepcopy(populations(generations=2)["control"])
    first = population["young"][0]
    for young in population["young"]:
        young.update(first if forged == "parent" else {"boldness": (young["boldness"] + 3) % 9 + 1})
    with pytest.raises(Foul):
        referee.check_generations(**population)


def test_without_variation_everyone_stays_at_five():
    hunted = populations(without=Without.VARIATION)["changed"]
    assert {
        t["boldness"] for turtles in (hunted["young"], hunted["seasons"][0]["turtles"]) for t in turtles
    } == {5}


def test_without_inheritance_the_young_are_dealt_and_without_selection_eggs_count_for_nothing():
    parents = [Parent(1, 1, 8), Parent(2, 9, 0)]
    dealt = hatch(Chance("x"), parents, 300, Without.INHERITANCE)
    assert Counter((one.boldness - 1) // 3 for one in dealt) == {0: 100, 1: 100, 2: 100}
    assert fmean(one.parent for one in hatch(Chance("x"), parents, 300, Without.SELECTION)) == pytest.approx(
        1.5, 0.1
    )
