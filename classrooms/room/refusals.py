"""What a page says for each reason that the rules give when they refuse something."""

from django.utils.translation import gettext_lazy as _

from classrooms.room.catalogue import listings
from games.contract import RuleError

SENTENCES = {
    "over": _("The season is over."),
    "out": _("This turtle's season has ended, so it can't move."),
    "not_started": _("The season has not started yet."),
    "unknown_move": _("That is not a move in this game."),
}


def sentence(error: RuleError) -> str:
    for sentences in (SENTENCES, *(listing.refusals for listing in listings().values())):
        if error.reason in sentences:
            return str(sentences[error.reason]) % error.details
    return str(error)
