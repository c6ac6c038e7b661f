"""A season as pages read it, and what has been drawn from it. It is shared: never alter it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from classrooms.common.grouping import by_key
from classrooms.live import log, standing
from classrooms.live.language import current_language
from classrooms.live.standing import Standing
from classrooms.models import Claim, Device, Match, Player, Season, Seat, World
from games.contract import Json, Status

Made = TypeVar("Made")
_NOTHING = object()


class Memo:
    """Keeps what has been drawn from something that never changes, once for each language."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, make: Callable[[], Made]) -> Made:
        key = (key, current_language())
        made: Made = self._kept.get(key, _NOTHING)
        if made is _NOTHING:
            made = self._kept[key] = make()
        return made


@dataclass(frozen=True)
class Playing:
    """One match on the stage."""

    match: Match
    state: Any
    status: Status
    seats: dict[int, Seat]
    this_round: Memo
    """It outlasts a change within the round, such as a new hatchling, unless the room changes too."""
    once: Memo = field(default_factory=Memo)
    outcomes_by_match: Callable[[], dict[int, list[Json]]] | None = None
    """For matches that were loaded together. The first that needs its outcomes reads them for all."""

    def outcomes(self) -> list[Json]:
        """What its closed rounds gave."""
        read = self.outcomes_by_match
        return read()[self.match.pk] if read else log.outcomes_of(self.match)


@dataclass(frozen=True)
class Stage:
    season: Season
    teachers: frozenset[int]
    players: dict[int, Player]
    claims: list[Claim]
    matches: dict[int, Playing]
    this_room: Memo
    """It lasts until the season's `room_stamp` changes, which a plain arrival leaves alone."""
    once: Memo = field(default_factory=Memo)
    devices: list[Device] = field(default_factory=list)
    worlds: dict[int, World] = field(default_factory=dict)
    these_people: Memo = field(default_factory=Memo)
    """As `this_room`, for what an arrival changes."""

    @cached_property
    def together(self) -> list[Playing]:
        """The matches of the leg that the class has reached in step. None once it goes at its own pace."""
        shared = [one for one in self.matches.values() if not (one.match.solo or self.season.self_paced)]
        leg = max((self.world_of(playing).leg for playing in shared), default=1)
        return [playing for playing in shared if self.world_of(playing).leg == leg]

    def world_of(self, playing: Playing) -> World:
        return self.worlds[playing.match.world_id]

    @cached_property
    def _seats_by_player(self) -> dict[int | None, list[Seat]]:
        return by_key((seat.player_id, seat) for one in self.matches.values() for seat in one.seats.values())

    @cached_property
    def _players_by_browser(self) -> dict[str, Player]:
        return {
            player.browser: player for player in self.players.values() if player.browser and not player.waits
        }

    @cached_property
    def player_ids(self) -> dict[str, int]:
        """By browser: whose seats it plays."""
        return {browser: player.team_id for browser, player in self._players_by_browser.items()}

    @cached_property
    def _teams(self) -> dict[int, list[Player]]:
        return by_key((player.team_id, player) for player in self.players.values())

    def keeper_of(self, player: Player) -> Player:
        """Who holds the seats that they play. Usually themselves."""
        own = self.players.get(player.id, player)
        return self.players.get(own.keeper_id, player) if own.keeper_id else own

    def team_of(self, player: Player) -> list[Player]:
        """With themselves, in the order of their arrival."""
        return self._teams.get(self.keeper_of(player).id, [])

    def seats_of(self, player: Player) -> list[Seat]:
        """Oldest first, so the last is the one that they play now."""
        return self._seats_by_player.get(self.keeper_of(player).id, [])

    def first_in_leg(self, player: Player) -> Seat:
        """The seat that counts in the leg that they have reached, or are catching up on."""
        seats = self.seats_of(player)
        playings = [self.matches[seat.match_id] for seat in seats]
        legs = [(self.world_of(playing).leg, playing.match.solo) for playing in playings]
        return seats[legs.index(legs[-1])]

    def player_with(self, browser: str) -> Player | None:
        return self._players_by_browser.get(browser)


@dataclass(frozen=True)
class Scene:
    """The stage, and the moves that wait for their rounds to close."""

    stage: Stage
    revision: int
    moves: dict[int, Standing]
    """By seat."""
    once: Memo = field(default_factory=Memo)

    @cached_property
    def chosen(self) -> frozenset[int]:
        return standing.chosen(self.moves)
