"""Giving out seats: to students, latecomers, hatchlings, computer turtles and those who play alone."""

from operator import attrgetter

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import legs_played, policies, rounds, sequence, sql, tables
from classrooms.live.dealing import TRIES, deal
from classrooms.live.log import Kind
from classrooms.live.reading import stage_of
from classrooms.live.rulebooks import rulebook_of
from classrooms.live.stage import Stage
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Player, Seat
from games.contract import Phase, Role

SEASON_SIZE = 500
"""People and computer turtles together. Someone who is removed takes no room."""


def seat_player(write: Writing, player: Player, name: str = "") -> None:
    """At a table, or in the class's match while there is one, and otherwise in a match of their own."""
    check_room(write, 0)
    policies.of_season(write.season).seat(write, player, name)


def latest_seat(stage: Stage, player: Player) -> Seat:
    """The one that they play now. After a change of table it may be in an earlier match."""
    return max(stage.seats_of(player), key=attrgetter("number"))


def add_computers(season_id: int, count: int) -> None:
    with writing(season_id) as write:
        check_room(write, count)
        if write.season.only_at_tables:
            raise Refused(_("A game at tables has no computer turtles."))
        open_to_them = write.open_ledgers(solo=False, phase__in=(Phase.LOBBY, Phase.PLACE))
        if not open_to_them or (
            write.season.started_at and (write.season.sequence or write.season.table_size)
        ):
            raise Refused(_("Computer turtles can join only before the first call of a live season."))
        for _number in range(count):
            if write.season.table_size:
                tables.seat(write, None)
            else:
                deal(write, open_to_them[0], Role.COMPUTER)


def remove_computers(season_id: int) -> None:
    with writing(season_id) as write:
        for ledger in write.open_ledgers(solo=False, phase=Phase.LOBBY):
            computers = ledger.match.seats.filter(role=Role.COMPUTER)
            for seat in computers:
                ledger.enter(Kind.LEAVE, seat=seat.number)
            computers.delete()
        if write.season.table_size and not (write.season.started_at or write.season.ended_at):
            tables.level(write, tables.open_tables(write.season))


def hatch(player: Player, after_seat: int) -> None:
    """A hatchling for someone whose turtle is out. Quoting that turtle's seat makes a repeat harmless."""
    with writing(player.season_id, Reach.MATCH) as write:
        stage = stage_of(write.season_id, write.stamp)
        if seat := current_seat(stage, player, after_seat):
            ledger = write.ledger_of(stage.matches[seat.match_id])
            if ledger.status.phase is not Phase.PLAY or not ledger.game.is_out(ledger.state, seat.number):
                raise Refused(
                    _("A hatchling can start only once your turtle is out, while the class plays on.")
                )
            deal(write, ledger, Role.HATCHLING, stage.keeper_of(player), seat.name)
            write.only_for = seat.player_id


def try_again(player: Player, after_seat: int) -> None:
    with writing(player.season_id, Reach.MATCH) as write:
        stage = stage_of(write.season_id, write.stamp)
        if seat := current_seat(stage, player, after_seat):
            season, match = write.season, stage.matches[seat.match_id].match
            if not (match.solo and match.is_over and season.more_tries) or season.ended_at or season.sequence:
                raise Refused(_("This season allows no further try."))
            if match.attempt >= TRIES:
                raise Refused(_("A season allows at most %(count)d tries.") % {"count": TRIES})
            policies.ALONE.seat(write, stage.keeper_of(player), seat.name, match.attempt + 1)


def go_on_alone(player: Player, after_seat: int) -> None:
    """To the next leg, or out of its lobby. Quoting the seat makes a repeat harmless."""
    with writing(player.season_id, Reach.MATCH) as write:
        stage = stage_of(write.season_id, write.stamp)
        if not (seat := current_seat(stage, player, after_seat)):
            return
        playing = stage.matches[seat.match_id]
        if playing.match.solo and not playing.match.is_over:
            if playing.match.phase == Phase.LOBBY:
                write.ledger_of(playing).enter(Kind.START)
                rounds.opened(write, write.ledger_of(playing))
        elif may_go_on_alone(stage, player):
            seat_in_next_leg(write, stage, player)
            if write.season.overdue and player.team.filter(late=False).update(late=True):
                write.widen(Reach.ROOM)
        else:
            raise Refused(_("There is nothing more to play in this season."))


