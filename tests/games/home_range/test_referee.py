import copy
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.home_range.bots import BOTS
from games.home_range.presets import PRESETS
from games.home_range.settings import Settings
from games.home_range.simulate import simulate
from tests.games.home_range import referee
from tests.games.home_range.referee_maps import Foul
from tests.games.home_range.seasons import EVERYTHING, EVERYTHING_IN, any_settings, quick, record_of, seeds

pytestmark = pytest.mark.quick
IN_BOTH_MODES = {
    *("stay", "step", "wait", "auto", "parasite roll", "disease roll", "cured"),
    *(f"end {end}" for end in ("survived", "trapped", "parasites", "wildfire", "poached", "left")),
}
IN_SETTLE_MODE = {
    *("culvert", "cross", "two roads", "shell", "fought_off", "hurt", "end road", "end predator"),
}


@pytest.mark.parametrize("mode", EVERYTHING_IN)
def test_every_ruling_stands_with_everything_on(mode):
    settings, seen = EVERYTHING_IN[mode], Counter()
    for number in range(12):
        record = record_of(settings, f"all-{number}", range(1, 16), unruly=True)
        seen += referee.check(json.loads(json.dumps(record)))
    assert set(seen) >= IN_BOTH_MODES | set(settings["events"]) | (
        IN_SETTLE_MODE if mode == "settle" else set()
    )


@quick(40)
@given(any_settings, seeds, st.sampled_from([None, None, 1, 3, 4]))
def test_every_ruling_stands_under_any_settings(settings, seed, stop_at):
    referee.check(record_of(settings, seed, range(1, 7), unruly=True, stop_at=stop_at))


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("preset", PRESETS)
def test_bots_play_by_the_rules(preset, bot):
    assert referee.check(simulate(PRESETS[preset], "meadow", "pond", 30, bot))["step"] > 30


def forgeries(value):
    """Each copy of this value that has one thing in it changed."""
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: forged} for forged in forgeries(value[key]))
    elif isinstance(value, list) and value:
        yield value[1:]
        yield from ([forged, *value[1:]] for forged in forgeries(value[0]))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield value + 7
    elif isinstance(value, str) and value in SWAPS:
        yield SWAPS[value]


SWAPS = {"step": "stay", "stay": "wait", "wait": "stay", "hurt": "shell", "shell": "hurt", "trapped": "road"}


@pytest.mark.parametrize("part", ["events", "moves", "attacks", "wander", "turtles"])
def test_the_referee_catches_forged_rounds(part):
    record = simulate(Settings.from_json({**EVERYTHING, "calls": 8}), "forge", "forge", 6, "careful")
    number = max(range(8), key=lambda n: len(record["rounds"][n][part]))
    honest, caught = record["rounds"][number][part], 0
    for forged in forgeries(honest):
        # Whether a player or the clock made a legal move is no ruling.
        if part == "moves" and forged[0] == {**honest[0], "auto": True}:
            continue
        tampered = copy.deepcopy(record)
        tampered["rounds"][number][part] = forged
        with pytest.raises(Foul):
            referee.check(tampered)
        caught += 1
    assert caught >= 2
