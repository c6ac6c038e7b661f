"""A proposal, and why one can't be, in words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.text import Text
from classrooms.home_range.screens.words import HABITATS
from games.home_range import landscape
from games.home_range.grid import COLUMNS
from games.home_range.rescue import BadProposal, Brief, Proposal

REFUSALS: dict[str, Text] = {
    "over_budget": _("That makes %(spent)s projects, and the budget is %(budget)s. Take one away first."),
    "rock": _("%(square)s is a rock, which can't be planted."),
    "no_tile": _("There is no tile %(square)s."),
    "not_a_habitat": _("Choose one of the four habitats for %(square)s."),
    "same_habitat": _("%(square)s is that habitat already."),
    "planted_twice": _("%(square)s can be planted only once."),
    "culvert_twice": _("There is a culvert at %(square)s already."),
    "not_across_the_road": _("A culvert joins two tiles that face each other across the road."),
}
UNREADABLE = _("This proposal can't be read. Reload the page.")


def refusal(error: BadProposal) -> str:
    return str(REFUSALS.get(error.reason, UNREADABLE)) % error.details


def projects(proposal: Proposal) -> list[str]:
    dug = [gettext("Culvert %(one)s–%(other)s") % {"one": a, "other": b} for a, b in proposal.culverts]
    planted = [
        gettext("%(habitat)s on %(square)s") % {"habitat": HABITATS[landscape.HABITATS[letter]], "square": at}
        for at, letter in proposal.plantings
    ]
    return [*dug, *planted]


def road(brief: Brief) -> str:
    after = brief.land.road_after_column or 1
    said = gettext("The road runs between columns %(west)s and %(east)s.")
    return said % {"west": COLUMNS[after - 1], "east": COLUMNS[after]}
