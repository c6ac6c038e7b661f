"""What a page says for each reason that the rules give when they refuse something."""

from django.utils.translation import gettext_lazy as _

from classrooms.catalogue import listings
from games.contract import RuleError

SENTENCES = {
    "over": _("The season is over."),
    "out": _("This turtle's season has ended, so it can't move."),
    "not_started": _("The season has not started yet."),
    "settle_first": _("Choose a starting tile first."),
    "not_a_tile": _("A turtle can't settle there. Choose a habitat tile."),
    "not_trapped": _("Only a trapped turtle may wait. Yours can still reach the habitat that was called."),
    "out_of_reach": _("Your turtle can't make that move on this call. Choose one of the marked tiles."),
    "unknown_move": _("That is not a move in this game."),
    "temperament_fixed": _("This turtle's temperament can't be changed any more."),
    "bad_draft": _("That home range could not be read. Reload the page to get your last saved one."),
    "too_many_tiles": _("A home range has five tiles of each habitat, and no more."),
    "tiles_left": _("Lay all 20 tiles first. Still to lay: %(count)d."),
    "lonely_tile": _("The tile on %(square)s touches no other tile along a side. Move it next to one."),
    "too_few_players": _("A race needs at least %(count)d players. Wait for someone else to join."),
    "table_full": _("A table seats at most %(limit)d players."),
    "not_your_turn": _("It is another player's turn."),
    "pawn_taken": _("Someone at your table has that pawn. Choose another."),
    "unknown_pawn": _("That is not one of the pawns. Choose one of those shown."),
    "app_dice": _("At this table the app throws the dice."),
    "bad_dice": _("Type both dice, each as a number from 1 to 6."),
}


def sentence(error: RuleError) -> str:
    for sentences in (SENTENCES, *(listing.refusals for listing in listings().values())):
        if error.reason in sentences:
            return str(sentences[error.reason]) % error.details
    return str(error)
