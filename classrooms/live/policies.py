"""How matches are played: in step, alone or at tables.

A policy says which match seats a player, and what their coming and going does. `closing` has its other half.
"""

from collections.abc import Collection

from django.utils import timezone

from classrooms.live import closing, company, presence, rounds, sequence, tables, waiting
from classrooms.live.dealing import deal, kept_traits, role_on_arrival
from classrooms.live.log import Kind, Ledger
from classrooms.live.rulebooks import rulebook_of
from classrooms.live.writing import Writing
from classrooms.models import Match, Player, Season, Seat
from games.contract import Phase, Role


class InStep(closing.InStep):
    """The class has one round, in one match for each world. The other policies say where they differ."""

    has_turns = False

    def open_lobby(self, season: Season) -> None:
        Ledger.new(season)

    def seat(self, write: Writing, player: Player, name: str) -> None:
        if write.season.started_at and (legs := sequence.of(write.season)):
            legs.seat(write, player, name)
            return
        [ledger] = write.shared_ledgers()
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
            if ledger.match.solo and not removed:
                rounds.opened(write, ledger)
        if self.is_led and not (removed or ledgers) and (legs := sequence.of(write.season)):
            legs.seat(write, player, "")
        return ledgers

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


class Alone(closing.Alone, InStep):
    """On one device, at its own pace."""

    def open_lobby(self, season: Season) -> None:
        pass

    def seat(self, write: Writing, player: Player, name: str, attempt: int = 1) -> None:
        write.season.started_at = write.season.started_at or timezone.now()
        if legs := sequence.of(write.season):
            legs.seat_alone(write, player, name, 1, None)
            return
        ledger = write.new_ledger(solo=True, attempt=attempt)
        role = Role.TEACHER if player.is_teacher else Role.STUDENT
        seat = deal(write, ledger, role, player, name, kept_traits(write.season, player))
        company.fill(write.season, ledger, seat.number)
        # A computer that has the first turn would close the predictions before they were asked.
        if not rulebook_of(write.season).has_turns:
            ledger.enter(Kind.START)
            rounds.opened(write, ledger)

    def go_on_without(self, write: Writing, ledger: Ledger) -> None:
        pass


class AtTables(closing.AtTables, InStep):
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


IN_STEP, ALONE, AT_TABLES = InStep(), Alone(), AtTables()


def of(match: Match) -> InStep:
    return ALONE if match.solo else AT_TABLES if match.table else IN_STEP


def of_season(season: Season) -> InStep:
    """For whoever comes now. Once a live season is over, an absentee plays it alone."""
    if season.only_at_tables or (season.table_size and not season.ended_at):
        return AT_TABLES
    return ALONE if season.self_paced or season.ended_at else IN_STEP
