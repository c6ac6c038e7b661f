from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.common import intervals
from classrooms.common.numbers import percent, signed
from classrooms.home_range.review.charts.board_map import DARK_FROM, shade
from classrooms.home_range.review.lab.trials import Finding
from classrooms.home_range.review.survival import Watched, kaplan_meier

pytestmark = pytest.mark.quick
quick = settings(max_examples=50, derandomize=True, deadline=None, database=None)
# Freireich and others 1963, the 6-MP arm, in weeks. + is censored.
WEEKS = "6 6 6 6+ 7 9+ 10 10+ 11+ 13 16 17+ 19+ 20+ 22 23 25+ 32+ 32+ 34+ 35+"
PUBLISHED = {
    6: (0.857, 0.0764),
    7: (0.807, 0.0869),
    10: (0.753, 0.0963),
    13: (0.690, 0.1068),
    16: (0.627, 0.1141),
    22: (0.538, 0.1282),
    23: (0.448, 0.1346),
}


def curve(times):
    return kaplan_meier(Watched(range(1, int(t.rstrip("+")) + 1), "+" not in t) for t in times.split())


def test_the_curve_and_its_errors_are_those_of_the_published_table():
    steps = {p.call: (round(p.survival.value, 3), round(p.error, 4)) for p in curve(WEEKS) if p.deaths}
    assert steps == PUBLISHED


def test_one_who_is_away_is_not_at_risk_meanwhile():
    points = kaplan_meier([Watched({1, 3}, False), Watched({1, 2}, True), Watched({1, 2, 3}, False)])
    assert [(p.at_risk, p.survival.value) for p in points] == [(3, 1), (2, 0.5), (2, 0.5)]


@quick
@given(st.lists(st.integers(1, 9), min_size=1, max_size=40))
def test_with_nobody_censored_it_is_the_plain_share_with_wilsons_interval(lives):
    for point in curve(" ".join("8+" if calls == 9 else str(calls) for calls in lives)):
        alive = fmean(calls > point.call for calls in lives)
        assert point.survival == pytest.approx(intervals.share(alive, len(lives)))


@quick
@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from(["", "+"])), min_size=1, max_size=20))
def test_a_curve_never_rises_and_stays_inside_its_interval(subjects):
    shares = [p.survival for p in curve(" ".join(f"{calls}{mark}" for calls, mark in subjects))]
    assert all(0 <= share.low <= share.value <= share.high <= 1 for share in shares)
    assert all(share.low < share.high for share in shares)
    assert [share.value for share in shares] == sorted((share.value for share in shares), reverse=True)


def test_the_intervals_of_shares_and_of_their_difference():
    assert intervals.share(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    gap = intervals.difference(intervals.share(48 / 80, 80), intervals.share(56 / 70, 70))
    assert gap == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_the_interval_of_a_mean_uses_students_t():
    # The standard error is 1 / sqrt(19), and t for 19 degrees of freedom is 2.093.
    assert intervals.mean([-1, 1] * 10).high * 19**0.5 == pytest.approx(2.093, abs=1e-3)


def decks(*survivors):
    return Finding([{"turtles": 30, "eggs": 0, "survived": count} for count in survivors])


def test_bots_that_share_a_decks_luck_count_as_one():
    shared, spread = decks(*[0, 30] * 17).survival, decks(*[12, 18] * 17).survival
    assert shared.value == pytest.approx(spread.value)
    assert shared.high - shared.low == pytest.approx(5 * (spread.high - spread.low))
    assert shared.high > intervals.share(0.5, 1020).high + 0.1


def test_two_versions_are_compared_deck_by_deck():
    before, after = decks(*[3, 27] * 17), decks(*[2, 25] * 17)
    assert after.survival.high > before.survival.value
    assert not after.gain_over(before, "survived").could_be_zero


def test_bots_that_all_survive_prove_no_certainty():
    assert decks(*[30] * 34).survival.low < 0.95


def test_only_a_certainty_reads_as_one():
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
    assert [signed(gap) for gap in (-0.2, -3, 3)] == ["0", "−3", "+3"]


def test_the_heat_map_darkens_and_its_figures_stay_readable():
    def luminance(odds):
        channels = (byte / 255 for byte in bytes.fromhex(shade(odds)[1:]))
        linear = (((channel + 0.055) / 1.055) ** 2.4 for channel in channels)
        return sum(weight * light for weight, light in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    lights = [luminance(odds / 100) for odds in range(101)]
    assert lights == sorted(lights, reverse=True)
    for odds, light in enumerate(lights):
        assert (1.05 / (light + 0.05) if odds / 100 >= DARK_FROM else (light + 0.05) / 0.05) >= 4.5
