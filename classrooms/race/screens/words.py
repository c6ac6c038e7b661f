"""The names of the pawns, and what each special square has to tell."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.common.text import Text
from games.race.board import Story
from games.race.state import Pawn

PAWNS = {
    Pawn.BOTTLE_CAP: pgettext_lazy("pawn", "Bottle cap"),
    Pawn.SHELL: pgettext_lazy("pawn", "Shell"),
    Pawn.STONE: pgettext_lazy("pawn", "Stone"),
    Pawn.SEA_GLASS: pgettext_lazy("pawn", "Sea glass"),
    Pawn.DRIFTWOOD: pgettext_lazy("pawn", "Driftwood"),
    Pawn.CORK: pgettext_lazy("pawn", "Cork"),
    Pawn.BUTTON: pgettext_lazy("pawn", "Button"),
    Pawn.RING_PULL: pgettext_lazy("pawn", "Ring pull"),
    Pawn.FEATHER: pgettext_lazy("pawn", "Feather"),
    Pawn.STRAW: pgettext_lazy("pawn", "Straw"),
    Pawn.CLOTHES_PEG: pgettext_lazy("pawn", "Clothes peg"),
    Pawn.TOY_BRICK: pgettext_lazy("pawn", "Toy brick"),
}


class Tale(NamedTuple):
    title: Text
    story: Text
    effect: Text
    icon: str
    """In the sprite `art/race.svg`."""
    scene: str
    """In the folder `art/race/`."""
    fact: Text = ""

    @property
    def picture(self) -> str:
        return f"art/race/{self.scene}.svg"


_ALL_SPECIES = _("All seven species of sea turtle swallow plastic (Wilcox and others, 2018).")
_MISS_TWO = _("Miss 2 turns.")

TALES = {
    Story.TURTLE: Tale(
        _("A turtle"), _("A turtle swims with you."), _("Move the same number again."), "sea-turtle", "turtle"
    ),
    Story.CLEAN_UP: Tale(
        _("Clean-up"), _("You cleared up plastic."), _("Swim on to 12."), "cleanup", "cleanup"
    ),
    Story.LITTER: Tale(
        _("Litter"),
        _("Someone threw plastic in the sea."),
        _("Miss 1 turn."),
        "litter",
        "litter",
        _ALL_SPECIES,
    ),
    Story.NET: Tale(_("Net"), _("You are caught in a net, but get free."), _MISS_TWO, "net", "net"),
    Story.BOTTLE: Tale(
        _("Bottle"), _("A bottle was left on the beach."), _("Go back to 39."), "bottle", "bottle"
    ),
    Story.PLASTIC_SOUP: Tale(
        _("Plastic soup"), _("You are stuck in the plastic soup."), _MISS_TWO, "soup", "soup", _ALL_SPECIES
    ),
    Story.CHOKED: Tale(
        _("Choked"),
        _("Your turtle took plastic for food, choked and died."),
        _("Go back to the start."),
        "choked",
        "choked",
        _(
            "With 14 pieces of plastic in its gut, a sea turtle has a one in two chance of dying of it"
            " (Wilcox and others, 2018)."
        ),
    ),
    Story.BEACH: Tale(
        _("Nesting beach"),
        _("Your turtle has grown up, and lays her eggs on the beach."),
        _("That wins the race."),
        "nest",
        "beach",
    ),
    Story.SHORTCUT: Tale(
        _("Ocean current"),
        _("A nine from the start: a current carries you all the way here."),
        "",
        "sea-turtle",
        "turtle",
    ),
}
