"""Settings that make a good lesson: each leaves some careful players alive, and not all."""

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
