"""Which finished charts a play will give, before anyone has played it."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from classrooms.common.text import Text
from classrooms.home_range.sequences.kinds import PROVE
from games.contract import Json
from games.home_range import worlds
from games.home_range.settings import Settings

TITLES = {
    "gap": _("The gap between the two worlds"),
    "chance": _("Could the gap be luck?"),
    "gains": _("Which homes the change made better or worse"),
    "boldness": _("How bold was each generation?"),
    "tree": _("The family tree"),
    "survived": _("How many survived"),
    "survival": _("Turtles alive after each call"),
    "temperament": _("Survival by personality"),
    "causes": _("Causes of death"),
    "eggs": _("Eggs laid"),
    "attacks": _("Lives lost to predators"),
    "map": _("The map"),
    "mixing": _("Survival by layout"),
    "odds": _("The odds of each home"),
}


def given_by(settings: Json, sequence: Json) -> Mapping[str, Text]:
    rules = Settings.from_json(settings)
    if "generations" in sequence:
        names = ["boldness", "tree"]
    elif "change" in sequence:
        moves_odds = _for_odds(rules) != _for_odds(worlds.with_change(rules, sequence["change"]))
        moves_odds |= sequence.get("for_step") == PROVE
        names = ["gap", "chance", *["gains"] * (moves_odds and not rules.building)]
    else:
        names = ["survival", "temperament", "causes", "eggs", "attacks", "map"]
        names.append("mixing" if rules.building else "odds")
    return {name: TITLES[name] for name in (*names, "survived")}


def _for_odds(rules: Settings) -> tuple[object, ...]:
    """Exact odds leave out predators, parasites and events."""
    crossing = (rules.culverts, rules.crossing_from, rules.crossing_chance) if rules.road else ()
    return rules.calls, rules.lives, rules.searching, crossing
