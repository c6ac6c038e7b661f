"""Playing again at the same table. New seats bring new dice, and every race stays in the season."""

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import tables
from classrooms.live.dealing import TRIES
from classrooms.live.tables import Table
from classrooms.live.writing import Writing, writing
from classrooms.models import Match, Player, Season


def players_may_ask(season: Season) -> bool:
    """In a class, only while other tables play on. After that it is for the teacher to say."""
    return (season.classroom_id is None and not season.lesson) or (season.more_tries and not season.ended_at)


def at_own_table(player: Player, after_seat: int) -> None:
    """Quoting the seat that has finished makes a second press, by anyone at the table, harmless."""
    with writing(player.season_id) as write:
        seats = player.team_seats.filter(number=after_seat, moved_on=False, player__removed=False)
        if seat := seats.select_related("match").first():
            if not seat.match.table:
                raise Refused(_("This season is not played at tables."))
            if not seat.match.is_over:
                raise Refused(_("A rematch can begin once your table has finished."))
            if not players_may_ask(write.season):
                raise Refused(_("Only your teacher can start a rematch now."))
            write.season.ended_at = None
            tables.begin(write, [_again(write, seat.match)])


def at_every_table(season_id: int) -> None:
    """Opens a season that is over again. A second press finds it open, and does nothing."""
    with writing(season_id) as write:
        season = write.season
        if not season.table_size:
            raise Refused(_("This season is not played at tables."))
        if season.lesson:
            raise Refused(_("There is nothing more to play in this season."))
        if not season.ended_at:
            return
        finished = season.matches.filter(seats__moved_on=False, seats__player__removed=False).distinct()
        again = [_again(write, match) for match in finished]
        if not again:
            raise Refused(_("Nobody is left to play a rematch."))
        season.ended_at = None
        tables.begin(write, again)
        # Those whose removal was undone while the season was over.
        for player in season.players.filter(removed=False):
            if (last := player.seats.last()) and last.moved_on:
                tables.seat(write, player, last.name)


def _again(write: Writing, old: Match) -> Table:
    if old.attempt >= TRIES:
        raise Refused(_("A table can play %(count)d times. Start a new game.") % {"count": TRIES})
    ledger = write.new_ledger(table=old.table, solo=old.solo, attempt=old.attempt + 1)
    table = Table(ledger.match.pk, old.table)
    for seat in old.seats.filter(tables.SITTING).select_related("player"):
        tables.sit_down(write, table, seat.player, seat.name, tables.keepsake(write, seat))
    old.seats.update(moved_on=True)
    return table
