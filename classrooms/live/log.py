"""A match's append-only log. Every change to a game's state is an entry, so the log replays to it."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, cast

from classrooms.live import sql
from classrooms.live.rulebooks import rulebook_of, rules_of
from classrooms.models import Entry, Match, Move, Result, Season, Snapshot, World
from classrooms.models.seasons import new_stamp
from games.contract import Choice, Closed, Game, GameWithStandIns, GameWithTraits, Json, Phase, Role, Status


class Kind(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    COME_BACK = "come_back"
    STAND_IN = "stand_in"
    START = "start"
    ACT = "act"
    CLOSE = "close"
    STOP = "stop"


def apply(game: Game[Any], state: Any, kind: Kind, data: Json) -> Closed:
    match kind:
        case Kind.JOIN:
            joined = game.join(state, data["seat"], Role(data["role"]))
            if "traits" in data:
                joined = cast(GameWithTraits[Any], game).with_traits(joined, data["seat"], data["traits"])
            return Closed(joined)
        case Kind.LEAVE:
            return Closed(game.leave(state, data["seat"]))
        case Kind.COME_BACK:
            return Closed(game.come_back(state, data["seat"]))
        case Kind.STAND_IN:
            return Closed(cast(GameWithStandIns[Any], game).stand_in(state, data["seats"]))
        case Kind.START:
            return Closed(game.start(state))
        case Kind.ACT:
            return Closed(game.act(state, data["seat"], Choice(data["move"], data["draft"])))
        case Kind.CLOSE:
            choices = {seat: Choice(move, draft) for seat, move, draft in data["choices"]}
            return game.close(state, choices)
        case Kind.STOP:
            return game.stop(state)


def replay(match: Match) -> tuple[Json, Json | None]:
    """The snapshot that the log leads to, and the record too if the match is over."""
    game = rules_of(match.season, match)
    state, outcomes = game.new(match.world.plan), []
    for entry in match.entries.all():
        closed = apply(game, state, Kind(entry.kind), entry.data)
        state = closed.state
        if closed.outcome:
            outcomes.append(closed.outcome)
    is_over = game.status(state).phase is Phase.OVER
    return game.dump(state), game.record(state, outcomes) if is_over else None


def follow(game: Game[Any], state: Any, match: Match, entry_count: int) -> Any:
    """The match's state, from the one that it had after that many entries."""
    since = "WHERE match_id = %s AND number > %s AND number <= %s ORDER BY number"
    for entry in sql.read(Entry, since, match.pk, entry_count, match.entry_count, defer="outcome"):
        state = apply(game, state, Kind(entry.kind), entry.data).state
    return state


def outcomes_of(match: Match) -> list[Json]:
    """What its closed rounds gave, as far as this copy of the match has got."""
    return outcomes_by_match([match])[match.pk]


def outcomes_by_match(matches: Collection[Match]) -> dict[int, list[Json]]:
    reached = {match.pk: match.entry_count for match in matches}
    found: dict[int, list[Json]] = {pk: [] for pk in reached}
    entries = Entry.objects.filter(match__in=reached, outcome__isnull=False)
    for pk, number, outcome in entries.values_list("match", "number", "outcome"):
        if outcome and number <= reached[pk]:
            found[pk].append(outcome)
    return found


def seats_that_chose(season_id: int) -> frozenset[int]:
    """Those whose player has made any choice at all. What a seat takes along to a table has sequence 0."""
    return chose_by_season([season_id])[season_id]


def chose_by_season(season_ids: Collection[int]) -> dict[int, frozenset[int]]:
    moved = Move.objects.filter(match__season__in=season_ids).values_list("match__season", "seat").distinct()
    acts = Entry.objects.filter(match__season__in=season_ids, kind=Kind.ACT)
    acted = [(pk, act["seat"]) for pk, act in acts.values_list("match__season", "data") if act["sequence"]]
    return {pk: frozenset(seat for of, seat in (*moved, *acted) if of == pk) for pk in season_ids}


