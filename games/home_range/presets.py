"""Settings that make a good lesson: each leaves some careful players alive, and not all."""

from dataclasses import replace
from typing import NamedTuple

from games.contract import Json
from games.home_range.settings import Event, Settings

ROADSIDE: Json = {"crossing_from": "roadside", "crossing_chance": 25}
"""For presets and lessons. The printed crossing, from anywhere, is a way out for any trapped turtle."""

PRESETS: dict[str, Settings] = {
    "first_lesson": Settings(calls=12, lives=2),
    "roads": Settings(road=True, culverts=0, events=(Event.UNDERPASS,), **ROADSIDE),
    "predators": Settings(badgers=3, foxes=3, lives=4),
    "wild_year": Settings(
        parasites=True, disease=True, events=(Event.WILDFIRE, Event.DROUGHT, Event.SPRING_RAIN)
    ),
    "build": Settings(mode="build", calls=12, lives=2),
}

ROAD_TEST: tuple[Settings, Json] = Settings(calls=12, lives=3), {"road": True, "culverts": 0, **ROADSIDE}
NATURAL_SELECTION: tuple[Settings, Json] = (
    Settings(calls=8, lives=2, dashes=True, deadly_attacks=True),
    {"badgers": 3, "foxes": 3},
)
"""Each with its change."""

RESCUE = Settings(calls=12, lives=2, road=True, culverts=0, **ROADSIDE)

LESSON_SETTINGS: dict[str, Settings] = {
    "build": replace(PRESETS["build"], searching=True),
    "road": replace(ROAD_TEST[0], searching=True),
    "predators": replace(PRESETS["predators"], searching=True),
    "generations": replace(NATURAL_SELECTION[0], searching=True),
}
"""A guided lesson has searching if it still meets its targets in `bench.lessons` with it."""


class ReadyMade(NamedTuple):
    """A fair test that comes out the right way in at least 90 classes of 100, by `bench.lessons`."""

    settings: Settings
    change: Json
    raises: bool = False
    """Whether the change raises what is measured, or lowers it."""


READY_MADE: dict[str, ReadyMade] = {
    "road": ReadyMade(*ROAD_TEST, raises=True),
    "predators": ReadyMade(Settings(calls=8, deadly_attacks=True), {"badgers": 2, "foxes": 2}),
    "parasites": ReadyMade(Settings(calls=12, parasite_faces=3), {"parasites": True}),
    "disease": ReadyMade(Settings(calls=12, disease_faces=3), {"disease": True}),
    "lives": ReadyMade(Settings(calls=12), {"lives": 1}),
}
