"""What a teacher can set, with each setting's default and range."""

from dataclasses import asdict, dataclass, fields
from enum import StrEnum

from games.contract import BadSettings, Json


class Event(StrEnum):
    """In the order in which events that share a call happen."""

    WILDFIRE = "wildfire"
    POACHING = "poaching"
    DROUGHT = "drought"
    NEW_ROAD = "new_road"
    DEVELOPMENT = "development"
    CEDAR_INVASION = "cedar_invasion"
    OUTBREAK = "outbreak"
    SPRING_RAIN = "spring_rain"
    FALLEN_TREES = "fallen_trees"
    NEW_NEIGHBOURS = "new_neighbours"
    PRAIRIE_RESTORATION = "prairie_restoration"
    UNDERPASS = "underpass"
    WILDLIFE_VET = "wildlife_vet"

    @property
    def good(self) -> bool:
        return list(Event).index(self) >= list(Event).index(Event.SPRING_RAIN)


RANGES = {
    "calls": range(4, 41, 4),
    "lives": range(1, 6),
    "culverts": range(5),
    "crossing_chance": range(101),
    "parasite_faces": range(1, 6),
    "parasite_limit": range(1, 10),
    "disease_faces": range(1, 6),
    "badgers": range(5),
    "foxes": range(5),
}
OPTIONS = {
    "mode": ("settle", "build"),
    "crossing_from": ("anywhere", "roadside"),
    "temperament": ("dealt", "chosen"),
}
SETTLE_ONLY = ("road", "badgers", "foxes")
SETTLE_ONLY_EVENTS = (Event.NEW_ROAD, Event.UNDERPASS)


@dataclass(frozen=True)
class Settings:
    mode: str = "settle"
    calls: int = 16
    lives: int = 3
    road: bool = False
    culverts: int = 2
    crossing_chance: int = 50
    crossing_from: str = "anywhere"
    parasites: bool = False
    parasite_faces: int = 1
    parasite_limit: int = 3
    disease: bool = False
    disease_faces: int = 2
    badgers: int = 0
    foxes: int = 0
    deadly_attacks: bool = False
    temperament: str = "dealt"
    events: tuple[Event, ...] = ()
    dashes: bool = False
    searching: bool = False

    @property
    def building(self) -> bool:
        return self.mode == "build"

    def to_json(self) -> Json:
        return {**asdict(self), "events": [event.value for event in self.events]}

    @classmethod
    def from_json(cls, data: object) -> "Settings":
        """Fills in defaults. Raises BadSettings, naming the cause."""
        if not isinstance(data, dict):
            raise BadSettings("not_an_object", 'settings must be an object, such as {"road": true}')
        for key, value in data.items():
            _check(key, value)
        settings = cls(**{**data, "events": _events(data.get("events", []))})
        if conflicts := settings.conflicts():
            raise conflicts[0]
        return settings

    def conflicts(self) -> list[BadSettings]:
        """The settings that can't go with the others."""
        if self.building:
            on = [key for key in SETTLE_ONLY if getattr(self, key)]
            on += [event.value for event in SETTLE_ONLY_EVENTS if event in self.events]
            return [BadSettings("settle_only", f"{key} belongs to settle mode alone", key=key) for key in on]
        if Event.UNDERPASS in self.events and not self.road:
            return [BadSettings("needs_road", "the underpass event needs the road", key="underpass")]
        return []


KEYS = tuple(setting.name for setting in fields(Settings))


def _check(key: str, value: object) -> None:
    if key not in KEYS:
        raise BadSettings(
            "unknown_setting", f"unknown setting {key!r}; choose from {', '.join(KEYS)}", key=key
        )
    if key in RANGES:
        allowed = RANGES[key]
        kind = "a whole number" if allowed.step == 1 else f"a multiple of {allowed.step}"
        fits, wanted = type(value) is int and value in allowed, f"{kind} from {allowed[0]} to {allowed[-1]}"
    elif key in OPTIONS:
        fits, wanted = value in OPTIONS[key], " or ".join(OPTIONS[key])
    elif key == "events":
        fits, wanted = isinstance(value, list), "a list of names"
    else:
        fits, wanted = isinstance(value, bool), "true or false"
    if not fits:
        raise BadSettings("bad_value", f"{key} must be {wanted}, not {value!r}", key=key)


def _events(names: list[object]) -> tuple[Event, ...]:
    for name in names:
        if name not in list(Event):
            raise BadSettings(
                "unknown_event", f"unknown event {name!r}; choose from {', '.join(Event)}", key="events"
            )
    return tuple(event for event in Event if event in names)
