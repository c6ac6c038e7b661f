"""A live season turns self-paced halfway. Each turtle goes on from where it is, in a match of its own."""

from collections import defaultdict
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import company, legs_played, log, policies, rounds, sequence
from classrooms.live.dealing import deal
from classrooms.live.log import Kind, Ledger
from classrooms.live.rulebooks import rules_of
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing
from classrooms.models import Move, Player, Season, Seat
from games.contract import GameWithTraits, Phase, Role

MOST_IN_PLAY = 80
"""Turtles in one world's game, once it has had a call. Each gets a copy of all the others."""


def switch(write: Writing, stage: Stage, closes_at: datetime | None) -> None:
    """`stage` is from before this write changed anything."""
    season = write.season
    if season.table_size:
        _leave_tables(write, stage, closes_at)
        return
    if any(one.match.phase == Phase.PLAY and len(one.seats) > MOST_IN_PLAY for one in stage.together):
        text = _(
            "A game with more than %(count)d turtles can't be split halfway. Finish it, or end it early."
        )
        raise Refused(text % {"count": MOST_IN_PLAY})
    empty_handed = [
        player
        for player in stage.players.values()
        if not (player.keeper_id or player.is_teacher or legs_played.tries(stage, player))
        and all(stage.matches[seat.match_id].match.is_over for seat in stage.seats_of(player))
    ]
    if not (season.started_at or season.ended_at) and (legs := sequence.of(season)):
        legs.begin(write)
    season.pace, season.closes_at, season.ended_at, season.paused = Season.Pace.OWN, closes_at, None, False
    chose = log.seats_that_chose(season.pk)
    for shared in write.shared_ledgers():
        _split(write, shared, chose)
    for player in empty_handed:
        policies.ALONE.seat(write, player, stage.seats_of(player)[-1].name)


def _leave_tables(write: Writing, stage: Stage, closes_at: datetime | None) -> None:
    """A table's turns stay in its own record. Whoever has not played to an end goes on in a new match."""
    season = write.season
    for player in stage.players.values():
        tries = (stage.matches[seat.match_id].match for seat in legs_played.tries(stage, player))
        if not (player.keeper_id or any(match.is_over for match in tries)):
            _go_on_from_table(write, stage, player)
            season.started_at = season.started_at or timezone.now()
    for table in write.shared_ledgers():
        if table.match.phase == Phase.LOBBY:
            table.discard()
        else:
            table.enter(Kind.STOP)
            table.match.deadline = None
    season.pace, season.closes_at, season.ended_at, season.paused = Season.Pace.OWN, closes_at, None, False
    season.table_size, season.more_tries = 0, False


def _go_on_from_table(write: Writing, stage: Stage, player: Player) -> None:
    """Stand-ins take the places of the others at their table."""
    seat = max(stage.seats_of(player), key=lambda one: one.number)
    playing = stage.matches[seat.match_id]
    if playing.match.solo:
        return
    game, traits = rules_of(write.season, playing.match), {}
    if isinstance(game, GameWithTraits) and not playing.match.is_over:
        sitting = (number for number, one in playing.seats.items() if not one.moved_on)
        traits = {number: game.traits(playing.state, number) for number in sitting}
    own, role = write.new_ledger(solo=True), Role.TEACHER if player.is_teacher else Role.STUDENT
    number = deal(write, own, role, player, seat.name, traits.pop(seat.number, None)).number
    company.bring(own, number, list(traits.values()) or [None] * company.wanted(write.season, own))
    if player.removed:
        own.enter(Kind.LEAVE, seat=number)


def _split(write: Writing, shared: Ledger, chose: frozenset[int]) -> None:
    everyone = list(shared.match.seats.select_related("player"))
    held = defaultdict(list)
    for seat in everyone:
        # The turtle of a student who has been deleted stays in the figures.
        if seat.player or (seat.number in chose and shared.match.phase == Phase.PLAY):
            held[seat.player_id or -seat.pk].append(seat)
    for seats in held.values():
        numbers = [seat.number for seat in seats]
        own = write.new_ledger(solo=True, world=shared.match.world, rules_version=shared.match.rules_version)
        Seat.objects.filter(match=shared.match, number__in=numbers).update(match=own.match, missed=0)
        Move.objects.filter(match=shared.match, seat__in=numbers).update(match=own.match)
        if shared.match.phase == Phase.PLAY and chose.intersection(numbers):
            _carry_on(write, own, shared, [seat for seat in everyone if seat not in seats])
        else:
            _begin_again(write, own, shared, seats[0], everyone)
        write.season.started_at = write.season.started_at or timezone.now()
        if seats[0].player is None:
            rounds.stop(write, own)
        elif own.match.is_running and not seats[0].player.removed:
            rounds.go_on_alone(write, own, numbers)
    shared.discard()


def _carry_on(write: Writing, own: Ledger, shared: Ledger, others: list[Seat]) -> None:
    """Classmates stay in its record, as they explain whom the predators took."""
    own.take_over(shared)
    company.take_over(own, [seat.number for seat in others])
    stay = company.wanted(write.season, own)
    for seat in others:
        if not (stay and seat.role == Role.STUDENT):
            own.enter(Kind.LEAVE, seat=seat.number)


def _begin_again(write: Writing, own: Ledger, shared: Ledger, seat: Seat, everyone: list[Seat]) -> None:
    """Before the first call, or for someone who has made no choice: the same turtle, from the start."""
    joined = {entry.data["seat"]: entry.data for entry in shared.log if entry.kind == Kind.JOIN}
    role = Role.TEACHER if seat.role == Role.TEACHER else Role.STUDENT
    own.match.seats.exclude(pk=seat.pk).delete()
    own.match.seats.update(role=role, joined_round=0)
    own.enter(Kind.JOIN, **{**joined[seat.number], "role": role.value})
    for entry in shared.log:
        if entry.kind == Kind.ACT and entry.data["seat"] == seat.number:
            own.enter(Kind.ACT, **entry.data)
    wanted, is_first = company.wanted(write.season, own), shared.match.world.leg == 1
    if is_first:
        company.fill(write.season, own, seat.number)
    else:
        others = [one for one in everyone if one != seat and one.role == Role.STUDENT]
        company.bring(own, seat.number, [joined[one.number].get("traits") for one in others[:wanted]])
    if seat.player and seat.player.removed:
        own.enter(Kind.LEAVE, seat=seat.number)
    if is_first or shared.match.is_running:
        own.enter(Kind.START)
