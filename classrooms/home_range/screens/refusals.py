"""A sentence for each `reason` that only this game's rules raise."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "settle_first": _("Choose a starting tile first."),
    "not_a_tile": _("A turtle can't settle there. Choose a habitat tile."),
    "not_trapped": _("Only a trapped turtle may wait. Yours can still reach the habitat that was called."),
    "out_of_reach": _("Your turtle can't make that move on this call. Choose one of the marked tiles."),
    "temperament_fixed": _("This turtle's personality can't be changed any more."),
    "bad_draft": _("That home range could not be read. Reload the page to get your last saved one."),
    "too_many_tiles": _("A home range has five tiles of each habitat, and no more."),
    "tiles_left": _("Lay all 20 tiles first. Still to lay: %(count)d."),
    "lonely_tile": _("The tile on %(square)s touches no other tile along a side. Move it next to one."),
}
