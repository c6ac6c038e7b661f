"""How one turtle's season went, whether it counts, and the words for it.

This is the one rule for who counts. Every screen, chart and file reads it here:

- `group` says which turtles may be added up.
- `counted` is how much of a turtle's season they are added up with.
- `judged` says whether it is in a share of survivors.

Who hatched from whom is a ruling, like the record, and stands whoever counts.
"""

from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext as _

from classrooms.common.text import Text
from classrooms.home_range.screens.words import ENDS
from classrooms.home_range.sequences import kinds
from classrooms.live import log
from classrooms.live.stage import Playing, Stage
from classrooms.models import Season, Seat, World
from classrooms.roster import tries
from games.contract import Phase, Role
from games.home_range import record
from games.home_range.histories import History, Reader
from games.home_range.settings import Event
from games.home_range.state import State
from games.home_range.story import Gap, Loss, Story
from games.home_range.turtle import End


class Group(StrEnum):
    """Turtles whose figures may be added up."""

    CLASS = "class"
    CAUGHT_UP = "caught_up"
    """Alone, after a live season. A lone turtle is always the boldest in a predator's reach."""
    COMPUTERS = "computers"
    UNCOUNTED = "uncounted"
    """Latecomers, hatchlings, the teacher, further tries, those who did not play and those taken out."""


@dataclass(frozen=True)
class Outcome:
    seat: Seat
    history: History | None
    """As it was ruled. None if the turtle never settled."""
    self_paced: bool
    chose: bool = True
    cut_off: bool = False
    """The class stopped before this half or generation had a call, so nobody failed to choose."""
    ahead: bool = False
    """It is alive, and its season has yet to say anything of it. Until then it counts."""
    repeat: bool = False
    """Its student has joined twice, and this is not the try that counts."""
    team: str = ""
    """The real names of all who played it, where the caller has read them."""

    @classmethod
    def of(
        cls,
        season: Season,
        world: World,
        seat: Seat,
        history: History | None,
        chose: bool,
        repeats: frozenset[int],
        team: str = "",
    ) -> "Outcome":
        match = seat.match
        cut_off = world.leg > 1 and match.is_over and not (match.solo or match.round)
        hatched = cut_off and kinds.is_generations(season)
        return cls(
            seat,
            history,
            season.self_paced,
            chose,
            cut_off,
            ahead=hatched,
            repeat=seat.player_id in repeats,
            team=team,
        )

    @cached_property
    def story(self) -> Story | None:
        return Story(self.history, self.chose) if self.history else None

    @property
    def counted(self) -> History | None:
        """What figures may use of its history."""
        return self.story.counted if self.story else None

    @property
    def role(self) -> Role:
        return self.history.role if self.history else Role(self.seat.role)

    @property
    def scored(self) -> bool:
        return self.role.scored and self.seat.match.attempt == 1

    @property
    def gap(self) -> Gap | None:
        if self.story:
            return self.story.gap
        if self._is_removed:
            return Gap.REMOVED
        return None if self.chose or self.cut_off or self.role is Role.COMPUTER else Gap.DID_NOT_PLAY

    @property
    def left_out(self) -> bool:
        """By the teacher's word, or as a repeat. A removal too late for the record means the same."""
        ruled = self.history.end if self.history else End.LEFT
        return self.seat.left_out or self.repeat or (self._is_removed and ruled is not End.LEFT)

    @property
    def group(self) -> Group:
        takes_part = self.gap is not Gap.DID_NOT_PLAY if self.history else self.ahead and not self.gap
        if self.left_out or not takes_part:
            return Group.UNCOUNTED
        if self.scored:
            return Group.CAUGHT_UP if self.seat.match.solo and not self.self_paced else Group.CLASS
        return Group.COMPUTERS if self.role is Role.COMPUTER else Group.UNCOUNTED

    @property
    def end(self) -> End:
        """As it counts: `left` stands for every turtle that has a gap."""
        if self.counted:
            return self.counted.end
        return End.LEFT if self._is_removed else End.STOPPED

    @property
    def cut_short(self) -> bool:
        """The teacher ended the class's season before its last call."""
        course = self.history and self.history.course
        return bool(course and course.played < course.settings.calls) and not self.seat.match.solo

    @property
    def judged(self) -> bool:
        """In a season that was cut short only deaths have a verdict, so it says nothing of survival."""
        return (self.end is End.SURVIVED or self.end.is_loss) and not self.cut_short

    @property
    def calls_survived(self) -> int:
        return self.counted.calls_survived if self.counted else 0

    @property
    def eggs(self) -> int:
        return self.counted.last.eggs if self.counted else 0

    @property
    def ruled_eggs(self) -> int:
        """Also those laid in calls that don't count. They all hatch."""
        return self.history.last.eggs if self.history else 0

    @property
    def losses(self) -> tuple[Loss, ...]:
        """As they were ruled."""
        return self.story.losses if self.story else ()

    @property
    def lives_lost(self) -> int:
        return sum(loss.lives for loss in self.losses)

    def lives_lost_to(self, cause: End) -> int:
        """In the calls that count."""
        last = self.story.last_chosen if self.story and self.gap else None
        counted = (loss for loss in self.losses if last is None or loss.call <= last)
        return sum(loss.lives for loss in counted if loss.cause is cause)

    @property
    def verdict(self) -> Text:
        if self.gap:
            return _("Did not play") if self.gap is Gap.DID_NOT_PLAY else _("No verdict")
        if self.cut_off:
            return _("Hatched") if self.ahead else _("Not played")
        if self.end is End.STOPPED and self.seat.match.solo:
            return _("Not finished")
        return _("Died") if self.end.is_loss else ENDS[self.end]

    @property
    def cause(self) -> Text:
        """Of its death, or of its having no verdict."""
        call = {"call": self.story.last_chosen if self.story else 0}
        if self.gap is Gap.DID_NOT_PLAY:
            return _("Made no choice")
        if self.gap is Gap.AWAY:
            return (
                _("Lost while away, counts to call %(call)d") % call if call["call"] else _("Lost while away")
            )
        if self.gap is Gap.REMOVED:
            return _("Removed, counts to call %(call)d") % call if call["call"] else _("Removed")
        if self.cut_off:
            return _("Ended before its first call")
        return ENDS[self.end] if self.end.is_loss else ""

    @property
    def fate(self) -> Text:
        """Both in one phrase."""
        if self.gap in (Gap.AWAY, Gap.REMOVED):
            return f"{self.verdict}: {self.cause}"
        return self.cause if self.end.is_loss else self.verdict

    @property
    def why_uncounted(self) -> Text:
        """Of a scored turtle. Blank if it counts."""
        if self.group is not Group.UNCOUNTED:
            return ""
        return _("Out of the figures") if self.left_out else self.fate

    @property
    def events_seen(self) -> tuple[tuple[Event, ...], ...]:
        """By call, from 0. Live, a player watches to the end; alone, only as far as their turtle gets."""
        if self.history is None:
            return ()
        events = self.history.course.events
        return events[: len(self.history.steps) + 1] if self.seat.match.solo else events

    @property
    def student(self) -> str:
        """The real name. Blank for a computer turtle and for a student who has been deleted."""
        return self.team or (self.seat.player.real_name if self.seat.player else "")

    @property
    def _is_removed(self) -> bool:
        return bool(self.seat.player and self.seat.player.removed)


