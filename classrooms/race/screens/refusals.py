"""A sentence for each `reason` that only this game's rules raise."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "too_few_players": _("A race needs at least %(count)d players. Wait for someone else to join."),
    "table_full": _("A table seats at most %(limit)d players."),
    "not_your_turn": _("It is another player's turn."),
    "pawn_taken": _("Someone at your table has that pawn. Choose another."),
    "unknown_pawn": _("That is not one of the pawns. Choose one of those shown."),
    "app_dice": _("At this table the app throws the dice."),
    "bad_dice": _("Type both dice, each as a number from 1 to 6."),
}
