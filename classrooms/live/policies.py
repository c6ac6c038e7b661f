"""How matches are played: in step, alone or at tables.

A policy says which match seats a player, which matches close together, and when. `rounds` does the closing
and asks here, so the two modules use each other, though only inside their functions.
"""

from collections.abc import Collection

from django.utils import timezone

from classrooms.live import presence, rounds, sequence, tables, waiting
from classrooms.live.dealing import deal, kept_traits, role_on_arrival
from classrooms.live.log import Kind, Ledger
from classrooms.live.stage import Playing, Stage
from classrooms.live.writing import Reach, Writing
from classrooms.models import Match, Player, Season, Seat
from games.contract import Phase, Role, Status


class InStep:
    """The class has one round, in one match for each world. The other policies say where they differ."""

    is_led = True
    """The teacher's pause, timer and Next call reach it."""
    has_turns = False

    def open_lobby(self, season: Season) -> None:
        Ledger.new(season)

    def seat(self, write: Writing, player: Player, name: str) -> None:
        if write.season.started_at and (legs := sequence.of(write.season)):
            legs.seat(write, player, name)
            return
        [ledger] = write.open_ledgers(solo=False)
        deal(write, ledger, role_on_arrival(ledger, player), player, name, kept_traits(write.season, player))

    def start(self, write: Writing) -> None:
        season = write.season
        if not (season.started_at or season.ended_at or season.self_paced) and (legs := sequence.of(season)):
            legs.begin(write)
        lobbies = write.open_ledgers(solo=False, phase=Phase.LOBBY)
        for ledger in lobbies:
            write.season.started_at = write.season.started_at or timezone.now()
            ledger.enter(Kind.START)
        if lobbies:
            rounds.opened(write, lobbies[0])

    def set_removed(self, write: Writing, player: Player, removed: bool) -> list[Ledger]:
        """Returns the matches whose round may now be complete."""
        ledgers = write.open_ledgers(pk__in=player.seats.values("match"))
        for ledger in ledgers:
            for seat in player.seats.filter(match=ledger.match):
                ledger.enter(Kind.LEAVE if removed else Kind.COME_BACK, seat=seat.number)
        if self.is_led and not (removed or ledgers) and (legs := sequence.of(write.season)):
            legs.seat(write, player, "")
        return ledgers

    def closing_with(self, write: Writing, ledger: Ledger) -> list[Ledger]:
        """This match, and those whose rounds open and close with its own."""
        has_company = write.season.sequence and not ledger.match.is_over
        return write.open_ledgers(solo=False) if has_company else [ledger]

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

    def time_is_up(self, write: Writing, ledger: Ledger, seats: list[Seat], chosen: Collection[int]) -> None:
        group = self.closing_with(write, ledger)
        status = waiting.joint([one.status for one in group])
        if waiting.a_person_chose(seats, status, chosen) or not waiting.people_to_act(seats, status):
            rounds.close(write, ledger)
            return
        rounds.restart_timers(write, ledger)
        for one in group:
            one.match.lapsed = True

    def go_on_without(self, write: Writing, ledger: Ledger) -> None:
        """Someone has left their device to another."""
        rounds.close_if_ready(write, ledger)

    def is_back(self, write: Writing, ledger: Ledger, seat: Seat) -> None:
        pass

    def has_closed(self, write: Writing, group: list[Ledger]) -> None:
        if group[0].match.is_over and (legs := sequence.of(write.season)) and legs.go_on(write):
            write.widen(Reach.ROOM)

    def is_over(self, write: Writing, ledger: Ledger) -> None:
        if not write.open_ledgers(solo=False):
            _end_season(write)