class Ledger:
    """A match that is open for writing. Nothing is stored until `save`."""

    def __init__(self, season: Season, match: Match, state: Any) -> None:
        self.game = rules_of(season, match)
        self.match = match
        self.state = state
        self._entries: list[Entry] = []
        self._discarded = False

    @classmethod
    def new(cls, season: Season, world: World | None = None, **details: object) -> "Ledger":
        """Unless told otherwise: in the first world, and under the rules of the season's other matches."""
        version = season.matches.values_list("rules_version", flat=True).first()
        details = {"rules_version": version or rulebook_of(season).rules.rules_version, **details}
        match = Match.objects.create(season=season, world=world or season.first_world, **details)
        game = rules_of(season, match)
        state = game.new(match.world.plan)
        Snapshot.objects.create(match=match, state=game.dump(state))
        return cls(season, match, state)

    @classmethod
    def open(cls, season: Season, match: Match, at_hand: Mapping[int, Any]) -> "Ledger":
        """`at_hand` has states by their matches' stamps."""
        if match.stamp in at_hand:
            return cls(season, match, at_hand[match.stamp])
        return cls(season, match, rules_of(season, match).load(Snapshot.objects.get(match=match).state))

    @property
    def status(self) -> Status:
        return self.game.status(self.state)

    def enter(self, kind: Kind, **data: Any) -> None:
        closed = apply(self.game, self.state, kind, data)
        self.state, match, status = closed.state, self.match, self.game.status(closed.state)
        match.phase, match.round = status.phase.value, status.round
        match.entry_count += 1
        outcome = closed.outcome or None
        self._entries.append(
            Entry(match=match, number=match.entry_count, kind=kind, data=data, outcome=outcome)
        )

    @cached_property
    def log(self) -> list[Entry]:
        """For a match that is about to be discarded: all its entries, saved or not."""
        return [*self.match.entries.all(), *self._entries]

    def take_over(self, other: "Ledger") -> None:
        """A new match goes on from where that one is. With a copy of the log, it replays by itself."""
        self.state, match = other.state, self.match
        self._entries = [
            Entry(match=match, number=one.number, kind=one.kind, data=one.data, outcome=one.outcome)
            for one in other.log
        ]
        match.phase, match.round, match.entry_count = other.match.phase, other.match.round, len(other.log)

    def take_back_stop(self) -> bool:
        """A stop rules on nothing, so it alone may leave the log. False if nobody could go on."""
        *before, last = self.match.entries.all()
        state = self.game.new(self.match.world.plan)
        for entry in before:
            state = apply(self.game, state, Kind(entry.kind), entry.data).state
        status = self.game.status(state)
        if last.kind != Kind.STOP or not (status.actors or status.phase is Phase.LOBBY):
            return False
        last.delete()
        Result.objects.filter(match=self.match).delete()
        Snapshot.objects.filter(match=self.match).update(state=self.game.dump(state))
        self.state, self.match.entry_count = state, len(before)
        self.match.phase, self.match.round = status.phase.value, status.round
        return True

    def replan(self) -> None:
        """Its world has a new plan, before anyone chose anything in it. Its log is entered again."""
        entries = list(self.match.entries.all())
        self.match.entries.all().delete()
        Result.objects.filter(match=self.match).delete()
        self.state, self.match.entry_count = self.game.new(self.match.world.plan), 0
        for entry in entries:
            self.enter(Kind(entry.kind), **entry.data)

    def discard(self) -> None:
        """Deletes a match whose seats have gone to others, or that never began."""
        Match.objects.filter(pk=self.match.pk).delete()
        self._discarded = True

    def save(self) -> None:
        if self._discarded:
            return
        match = self.match
        match.stamp = new_stamp()
        match.save()
        if not self._entries:
            return
        Entry.objects.bulk_create(self._entries)
        self._entries = []
        Snapshot.objects.filter(match=match).update(state=self.game.dump(self.state))
        if match.is_over:
            Result.objects.create(match=match, record=self.game.record(self.state, outcomes_of(match)))
