"""Which matches close together, when, and what follows: the half of a policy that `rounds` asks."""

from django.utils import timezone

from classrooms.live import sequence, waiting
from classrooms.live.log import Kind, Ledger
from classrooms.live.stage import Playing, Stage
from classrooms.live.writing import Reach, Writing
from classrooms.models import Match, Season
from games.contract import Phase, Status

TURN_SECONDS = 20
"""At a table whose season sets no time. A table always has a timer, or one player could stall it."""
AWAY_SECONDS = 4
"""The turn of someone who is away: just long enough for the table to follow it."""


class InStep:
    is_led = True
    """The teacher's pause, timer and Next call reach it."""

    def closing_with(self, write: Writing, ledger: Ledger) -> list[Ledger]:
        """This match, and those whose rounds open and close with its own."""
        has_company = write.season.sequence and not ledger.match.is_over
        return write.shared_ledgers() if has_company else [ledger]

    def in_step_with(self, stage: Stage, playing: Playing) -> list[Playing]:
        """The same on a stage."""
        is_current = any(playing is other for other in stage.together)
        return stage.together if is_current else [playing]

    def lead(self, stage: Stage) -> Playing | None:
        """A match that has the round which the teacher steers."""
        return next(iter(stage.together), None)

    def closes_by_itself(self, season: Season) -> bool:
        return season.auto_close

    def seconds(self, season: Season, status: Status) -> int:
        return season.place_seconds if status.phase is Phase.PLACE else season.call_seconds

    def seconds_now(self, ledger: Ledger, allowed: int) -> int:
        return allowed

    def has_closed(self, write: Writing, group: list[Ledger]) -> None:
        if group[0].match.is_over and (legs := sequence.of(write.season)) and legs.go_on(write):
            write.widen(Reach.ROOM)

    def is_over(self, write: Writing, ledger: Ledger) -> None:
        if not write.shared_ledgers():
            _end_season(write)


class Alone(InStep):
    is_led = False

    def closing_with(self, write: Writing, ledger: Ledger) -> list[Ledger]:
        return [ledger]

    def closes_by_itself(self, season: Season) -> bool:
        return True

    def seconds(self, season: Season, status: Status) -> int:
        return 0

    def has_closed(self, write: Writing, group: list[Ledger]) -> None:
        [ledger] = group
        if ledger.match.is_running and not ledger.status.actors:
            ledger.enter(Kind.STOP)

    def is_over(self, write: Writing, ledger: Ledger) -> None:
        pass


class AtTables(InStep):
    def closing_with(self, write: Writing, ledger: Ledger) -> list[Ledger]:
        return [ledger]

    def in_step_with(self, stage: Stage, playing: Playing) -> list[Playing]:
        return [playing]

    def lead(self, stage: Stage) -> Playing | None:
        return None

    def closes_by_itself(self, season: Season) -> bool:
        return True

    def seconds(self, season: Season, status: Status) -> int:
        return super().seconds(season, status) or TURN_SECONDS

    def seconds_now(self, ledger: Ledger, allowed: int) -> int:
        if waiting.expected(ledger.match.seats.all(), ledger.status):
            return allowed
        return AWAY_SECONDS if ledger.status.actors else 0

    def is_over(self, write: Writing, ledger: Ledger) -> None:
        others = write.shared_ledgers()
        if not any(other.status.actors for other in others):
            # A table that is deserted, or still waits for a second player, keeps no season open.
            for other in others:
                other.enter(Kind.STOP)
            _end_season(write)


def of(match: Match) -> InStep:
    return Alone() if match.solo else AtTables() if match.table else InStep()


def _end_season(write: Writing) -> None:
    write.season.ended_at = timezone.now()
    write.widen(Reach.ROOM)
