"""Rescue: a road has cut the land, and a budget of projects may mend it. A score loads NumPy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import fsum
from typing import NamedTuple

from games.contract import Json, RuleError
from games.home_range.generator import Terrain
from games.home_range.grid import SQUARES, Square
from games.home_range.landscape import HABITATS, ROCK, Culvert, Landscape
from games.home_range.plan import Plan
from games.home_range.presets import RESCUE
from games.home_range.settings import Settings

BUDGETS, BUDGET = range(3, 13), 8
FIELD_TESTS = 5
BEYOND_THE_ODDS = ("parasites", "badgers", "foxes", "events", "dashes")
"""These decide who lives, and the solver knows nothing of them."""
KEYS = ("landscape", "budget", "settings", "culverts", "plantings")


class BadProposal(RuleError):
    pass


class Planting(NamedTuple):
    at: Square
    letter: str


class Score(NamedTuple):
    total: float
    """Of one turtle on each tile, how many we expect to live."""
    odds: dict[Square, float]


def solved(land: Landscape, settings: Settings) -> Score:
    from games.home_range.odds import starting_odds

    crossing = settings.crossing_chance, settings.crossing_from
    odds = starting_odds(land, settings.calls, settings.lives, *crossing, settings.searching)
    return Score(fsum(odds.values()), odds)


score_of = lru_cache(maxsize=512)(solved)


@dataclass(frozen=True)
class Brief:
    land: Landscape
    settings: Settings = RESCUE
    budget: int = BUDGET

    def __post_init__(self) -> None:
        if type(self.budget) is not int or self.budget not in BUDGETS:
            wanted = f"a whole number from {BUDGETS[0]} to {BUDGETS[-1]}"
            raise BadProposal("bad_budget", f"budget must be {wanted}, not {self.budget!r}")
        if self.settings.building:
            raise BadProposal("settle_only", "a rescue belongs to settle mode alone")
        if not (self.land.road_after_column or self.land.road_after_row):
            raise BadProposal("no_road", "a rescue needs a landscape with a road")
        for key in BEYOND_THE_ODDS:
            if getattr(self.settings, key):
                text = f"a rescue can't have {key}, which exact odds leave out"
                raise BadProposal("beyond_the_odds", text, key=key)

    @classmethod
    def on(cls, terrain: Terrain, settings: Settings = RESCUE, budget: int = BUDGET) -> "Brief":
        return cls(terrain.landscape(settings), settings, budget)

    @cached_property
    def sites(self) -> tuple[Culvert, ...]:
        """Where there is room for another culvert, in reading order, the west or north end first."""
        return tuple(site for site in self.land.facing if site[1] not in self.land.reach[site[0]])

    @property
    def land_before_the_road(self) -> Landscape:
        return Landscape(self.land.rows)

    @property
    def before_the_road(self) -> Score:
        return score_of(self.land_before_the_road, self.settings)

    @property
    def unrescued(self) -> Score:
        return score_of(self.land, self.settings)

    def to_json(self) -> Json:
        return {"landscape": self.land.to_json(), "budget": self.budget, "settings": self.settings.to_json()}

    @classmethod
    def from_json(cls, data: object) -> "Brief":
        """From a brief or a whole proposal. Raises a RuleError, naming the cause."""
        if not isinstance(data, dict) or "landscape" not in data:
            raise BadProposal("malformed", 'a proposal is an object with "landscape"')
        if unknown := [key for key in data if key not in KEYS]:
            raise BadProposal("malformed", f"a proposal has no key {unknown[0]!r}, only {', '.join(KEYS)}")
        land, settings = Landscape.from_json(data["landscape"]), Settings.from_json(data.get("settings", {}))
        return cls(land, settings, data.get("budget", BUDGET))

    def proposal(
        self, culverts: Iterable[Culvert] = (), plantings: Iterable[tuple[Square, str]] = ()
    ) -> "Proposal":
        """Raises BadProposal for the first broken rule. The same projects, in any order, are equal."""
        dug: set[Culvert] = set()
        for ends in culverts:
            site = self._site(ends)
            if site in dug or site not in self.sites:
                text = f"there is already a culvert between {site[0]} and {site[1]}"
                raise BadProposal("culvert_twice", text, square=site[0])
            dug.add(site)
        planted: dict[Square, str] = {}
        for at, letter in plantings:
            if at in planted:
                raise BadProposal("planted_twice", f"{at} is planted twice", square=at)
            self._check_planting(at, letter)
            planted[at] = letter
        if (spent := len(dug) + len(planted)) > self.budget:
            text = f"{spent} projects are over the budget of {self.budget}"
            raise BadProposal("over_budget", text, spent=spent, budget=self.budget)
        in_order = tuple(Planting(at, planted[at]) for at in SQUARES if at in planted)
        return Proposal(self, tuple(site for site in self.sites if site in dug), in_order)

    def read(self, data: object) -> "Proposal":
        """From an object with "culverts" and "plantings". Raises BadProposal, naming the cause."""
        if not isinstance(data, dict):
            raise BadProposal("malformed", 'projects are an object with "culverts" and "plantings"')
        culverts, plantings = data.get("culverts"), data.get("plantings")
        culverts, plantings = [] if culverts is None else culverts, {} if plantings is None else plantings
        if not (isinstance(culverts, list) and all(isinstance(ends, list) for ends in culverts)):
            raise BadProposal("malformed", '"culverts" must be a list of pairs, such as [["b1", "c1"]]')
        if not isinstance(plantings, dict):
            raise BadProposal("malformed", '"plantings" must be an object, such as {"a2": "B"}')
        return self.proposal(map(tuple, culverts), plantings.items())

    def _site(self, ends: Culvert) -> Culvert:
        for site in self.land.facing:
            if ends in (site, site[::-1]):
                return site
        text = f"the culvert {list(ends)!r} must join two tiles that face each other across the road"
        raise BadProposal("not_across_the_road", text)

    def _check_planting(self, at: Square, letter: object) -> None:
        if self.land.squares.get(at) == ROCK:
            raise BadProposal("rock", f"{at} is a rock, which can't be planted", square=at)
        if not self.land.is_tile(at):
            raise BadProposal("no_tile", f"there is no tile {at!r} to plant", square=at)
        if not (isinstance(letter, str) and letter in HABITATS):
            text = f"the planting on {at} must be one of {', '.join(HABITATS)}, not {letter!r}"
            raise BadProposal("not_a_habitat", text, square=at)
        if self.land.offers(at, HABITATS[letter]):
            raise BadProposal("same_habitat", f"{at} is already {HABITATS[letter].title()}", square=at)


@dataclass(frozen=True)
class Proposal:
    """Made by `Brief.proposal`, which holds it to the rules."""

    brief: Brief
    culverts: tuple[Culvert, ...]
    plantings: tuple[Planting, ...]

    @property
    def spent(self) -> int:
        return len(self.culverts) + len(self.plantings)

    @cached_property
    def land(self) -> Landscape:
        planted = self.brief.land.changed(dict(self.plantings))
        return replace(planted, culverts=(*planted.culverts, *self.culverts))

    @property
    def score(self) -> Score:
        return score_of(self.land, self.brief.settings)

    def carried_out(self, plan: Plan) -> Plan:
        """The rescued world, from the unrescued one. It has the same settings, deck and dice."""
        assert plan.terrain is not None
        return replace(plan, terrain=replace(plan.terrain, rows=self.land.rows, dug=self.culverts))

    @property
    def projects(self) -> Json:
        """What `Brief.read` reads."""
        return {"culverts": [list(ends) for ends in self.culverts], "plantings": dict(self.plantings)}

    def to_json(self) -> Json:
        return {**self.brief.to_json(), **self.projects}

    @classmethod
    def from_json(cls, data: object) -> "Proposal":
        """Raises a RuleError, naming the cause."""
        return Brief.from_json(data).read(data)


def projects_between(unrescued: Plan, rescued: Plan) -> Json:
    """Those that were carried out."""
    before, after = unrescued.landscape, rescued.landscape
    assert before is not None
    assert after is not None
    return {
        "culverts": [list(ends) for ends in after.culverts if ends not in before.culverts],
        "plantings": {at: text for at, text in after.squares.items() if text != before.squares[at]},
    }
