from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.contract import RuleError
from games.home_range import fair_test
from games.home_range.game import dump_plan, load_plan
from games.home_range.generator import Terrain, generate
from games.home_range.landscape import Landscape
from games.home_range.plan import make_plan
from games.home_range.presets import RESCUE
from games.home_range.rescue import BadProposal, Brief, Proposal
from games.home_range.settings import Settings
from games.home_range.suggestion import suggest
from tests.games.home_range.boards import landscape

SHORT = Settings(calls=4, lives=1, crossing_chance=0)
PICTURE = """
    F R  B M
    # BR - .
    M B  # F
"""
BRIEF = Brief(landscape(PICTURE, road_after_column=2), SHORT, 3)


def test_projects_change_the_land_and_nothing_else():
    proposal = BRIEF.proposal([("c1", "b1")], [("c2", "F"), ("b2", "M")])
    after = """
        F R B M
        # M F .
        M B # F
    """
    assert proposal.land == landscape(after, road_after_column=2, culverts=[["b1", "c1"]])
    assert (proposal.spent, BRIEF.sites) == (3, (("b1", "c1"), ("b2", "c2")))


def test_a_culvert_that_joins_all_four_habitats_saves_both_turtles():
    brief = Brief(landscape("FR BM", road_after_column=1), SHORT)
    assert (brief.before_the_road.total, brief.unrescued.total) == (2, 0)
    assert brief.proposal([("a1", "b1")]).score == (2, {"a1": 1, "b1": 1})
    assert suggest(brief).projects == {"culverts": [["a1", "b1"]], "plantings": {}}


def test_a_careless_planting_does_harm():
    brief = Brief(landscape("FR BM F", road_after_column=2), SHORT)
    assert (brief.unrescued.total, brief.proposal([], [("a1", "B")]).score.total) == (2, 0)


@pytest.mark.parametrize(
    ("culverts", "plantings", "reason"),
    [
        ([("a1", "b1")], [], "not_across_the_road"),
        ([("b1", "c2")], [], "not_across_the_road"),
        ([("b3", "c3")], [], "not_across_the_road"),
        ([("b1", "c1"), ("c1", "b1")], [], "culvert_twice"),
        ([], [("a2", "F")], "rock"),
        ([], [("d2", "F")], "no_tile"),
        ([], [("j8", "F")], "no_tile"),
        ([], [("a1", "F")], "same_habitat"),
        ([], [("b2", "R")], "same_habitat"),
        ([], [("a1", "BR")], "not_a_habitat"),
        ([], [("a1", "B"), ("a1", "M")], "planted_twice"),
        ([("b1", "c1"), ("b2", "c2")], [("a1", "B"), ("b1", "B")], "over_budget"),
    ],
)
def test_each_broken_rule_has_its_name(culverts, plantings, reason):
    with pytest.raises(BadProposal) as refusal:
        BRIEF.proposal(culverts, plantings)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"budget": 2}, "bad_budget"),
        ({"budget": 13}, "bad_budget"),
        ({"land": landscape("F R")}, "no_road"),
        ({"settings": Settings(mode="build")}, "settle_only"),
        ({"settings": Settings(foxes=1)}, "beyond_the_odds"),
    ],
)
def test_a_brief_is_one_that_can_be_scored_exactly(change, reason):
    with pytest.raises(BadProposal) as refusal:
        replace(BRIEF, **change)
    assert refusal.value.reason == reason


def test_a_culvert_that_is_there_cannot_be_bought():
    brief = replace(BRIEF, land=replace(BRIEF.land, culverts=(("c1", "b1"),)))
    with pytest.raises(BadProposal, match="already a culvert"):
        brief.proposal([("b1", "c1")])
    assert len(brief.proposal([("b2", "c2")]).land.culverts) == 2


@st.composite
def proposals(draw):
    row = st.lists(st.sampled_from("FRBMFRBM#-"), min_size=4, max_size=4).map(" ".join)
    land = Landscape(tuple(draw(st.lists(row, min_size=1, max_size=3))), draw(st.integers(1, 3)))
    brief = Brief(land, Settings(calls=4, lives=draw(st.integers(1, 2)), crossing_from="roadside"), 6)
    plantings = [(at, draw(st.sampled_from("FRBM"))) for at in land.tiles if draw(st.booleans())]
    culverts = [site for site in brief.sites if draw(st.booleans())]
    return brief.proposal(culverts, [(at, new) for at, new in plantings if new != land.squares[at]][:3])


@settings(max_examples=40)
@given(proposals())
def test_a_proposal_is_the_same_in_any_order_and_from_its_file(proposal):
    backwards = [ends[::-1] for ends in reversed(proposal.culverts)], reversed(proposal.plantings)
    assert proposal.brief.proposal(*backwards) == proposal == Proposal.from_json(proposal.to_json())
    odds = proposal.score.odds
    assert tuple(odds) == proposal.brief.land.tiles
    assert all(0 <= one <= 1 for one in odds.values())
    assert proposal.score.total == pytest.approx(sum(odds.values()))


@settings(max_examples=10)
@given(proposals())
def test_the_suggestion_keeps_the_rules_and_helps_if_it_spends(proposal):
    brief = proposal.brief
    strong = Proposal.from_json(suggest(brief).to_json())
    assert (strong.score.total > brief.unrescued.total) == bool(strong.spent)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["a1", "b1", "c1", "B", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a1", "rows"]), inner),
    max_leaves=6,
)


@settings(max_examples=100)
@given(st.sampled_from(["landscape", "budget", "settings", "culverts", "plantings"]), ANYTHING)
def test_any_file_is_a_proposal_or_a_named_error(key, value):
    try:
        proposal = Proposal.from_json({**BRIEF.to_json(), key: value})
    except RuleError as error:
        said = str(error)
    else:
        said = "read" * (proposal.spent <= proposal.brief.budget)
    assert len(said.splitlines()) == 1


def test_the_rescued_world_is_the_land_that_was_scored_and_traps_fewer_turtles():
    plan, brief = make_plan(RESCUE, "meadow", "deck"), Brief.on(generate("meadow"))
    strong = suggest(brief)
    assert strong.culverts
    assert strong.plantings
    assert strong.score.total > brief.before_the_road.total
    rescued = load_plan(dump_plan(strong.carried_out(plan)))
    assert (rescued.landscape, rescued.deck) == (strong.land, plan.deck)
    assert Terrain.from_json(rescued.terrain.to_json()) == rescued.terrain
    played = fair_test.rehearsed(plan, rescued, 28, "mixed")
    assert [half["changed"]["landscape"] for half in played.halves] == [strong.land.to_json()] * 2
    assert (played.measure, played.finding.gap < 0) == ("trapped", True)


def test_the_limit_of_four_culverts_does_not_apply():
    plan, brief = make_plan(RESCUE, "meadow", "deck"), Brief.on(generate("meadow"))
    assert len(brief.proposal(brief.sites).carried_out(plan).landscape.culverts) == len(brief.sites) > 4
    assert "dug" not in dump_plan(plan)["terrain"]
