"""Settings, landscapes and choices come from people: whatever is wrong, only a RuleError comes out."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.contract import BadSettings, Choice, IllegalMove, RuleError
from games.home_range.landscape import KEYS as LANDSCAPE_KEYS
from games.home_range.landscape import TEXTS, BadLandscape, Habitat, Landscape
from games.home_range.movement import legal_moves
from games.home_range.presets import PRESETS
from games.home_range.settings import KEYS, Settings
from tests.games.home_range.boards import GAME, lobby, under_way
from tests.games.home_range.seasons import any_settings, quick

pytestmark = pytest.mark.quick
words = st.sampled_from(["a1", "b1", "a2", "build", "drought", "underpass", "F R"]) | st.text(max_size=3)
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=5,
)
rows = st.lists(st.lists(st.sampled_from(sorted(TEXTS)), min_size=2, max_size=2).map(" ".join), max_size=9)


@pytest.mark.parametrize(
    ("settings", "reason", "names"),
    [
        ([], "not_an_object", "object"),
        ({"wolves": 1}, "unknown_setting", "wolves"),
        ({"calls": 10}, "bad_value", "multiple of 4"),
        ({"lives": True}, "bad_value", "lives"),
        ({"lives": 6}, "bad_value", "1 to 5"),
        ({"road": 1}, "bad_value", "true or false"),
        ({"events": "drought"}, "bad_value", "list"),
        ({"events": ["flood"]}, "unknown_event", "flood"),
        ({"events": ["underpass"]}, "needs_road", "road"),
        ({"mode": "build", "foxes": 1}, "settle_only", "foxes"),
        ({"mode": "build", "events": ["new_road"]}, "settle_only", "new_road"),
    ],
)
def test_bad_settings_name_their_cause(settings, reason, names):
    with pytest.raises(BadSettings, match=names) as refusal:
        Settings.from_json(settings)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ({}, "rows"),
        ({"rows": ["F"], "road": 1}, "'road'"),
        ({"rows": ["F R", "B"]}, "row 2 has 1"),
        ({"rows": ["F X"]}, "'X'"),
        ({"rows": ["F"] * 9}, "8 rows"),
        ({"rows": ["F R"], "road_after_column": 2}, "road_after_column"),
        ({"rows": ["F R"], "culverts": [["a1", "b1"]]}, "across a road"),
        ({"rows": ["F #"], "road_after_column": 1, "culverts": [["a1", "b1"]]}, "two tiles"),
    ],
)
def test_a_bad_landscape_names_its_cause(data, names):
    with pytest.raises(BadLandscape, match=names):
        Landscape.from_json(data)


def test_a_culvert_listed_twice_is_one_culvert():
    twice = {"rows": ["F R"], "road_after_column": 1, "culverts": [["a1", "b1"], ["b1", "a1"]]}
    assert Landscape.from_json(twice).through_culverts("a1") == ["b1"]


@quick(40)
@given(any_settings.map(Settings.from_json) | st.sampled_from(list(PRESETS.values())))
def test_settings_survive_their_json(settings):
    assert Settings.from_json(settings.to_json()) == settings


@quick(300)
@given(junk | st.dictionaries(st.sampled_from(KEYS), junk, max_size=2))
def test_junk_settings_are_refused_or_playable(data):
    try:
        Settings.from_json(data)
    except RuleError:
        return
    assert under_way(data, [1], rounds=1).round == 2


@quick(300)
@given(junk | st.fixed_dictionaries({"rows": rows | junk}, optional=dict.fromkeys(LANDSCAPE_KEYS[1:], junk)))
def test_junk_landscapes_are_refused_or_playable(data):
    try:
        land = Landscape.from_json(data)
    except RuleError:
        return
    assert Landscape.from_json(land.to_json()) == land
    assert all(legal_moves(land, at, Habitat.FOOD) for at in land.tiles)


@quick(150)
@given(
    st.sampled_from(["settle", "build"]),
    st.booleans(),
    st.builds("{}:{}".format, st.sampled_from(["settle", "step", "wait", "cross", "temperament"]), words)
    | words,
    st.text("FRBM.", min_size=80, max_size=80) | words,
)
def test_a_choice_that_was_accepted_never_breaks_the_round(mode, playing, move, draft):
    settings, choice = {"mode": mode, "temperament": "chosen"}, Choice(move, draft)
    state = under_way(settings, [1]) if playing else GAME.start(lobby(settings, [1]))
    waits = False
    with suppress(IllegalMove):
        waits = GAME.act(state, 1, choice) is None
    assert GAME.close(state, {1: choice} if waits else {}).state.round == state.round + 1
