from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chance import Chance
from games.contract import BadSettings
from games.home_range import bots, worlds
from games.home_range.fair_test import Finding, Measure, Share, Subject, played_by_bots
from games.home_range.plan import make_plan
from games.home_range.presets import ROAD_TEST
from games.home_range.settings import Settings
from games.home_range.turtle import Temperament
from tests.games.home_range import referee
from tests.games.home_range.referee_maps import Map
from tests.games.home_range.seasons import quick, seeds

pytestmark = pytest.mark.quick
classes = st.lists(st.integers(1, 9), max_size=40).map(lambda found: dict(enumerate(found, 1)))


@quick(60)
@given(classes, seeds)
def test_groups_are_even_within_each_temperament_and_in_all(boldness, seed):
    group = worlds.groups_by_temperament(Chance(seed), boldness)
    for kinds in (*([kind] for kind in Temperament), Temperament):
        sizes = Counter(group[seat] for seat in boldness if Temperament.of(boldness[seat]) in kinds)
        assert abs(sizes["control"] - sizes["changed"]) <= 1


@pytest.mark.parametrize(
    ("change", "measure"),
    [
        *((change, "survival") for change in ({"foxes": 1}, {"parasites": True}, {"lives": 1})),
        *(({"events": [event]}, "survival") for event in ("wildfire", "poaching")),
        *(({"events": [event]}, "eggs") for event in ("outbreak", "wildlife_vet")),
        ({"disease": True}, "eggs"),
        *((change, "trapped") for change in ({}, {"road": True, "lives": 3}, {"events": ["drought"]})),
    ],
)
def test_the_change_fixes_the_measure(change, measure):
    assert Measure.fixed_by(Settings(), worlds.with_change(Settings(), change)) == measure


@pytest.mark.parametrize("change", [{"mode": "build"}, {"calls": 4}, {"temperament": "chosen"}, {"x": 1}, []])
def test_what_both_worlds_share_is_no_change(change):
    with pytest.raises(BadSettings):
        worlds.with_change(Settings(), change)


def trapped_in(record):
    """Read from the record alone, for a season without events."""
    land, at, found = Map(record["landscape"]), {t["id"]: t["start"] for t in record["turtles"]}, []
    for call, round in zip(record["calls"], record["rounds"], strict=True):
        for move in round["moves"]:
            here = at[move["turtle"]]
            near = [
                to for to in land.beside(here) if not land.in_the_way(here, to) or {here, to} in land.culverts
            ]
            found.append(not any(land.has(to, call[0].upper()) for to in (here, *near)))
        at = {id: turtle["at"] for id, turtle in round["turtles"].items()}
    return found


def test_the_groups_swap_worlds_and_the_figures_are_those_of_the_records():
    played = played_by_bots(*ROAD_TEST, "meadow", "pond", 28, "mixed")
    first, second = played["halves"]
    for half in (first, second):
        assert half["control"]["calls"] == half["changed"]["calls"]
        assert [half[label]["landscape"]["road_after_column"] for label in worlds.LABELS] == [None, 4]
    assert first["control"]["calls"] != second["control"]["calls"]
    for label in worlds.LABELS:
        before, after = first[label]["turtles"], second[worlds.other(label)]["turtles"]
        assert [(int(t["id"][1:]) + 28, t["boldness"]) for t in before] == [
            (int(t["id"][1:]), t["boldness"]) for t in after
        ]
        assert all(referee.check(half[label]) for half in (first, second))
        moves = trapped_in(first[label]) + trapped_in(second[label])
        assert played[label] == sum(moves) / len(moves)


def test_redealing_comes_close_to_trying_every_deal():
    results = [(9, 2), (7, 3), (8, 1), (4, 4), (2, 6), (3, 3), (5, 4), (1, 7)]

    def finding(changed_first):
        subjects = [
            Subject("", "changed" if n in changed_first else "control", (Share(a, 10), Share(b, 12)))
            for n, (a, b) in enumerate(results)
        ]
        return Finding(subjects, Chance("shuffle"))

    real = finding((0, 1, 3, 6))
    gaps = [abs(finding(deal).gap) for deal in combinations(range(8), 4)]
    exact = sum(gap >= abs(real.gap) - 1e-12 for gap in gaps) / len(gaps)
    assert 0.1 < exact < 0.6
    assert real.p == pytest.approx(exact, abs=0.04)
    assert (real.is_more_than_chance, finding((0, 1, 2, 6)).is_more_than_chance) == (False, True)


def test_redealing_keeps_each_temperament_as_it_was_split():
    halves = Share(1, 1), Share(0, 1)
    subjects = [Subject("shy", "changed", halves)] * 6 + [Subject("bold", "control", halves[::-1])] * 6
    assert Finding(subjects, Chance("x")).p == 1


def test_a_mixed_class_is_careful_in_seven_seats_of_ten():
    kinds = bots.kinds("mixed", make_plan(Settings(), "meadow", "pond"), range(1, 31))
    assert Counter(kinds.values()) == {"careful": 21, "random": 9}