def so_far(stage: Stage, seat: Seat) -> Outcome | None:
    """While a season goes on, for a turtle whose own has ended."""
    playing = stage.matches[seat.match_id]
    end = playing.state.turtles[seat.number].end
    if end is None and not playing.match.is_over:
        return None
    return stage.this_room(
        ("outcome", seat.number, end, seat.player_id in _repeats(stage)),
        lambda: _outcome(stage, playing, seat),
    )


def for_now(stage: Stage, seat: Seat) -> Outcome:
    """For counting heads while a season goes on. It reads no history of a turtle that is still in play."""
    repeat = seat.player_id in _repeats(stage)
    return so_far(stage, seat) or stage.this_room(
        ("ahead", seat.number, repeat),
        lambda: Outcome(_own(stage, seat), None, stage.season.self_paced, ahead=True, repeat=repeat),
    )


def group_on_show(stage: Stage) -> Group:
    """A rehearsal has only computer turtles."""
    seats = (seat for playing in stage.matches.values() for seat in playing.seats.values())
    return Group.CLASS if any(seat.role == Role.STUDENT for seat in seats) else Group.COMPUTERS


def as_it_stands(stage: Stage, seat: Seat) -> Outcome:
    """For a running measure. A turtle that is still in play counts as if the season had stopped here."""
    return so_far(stage, seat) or _outcome(stage, stage.matches[seat.match_id], seat)


def _outcome(stage: Stage, playing: Playing, seat: Seat) -> Outcome:
    history = playing.once("reader", lambda: _reader(playing)).history(seat.number)
    chose = bool(history and history.has_a_choice) or (
        seat.number in stage.once("chose", lambda: log.seats_that_chose(stage.season.pk))
    )
    return Outcome.of(
        stage.season, stage.world_of(playing), _own(stage, seat), history, chose, _repeats(stage)
    )


def _repeats(stage: Stage) -> frozenset[int]:
    return stage.once("repeated teams", lambda: tries.repeated_teams(stage.players.values()))


def _own(stage: Stage, seat: Seat) -> Seat:
    """The stage's is shared, and would fetch its match and its player."""
    seat = copy(seat)
    seat.match, seat.player = stage.matches[seat.match_id].match, stage.players.get(seat.player_id or 0)
    return seat


def _reader(playing: Playing) -> Reader:
    state: State = playing.state
    # The open round's events may have ended a turtle's season already.
    opened = [record.round_record(state, None)] if state.phase is Phase.PLAY else []
    return Reader(record.season_record(state, playing.outcomes() + opened))
