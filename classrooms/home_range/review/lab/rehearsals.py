"""Classes of bots try out a fair test. Like `bots`, in whose process it runs, it loads no Django."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.contract import Json
from games.home_range import fair_test, generator
from games.home_range.generator import Terrain
from games.home_range.plan import make_plan
from games.home_range.settings import Settings

CLASSES = 100
BOT = "mixed"


@dataclass(frozen=True)
class Rehearsals:
    control: Settings
    changed: Settings
    class_size: int
    terrain: Terrain | None = None
    """Without it each class has a landscape of its own, so that the answer serves every teacher."""

    @property
    def decks(self) -> int:
        """The lines that it writes."""
        return CLASSES

    def to_json(self) -> Json:
        return {
            "control": self.control.to_json(),
            "changed": self.changed.to_json(),
            "class_size": self.class_size,
            **({"terrain": self.terrain.to_json()} if self.terrain else {"generator": generator.VERSION}),
        }

    @classmethod
    def from_json(cls, data: Json) -> "Rehearsals":
        control, changed = Settings.from_json(data["control"]), Settings.from_json(data["changed"])
        terrain = Terrain.from_json(data["terrain"]) if "terrain" in data else None
        return cls(control, changed, data["class_size"], terrain)

    def lines(self) -> Iterator[Json]:
        for seed in (f"rehearsal-{number}" for number in range(1, CLASSES + 1)):
            plan = make_plan(self.control, seed, seed, self.terrain)
            yield {"gap": fair_test.rehearsed(plan, self.changed, self.class_size, BOT).finding.gap or 0}
