"""Settings that make a good lesson: each leaves some careful players alive, and not all."""

from games.home_range.settings import Event, Settings

PRESETS: dict[str, Settings] = {
    "first_lesson": Settings(calls=12, lives=2),
    "roads": Settings(road=True, culverts=0, events=(Event.UNDERPASS,)),
    "predators": Settings(badgers=3, foxes=3, lives=4),
    "wild_year": Settings(
        parasites=True, disease=True, events=(Event.WILDFIRE, Event.DROUGHT, Event.SPRING_RAIN)
    ),
    "build": Settings(mode="build", calls=12, lives=2),
}
