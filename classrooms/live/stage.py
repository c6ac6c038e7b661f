"""A season as pages read it. It is loaded once per change and process, and shared: never alter it."""

import threading
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Q
from django.utils.translation import get_language

from classrooms.catalogue import GAMES
from classrooms.models import Claim, Match, Move, Player, Season, Seat, Snapshot, Teacher
from games.contract import Status

KEPT_STAGES = 120
Made = TypeVar("Made")


class Memo:
    """Keeps what has been drawn from something that never changes, once for each language."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, make: Callable[[], Made]) -> Made:
        key = (key, get_language())
        if key not in self._kept:
            self._kept[key] = make()
        made: Made = self._kept[key]
        return made


@dataclass(frozen=True)
class Playing:
    """One match on the stage."""

    match: Match
    state: Any
    status: Status
    seats: dict[int, Seat]
    once: Memo = field(default_factory=Memo)


@dataclass(frozen=True)
class Stage:
    season: Season
    teachers: frozenset[int]
    players: dict[int, Player]
    claims: list[Claim]
    matches: dict[int, Playing]
    once: Memo = field(default_factory=Memo)

    @cached_property
    def together(self) -> list[Playing]:
        """The matches that are played in step."""
        return [playing for playing in self.matches.values() if not playing.match.solo]

    @cached_property
    def _seats_by_player(self) -> dict[int | None, list[Seat]]:
        held = defaultdict(list)
        for playing in self.matches.values():
            for seat in playing.seats.values():
                held[seat.player_id].append(seat)
        return held

    @cached_property
    def _players_by_browser(self) -> dict[str, Player]:
        return {player.browser: player for player in self.players.values() if player.browser}

    @cached_property
    def player_ids(self) -> dict[str, int]:
        """By browser."""
        return {browser: player.pk for browser, player in self._players_by_browser.items()}

    def seats_of(self, player: Player) -> list[Seat]:
        """Oldest first, so the last is the one that they play now."""
        return self._seats_by_player.get(player.pk, [])

    def player_with(self, browser: str) -> Player | None:
        return self._players_by_browser.get(browser)


@dataclass(frozen=True)
class Scene:
    """The stage, and the moves that wait for their rounds to close."""

    stage: Stage
    revision: int
    moves: dict[int, Move]
    """By seat."""
    once: Memo = field(default_factory=Memo)

    @cached_property
    def chosen(self) -> frozenset[int]:
        return frozenset(seat for seat, move in self.moves.items() if move.move)


_stages: OrderedDict[int, Stage] = OrderedDict()
_stages_lock = threading.Lock()
_handed_over: deque[tuple[int, Any]] = deque(maxlen=16)


def scene_of(season_id: int) -> Scene:
    """Raises Season.DoesNotExist."""
    revision, stamp = Season.objects.values_list("revision", "stamp").get(pk=season_id)
    stage = stage_of(season_id, stamp)
    rounds = defaultdict(list)
    for playing in stage.matches.values():
        if playing.match.is_running:
            rounds[playing.match.round].append(playing.match.pk)
    open_rounds = Q(
        *(Q(round=round, match__in=matches) for round, matches in rounds.items()), _connector="OR"
    )
    moves = {move.seat: move for move in Move.objects.filter(open_rounds)} if rounds else {}
    return Scene(stage, max(revision, stage.season.revision), moves)


def stage_of(season_id: int, stamp: int) -> Stage:
    """The stage with this stamp, or a later one. A writer may ask only before it changes anything."""
    stage = _stages.get(season_id)
    if stage and stage.season.stamp == stamp:
        return stage
    stage = _load(season_id, stage)
    with _stages_lock:
        _stages[season_id] = stage
        _stages.move_to_end(season_id)
        if len(_stages) > KEPT_STAGES:
            _stages.popitem(last=False)
    return stage


def forget(season_id: int) -> None:
    with _stages_lock:
        _stages.pop(season_id, None)


def hand_over(match: Match, state: Any) -> None:
    """A state that was just saved with this match's stamp, so that this process need not read it back."""
    with _stages_lock:
        _handed_over.append((match.stamp, state))


def _load(season_id: int, before: Stage | None) -> Stage:
    """Readers take no lock, so a load that a write ran through is done again."""
    while True:
        season = Season.objects.select_related("classroom").defer("plan").get(pk=season_id)
        if before and before.season.room_stamp == season.room_stamp:
            kept, teachers, players, claims = before.matches, before.teachers, before.players, before.claims
        else:
            kept = {}
            teachers = frozenset(
                Teacher.objects.filter(classrooms__seasons=season).values_list("pk", flat=True)
            )
            players = {player.pk: player for player in season.players.all()}
            claims = list(Claim.objects.filter(player__season=season))
        stage = Stage(season, teachers, players, claims, _matches(season, kept))
        if Season.objects.filter(pk=season_id, stamp=season.stamp).exists():
            return stage


def _matches(season: Season, kept: dict[int, Playing]) -> dict[int, Playing]:
    game = GAMES[season.game]
    stamps = dict(season.matches.values_list("pk", "stamp"))
    found = {pk: kept[pk] for pk, stamp in stamps.items() if pk in kept and kept[pk].match.stamp == stamp}
    changed = list(Match.objects.filter(pk__in=stamps.keys() - found.keys()))
    seats: dict[int, dict[int, Seat]] = defaultdict(dict)
    for seat in Seat.objects.filter(match__in=changed):
        seats[seat.match_id][seat.number] = seat
    with _stages_lock:
        at_hand = dict(_handed_over)
    states = {match.pk: at_hand[match.stamp] for match in changed if match.stamp in at_hand}
    if unread := [match.pk for match in changed if match.pk not in states]:
        snapshots = Snapshot.objects.filter(match__in=unread).values_list("match", "state")
        states |= {pk: game.load(snapshot) for pk, snapshot in snapshots}
    for match in changed:
        if match.pk in states:
            found[match.pk] = Playing(match, states[match.pk], game.status(states[match.pk]), seats[match.pk])
    return dict(sorted(found.items()))