class Alone(InStep):
    """On one device, at its own pace."""

    is_led = False

    def open_lobby(self, season: Season) -> None:
        pass

    def seat(self, write: Writing, player: Player, name: str, attempt: int = 1) -> None:
        write.season.started_at = write.season.started_at or timezone.now()
        if legs := sequence.of(write.season):
            legs.seat_alone(write, player, name, None)
            return
        ledger = write.new_ledger(solo=True, attempt=attempt)
        role = Role.TEACHER if player.is_teacher else Role.STUDENT
        deal(write, ledger, role, player, name, kept_traits(write.season, player))
        ledger.enter(Kind.START)
        rounds.opened(write, ledger)

    def closing_with(self, write: Writing, ledger: Ledger) -> list[Ledger]:
        return [ledger]

    def closes_by_itself(self, season: Season) -> bool:
        return True

    def seconds(self, season: Season, status: Status) -> int:
        return 0

    def go_on_without(self, write: Writing, ledger: Ledger) -> None:
        pass

    def has_closed(self, write: Writing, group: list[Ledger]) -> None:
        [ledger] = group
        if ledger.match.is_running and not ledger.status.actors:
            ledger.enter(Kind.STOP)

    def is_over(self, write: Writing, ledger: Ledger) -> None:
        pass


class AtTables(InStep):
    """In turn, each table at its own pace."""

    has_turns = True

    def open_lobby(self, season: Season) -> None:
        if not season.self_paced:
            Ledger.new(season, table=1)

    def seat(self, write: Writing, player: Player, name: str) -> None:
        tables.seat(write, player, name)

    def start(self, write: Writing) -> None:
        tables.start(write)

    def set_removed(self, write: Writing, player: Player, removed: bool) -> list[Ledger]:
        tables.set_removed(write, player, removed)
        return []

    def closing_with(self, write: Writing, ledger: Ledger) -> list[Ledger]:
        return [ledger]

    def in_step_with(self, stage: Stage, playing: Playing) -> list[Playing]:
        return [playing]

    def lead(self, stage: Stage) -> Playing | None:
        return None

    def closes_by_itself(self, season: Season) -> bool:
        return True

    def seconds(self, season: Season, status: Status) -> int:
        return super().seconds(season, status) or rounds.TURN_SECONDS

    def seconds_now(self, ledger: Ledger, allowed: int) -> int:
        if waiting.expected(ledger.match.seats.all(), ledger.status):
            return allowed
        return rounds.AWAY_SECONDS if ledger.status.actors else 0

    def time_is_up(self, write: Writing, ledger: Ledger, seats: list[Seat], chosen: Collection[int]) -> None:
        if waiting.someone_is_at_the_table(seats, presence.offline_players(write.season_id)):
            rounds.close(write, ledger)
        else:
            # It sleeps, and so can expire, until `presence` sees someone come back.
            ledger.match.deadline = None

    def go_on_without(self, write: Writing, ledger: Ledger) -> None:
        if not waiting.expected(ledger.match.seats.all(), ledger.status):
            rounds.restart_timers(write, ledger)

    def is_back(self, write: Writing, ledger: Ledger, seat: Seat) -> None:
        if seat.number in ledger.status.actors or not ledger.match.deadline:
            rounds.restart_timers(write, ledger)

    def is_over(self, write: Writing, ledger: Ledger) -> None:
        others = write.open_ledgers(solo=False)
        if not any(other.status.actors for other in others):
            # A table that is deserted, or still waits for a second player, keeps no season open.
            for other in others:
                other.enter(Kind.STOP)
            _end_season(write)


IN_STEP, ALONE, AT_TABLES = InStep(), Alone(), AtTables()


def of(match: Match) -> InStep:
    return ALONE if match.solo else AT_TABLES if match.table else IN_STEP


def of_season(season: Season) -> InStep:
    """For whoever comes now. Once a live season is over, an absentee plays it alone."""
    if season.table_size:
        return AT_TABLES
    return ALONE if season.self_paced or season.ended_at else IN_STEP


def _end_season(write: Writing) -> None:
    write.season.ended_at = timezone.now()
    write.widen(Reach.ROOM)
