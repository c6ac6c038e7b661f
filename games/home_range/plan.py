"""All that is fixed before a season begins. It is stored, so a better generator changes no old season."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from games.chance import Chance
from games.contract import Json
from games.home_range import generator
from games.home_range.generator import Terrain
from games.home_range.landscape import Culvert, Habitat, Landscape
from games.home_range.predators import Predator, Species
from games.home_range.settings import Event, Settings


@dataclass(frozen=True)
class Plan:
    settings: Settings
    seed: str
    play_seed: str
    deck: tuple[Habitat, ...]
    event_calls: dict[Event, int]
    terrain: Terrain | None
    """None in Build mode."""
    predators: tuple[Predator, ...]
    generator_version: int
    newer: tuple[str, ...] = ()
    """The settings that did not exist when it was stored. Its snapshots and records stay without them."""

    @property
    def stored_settings(self) -> Json:
        return {key: value for key, value in self.settings.to_json().items() if key not in self.newer}

    def varied(self, settings: Settings, play_seed: str) -> "Plan":
        """Another world on the same terrain."""
        plan = make_plan(settings, self.seed, play_seed, self.terrain)
        return replace(plan, generator_version=self.generator_version)

    def with_culverts(self, sites: Sequence[Culvert]) -> "Plan":
        """These are built first."""
        if self.terrain is None:
            return self
        rest = (site for site in self.terrain.culvert_sites if site not in sites)
        return replace(self, terrain=replace(self.terrain, culvert_sites=(*sites, *rest)))

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.play_seed)

    @cached_property
    def landscape(self) -> Landscape | None:
        return self.terrain.landscape(self.settings) if self.terrain else None


def make_plan(settings: Settings, seed: str, play_seed: str, terrain: Terrain | None = None) -> Plan:
    """On a terrain that has been stored, or else on the one that the seed gives today."""
    chance = Chance(play_seed)
    terrain = None if settings.building else terrain or generator.generate(seed)
    return Plan(
        settings=settings,
        seed=seed,
        play_seed=play_seed,
        deck=tuple(chance.shuffled(list(Habitat) * (settings.calls // len(Habitat)), "deck")),
        event_calls={
            event: 2 + chance.below(settings.calls - 2, "event", event) for event in settings.events
        },
        terrain=terrain,
        predators=_predators(settings, terrain, chance) if terrain else (),
        generator_version=generator.VERSION,
    )


def _predators(settings: Settings, terrain: Terrain, chance: Chance) -> tuple[Predator, ...]:
    """Badgers take the odd dens and foxes the even ones, so none shares a den or moves another's."""
    dens = chance.ranked(terrain.hunting_grounds, "den")
    return tuple(
        Predator(kind, number, dens[(2 * (number - 1) + first) % len(dens)])
        for first, kind, count in ((0, Species.BADGER, settings.badgers), (1, Species.FOX, settings.foxes))
        for number in range(1, count + 1)
    )


def seed_of_leg(play_seed: str, leg: int) -> str:
    """A fresh deck for each half or generation after the first."""
    return play_seed if leg == 1 else f"{play_seed}/{leg}"
