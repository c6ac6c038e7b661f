"""How far a student has got in a season. The dashboard and the gradebook both read it here."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from classrooms.live import log
from classrooms.live.stage import Stage
from classrooms.models import Player


class Reached(StrEnum):
    """The furthest first."""

    FINISHED = "finished"
    STARTED = "started"
    NOT_STARTED = "not_started"
    REMOVED = "removed"
    NOT_YET = "not_yet"
    """They have not joined homework that is open, or a class that has yet to begin."""
    ABSENT = "absent"


@dataclass(frozen=True)
class Progress:
    reached: Reached
    call: int = 0
    calls: int = 0
    """Both 0 but for someone who has started a game that has calls."""
    late: bool = False
    step: int = 0
    steps: int = 0
    """Both 0 but for someone who has started a lesson alone."""

    @property
    def words(self) -> str:
        if self.call:
            return _("Started (call %(call)d of %(calls)d)") % {"call": self.call, "calls": self.calls}
        if self.step:
            return _("Step %(number)s of %(count)s") % {"number": self.step, "count": self.steps}
        return {
            Reached.FINISHED: _("Finished"),
            Reached.STARTED: _("Started"),
            Reached.NOT_STARTED: _("Not started"),
            Reached.REMOVED: _("Removed"),
            Reached.NOT_YET: _("Not joined yet"),
            Reached.ABSENT: _("Absent"),
        }[self.reached]


def by_matches(stage: Stage, player: Player) -> Progress:
    """For any game: whoever has made a choice has finished once a match of theirs is over."""
    seats, chose = stage.seats_of(player), stage.once("chose", lambda: log.seats_that_chose(stage.season.pk))
    first = seats[0]
    late = (
        player.late
        or first.role == "late"
        or (stage.matches[seats[-1].match_id].match.solo and not stage.season.self_paced)
    )
    played = [stage.matches[seat.match_id].match for seat in seats if seat.number in chose]
    if player.removed:
        return Progress(Reached.REMOVED)
    if not played:
        return Progress(Reached.NOT_STARTED, late=late)
    return Progress(
        Reached.FINISHED if any(match.is_over for match in played) else Reached.STARTED, late=late
    )
