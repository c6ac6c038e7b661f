"""The loggerhead model, against Crouse, Crowder and Caswell 1987."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.contract import RuleError
from games.race.population import TABLE, UNCHANGED, Population, stays_and_moves_on

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("survival", "growth"), [({}, 0.9452), ({"eggs": 1}, 0.9651), ({"large_juveniles": 0.77}, 1.0025)]
)
def test_guarding_every_nest_does_not_stop_the_decline_and_helping_large_juveniles_does(survival, growth):
    assert Population.changed(survival).growth == pytest.approx(growth, abs=5e-5)


def test_the_unchanged_population_has_settled_and_shrinks_by_its_growth_each_year():
    assert UNCHANGED.shares[0] == pytest.approx(0.207, abs=5e-4)
    totals = [sum(counts) for counts in UNCHANGED.over(50, 1000)]
    assert totals == pytest.approx([1000 * UNCHANGED.growth**year for year in range(51)])


def matrix(survival):
    """A second reading, with the fractions as they are printed."""
    made = np.zeros((8, 7))
    for i, (s, (d, _survival, eggs)) in enumerate(zip(survival, TABLE.values(), strict=True)):
        made[i, i] = (d - 1) / d if s == 1 else s * (1 - s ** (d - 1)) / (1 - s**d)
        made[i + 1, i] = 1 / d if s == 1 else s**d * (1 - s) / (1 - s**d)
        made[0, i] += eggs
    return made[:7]


def assert_settled(survival):
    population, year = Population(tuple(survival)), matrix(survival)
    assert population.growth == pytest.approx(max(abs(np.linalg.eigvals(year))), abs=1e-7)
    assert min(population.shares) >= 0
    assert sum(population.shares) == pytest.approx(1)
    assert year @ population.shares == pytest.approx(
        population.growth * np.array(population.shares), abs=1e-9
    )


@given(st.tuples(*[st.sampled_from([0, 1]) | st.integers(0, 10_000).map(lambda n: n / 10_000)] * 7))
def test_growth_is_the_largest_eigenvalue_and_the_shares_stay_as_they_are(survival):
    assert_settled(survival)


def test_so_it_is_at_every_edge():
    for survival in product((0, 1), repeat=7):
        assert_settled(survival)
    assert Population((0,) * 7).growth == 0
    for tiny in (5e-324, 1e-300, 1e-30):
        assert 0 <= Population((tiny,) * 7).growth < 1e-20


def test_a_survival_next_to_1_is_next_to_that_at_1():
    assert stays_and_moves_on(1 - 1e-15, 30) == pytest.approx((29 / 30, 1 / 30), abs=1e-12)


@pytest.mark.parametrize(
    ("survival", "cause"),
    [
        ({"adults": 0.5}, "unknown stage 'adults'"),
        ([0.5], "an object"),
        *(({"eggs": bad}, "eggs must be") for bad in (1.01, -0.1, True, "0.5", None, float("nan"), 10**400)),
    ],
)
def test_bad_input_names_its_cause(survival, cause):
    with pytest.raises(RuleError, match=cause):
        Population.changed(survival)