def seat_in_next_leg(write: Writing, stage: Stage, player: Player) -> None:
    """Alone, in the first that they have left."""
    player = stage.keeper_of(player)
    name, last = latest_seat(stage, player).name, legs_played.last_try(stage, player)
    if last and (legs := sequence.of(write.season)):
        legs.seat_alone(write, player, name, legs_played.left(stage, player)[0], last)
    else:
        policies.ALONE.seat(write, player, name)


def plays_alone(stage: Stage, player: Player) -> bool:
    return stage.season.self_paced or stage.matches[latest_seat(stage, player).match_id].match.solo


def leg_ahead(stage: Stage, player: Player) -> int | None:
    """The one that they are in, or can play next. None once their play is over."""
    playing = stage.matches[latest_seat(stage, player).match_id]
    if not playing.match.is_over:
        return stage.world_of(playing).leg
    return legs_played.left(stage, player)[0] if may_go_on_alone(stage, player) else None


def may_go_on_alone(stage: Stage, player: Player) -> bool:
    season, match = stage.season, stage.matches[latest_seat(stage, player).match_id].match
    if not (match.is_over and plays_alone(stage, player)) or (season.self_paced and season.ended_at):
        return False
    return bool(legs_played.left(stage, player))


def has_legs_left(player: Player) -> bool:
    """`has_more_to_play`, for a page that has no stage. Only a season in several legs needs one."""
    season = player.season
    return bool(season.sequence) and has_more_to_play(stage_of(season.pk, season.stamp), player)


def has_more_to_play(stage: Stage, player: Player) -> bool:
    """In a season of several legs. Until then, looking back could help them in the next."""
    if not stage.season.sequence or player.pk not in stage.players:
        return False
    return leg_ahead(stage, player) is not None


def mark_present(player: Player) -> None:
    with writing(player.season_id, Reach.MATCH) as write:
        for seat in player.team_seats.filter(missed__gt=0):
            ledger = write.ledger(seat.match_id)
            ledger.match.seats.filter(pk=seat.pk).update(missed=0)
            policies.of(ledger.match).is_back(write, ledger, seat)


def reseat_lobby(write: Writing) -> None:
    """After new settings, the lobby moves to a fresh match, whose log replays on the new plan."""
    version = rulebook_of(write.season).rules.rules_version
    for old in list(write.season.matches.filter(phase=Phase.LOBBY)):
        rules = old.rules_version if write.season.started_at else version
        ledger = write.new_ledger(world_id=old.world_id, rules_version=rules)
        joined = {
            data["seat"]: data for data in old.entries.filter(kind=Kind.JOIN).values_list("data", flat=True)
        }
        for seat in old.seats.select_related("player"):
            ledger.enter(Kind.JOIN, **joined[seat.number])
            if seat.player and seat.player.removed:
                ledger.enter(Kind.LEAVE, seat=seat.number)
        old.seats.update(match=ledger.match)
        old.delete()


def current_seat(stage: Stage, player: Player, number: int) -> Seat | None:
    if player.pk not in stage.players or stage.players[player.pk].removed:
        return None
    seat = latest_seat(stage, player)
    return seat if seat.number == number else None


_people = sql.prepared(lambda season: Player.objects.filter(season=season, removed=False).values_list("pk"))
_computers = sql.prepared(
    lambda season: Seat.objects.filter(match__season=season, role=Role.COMPUTER.value).values_list("pk")
)


def check_room(write: Writing, more: int) -> None:
    if len(_people(write.season_id)) + len(_computers(write.season_id)) + more > SEASON_SIZE:
        raise Refused(_("A season has room for %(count)d turtles, and no more.") % {"count": SEASON_SIZE})
