"""What is fixed before a race begins."""

from dataclasses import dataclass

from games.chance import Chance, Key
from games.contract import BadSettings, Json
from games.race.board import Dice

DICE = ("app", "typed")
MIN_PLAYERS, MAX_PLAYERS = 2, 12


@dataclass(frozen=True)
class Settings:
    dice: str = "app"

    def to_json(self) -> Json:
        return {"dice": self.dice}

    @classmethod
    def from_json(cls, data: object) -> "Settings":
        """Fills in defaults. Raises BadSettings, naming the cause."""
        if not isinstance(data, dict):
            raise BadSettings("not_an_object", 'settings must be an object, such as {"dice": "typed"}')
        if unknown := [key for key in data if key != "dice"]:
            raise BadSettings(
                "unknown_setting", f"unknown setting {unknown[0]!r}; the race has only dice", key=unknown[0]
            )
        settings = cls(**data)
        if settings.dice not in DICE:
            raise BadSettings("bad_value", f"dice must be app or typed, not {settings.dice!r}", key="dice")
        return settings


@dataclass(frozen=True)
class Plan:
    settings: Settings
    seed: str
    play_seed: str

    @property
    def chance(self) -> Chance:
        return Chance(self.play_seed)

    def dice(self, *key: Key) -> Dice:
        return self.chance.die(*key, 1), self.chance.die(*key, 2)
