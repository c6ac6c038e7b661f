"""Seeds that people have shared, and seasons that are stored, must keep their meaning.

A change to the landscape needs a new `generator.VERSION`. A change to a digest needs a new
`record.RULES_VERSION`, unless only the generator or the bots have changed.
"""

import json
from collections import Counter
from hashlib import blake2b, sha256

import pytest

from games.chance import Chance
from games.home_range.generator import generate
from games.home_range.plan import make_plan
from games.home_range.settings import Settings
from games.home_range.simulate import simulate
from tests.games.home_range.boards import landscape
from tests.games.home_range.seasons import EVERYTHING_IN

pytestmark = pytest.mark.quick
MEADOW = Chance("meadow")


def test_a_draw_is_a_hash_of_the_seed_and_the_key():
    digest = blake2b(b'["pr\\u00e9","parasite",3,7]', digest_size=8).digest()
    assert Chance("pré").number("parasite", 3, 7) == int.from_bytes(digest, "big")


def test_pinned_draws():
    assert [MEADOW.die("parasite", 1, seat) for seat in range(1, 9)] == [3, 6, 4, 5, 1, 2, 6, 3]
    assert "".join(MEADOW.shuffled("abcdefgh", "deck")) == "fghcaebd"
    assert (
        MEADOW.numbers(5, "swaps")[:2]
        == MEADOW.numbers(2, "swaps")
        == (5468729943745486750, 18402484497422766501)
    )


def test_keys_do_not_run_together():
    assert len({MEADOW.number(*key) for key in [(1, 23), (12, 3), ("1", 23), (123,), ("1,23",)]}) == 5


def test_dice_and_flips_are_fair():
    faces = Counter(MEADOW.die("fair", throw) for throw in range(6000))
    assert all(900 < faces[face] < 1100 for face in range(1, 7))
    never, half, always = (sum(MEADOW.succeeds(p, "fair", n) for n in range(2000)) for p in (0, 50, 100))
    assert (never, always) == (0, 2000)
    assert 930 < half < 1070


def test_a_pinned_landscape():
    assert generate("meadow").landscape(Settings(road=True)) == landscape(
        """
        F F R M B F B # R R
        F F M F R M # R R R
        F B B B M B F R R R
        B B B R F F F # R #
        B B M B R # F F # F
        B B R F M F # M M M
        B B F M B R M M M #
        R R B R F M M M M M
        """,
        road_after_column=4,
        culverts=[["d4", "e4"], ["d2", "e2"]],
    )


def test_a_pinned_deck_with_its_events_and_predators():
    settings = Settings.from_json({"badgers": 1, "foxes": 1, "events": ["wildfire", "drought"]})
    plan = make_plan(settings, "meadow", "meadow")
    assert "".join(call.letter for call in plan.deck) == "RBMMFBFRFBFRMBRM"
    assert plan.event_calls == {"wildfire": 6, "drought": 13}
    assert [predator.at for predator in plan.predators] == ["e8", "d8"]


@pytest.mark.parametrize(("mode", "digest"), [("settle", "0ec438e4b03f67e0"), ("build", "115eca2751a05428")])
def test_a_pinned_record(mode, digest):
    record = simulate(Settings.from_json(EVERYTHING_IN[mode]), "meadow", "pond", 12, "careful")
    assert record["settings"].pop("dashes") is record["settings"].pop("searching") is False
    assert sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:16] == digest
