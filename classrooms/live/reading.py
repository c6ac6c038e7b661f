"""Loading a season's stage, once per change and process, and only as much of it as has changed."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from django.db.models import Prefetch

from classrooms.live import log, sql, standing
from classrooms.live.rulebooks import rules_of
from classrooms.live.stage import Memo, Playing, Scene, Stage
from classrooms.models import Claim, Device, Match, Player, Season, Seat, Snapshot, Teacher
from classrooms.models.seasons import with_settings
from games.contract import Json

KEPT_STAGES = 120
FOLLOWED = 4
"""Of matches in one load, and of entries in each. Beyond it, snapshots are quicker."""
_handed_over: deque[tuple[int, Any]] = deque(maxlen=64)


def scene_of(season_id: int) -> Scene:
    """Raises Season.DoesNotExist."""
    while True:
        revision, stamp, moves = standing.in_season(season_id)
        stage = stage_of(season_id, stamp)
        if stage.season.stamp == stamp:
            return Scene(stage, revision, moves)


def stage_of(season_id: int, stamp: int) -> Stage:
    """The stage with this stamp, or a later one. A writer may ask only before it changes anything."""
    kept = _kept(season_id)
    stage = kept[0]
    if not stage or stage.season.stamp != stamp:
        stage = kept[0] = _load(season_id, stage)
    return stage


@lru_cache(KEPT_STAGES)
def _kept(season_id: int) -> list[Stage | None]:
    """A place for the season's latest stage."""
    return [None]


def stage_once(season_id: int) -> Stage:
    """For a reader that must not crowd out the seasons that are being played."""
    return _load(season_id, None)


def stages_once(season_ids: Collection[int]) -> list[Stage]:
    """Several together, oldest first. They may lack teachers, claims and devices, which say who may look."""
    wanted = Season.objects.filter(pk__in=season_ids).order_by("pk")
    seasons = list(
        wanted.prefetch_related(
            Prefetch("players", Player.objects.select_related("student")),
            with_settings(),
            Prefetch("matches", Match.objects.select_related("snapshot")),
            "matches__seats",
        )
    )
    stamps = dict(wanted.values_list("pk", "stamp"))
    outcomes = cache(partial(log.outcomes_by_match, [m for season in seasons for m in season.matches.all()]))
    return [
        _prefetched(season, outcomes) if stamps.get(season.pk) == season.stamp else stage_once(season.pk)
        for season in seasons
    ]


def forget(season_id: int) -> None:
    _kept(season_id)[0] = None


def hand_over(match: Match, state: Any) -> None:
    """A state that was just saved with this match's stamp, so that this process need not read it back."""
    _handed_over.append((match.stamp, state))


def handed_over() -> dict[int, Any]:
    """By their matches' stamps."""
    return dict(_handed_over.copy())


def read_season(season_id: int) -> Season:
    """Raises Season.DoesNotExist."""
    for season in _season(season_id):
        return season
    raise Season.DoesNotExist


_season = sql.prepared(lambda pk: Season.objects.filter(pk=pk))
_devices_from = sql.prepared(
    lambda season, player: Device.objects.filter(player__season=season, player__gte=player).select_related(
        "player__student"
    )
)


def _load(season_id: int, before: Stage | None) -> Stage:
    """Readers take no lock, so a load that a write ran through is done again."""
    while True:
        season = read_season(season_id)
        if (
            before
            and before.season.room_stamp == season.room_stamp
            and before.season.revision <= season.revision
        ):
            stage = replace(before, season=season, matches=_matches(season, before.matches), once=Memo())
            stage = _with_newcomers(stage)
        else:
            players = {player.pk: player for player in season.players.select_related("student")}
            matches = _matches(season, {})
            worlds = {world.pk: world for world in season.worlds.defer("plan")}
            teachers = Teacher.objects.filter(classrooms__seasons=season).values_list("pk", flat=True)
            claims = list(Claim.objects.filter(player__season=season))
            devices = list(Device.objects.filter(player__season=season))
            stage = Stage(
                season, frozenset(teachers), players, claims, matches, Memo(), Memo(), devices, worlds
            )
        if sql.run("SELECT 1 FROM classrooms_season WHERE id = %s AND stamp = %s", season_id, season.stamp):
            return stage


def _with_newcomers(stage: Stage) -> Stage:
    """Those whose arrival changed nothing else in the room."""
    seated = {
        seat.player_id for one in stage.matches.values() for seat in one.seats.values() if seat.player_id
    }
    if not (new := seated - stage.players.keys()):
        return stage
    came = [one for one in _devices_from(stage.season.pk, min(new)) if one.player_id in new]
    players = stage.players | {device.player_id: device.player for device in came}
    # Whoever joins gives up asking for another's turtle.
    claims = [claim for claim in stage.claims if claim.browser not in {device.browser for device in came}]
    return replace(
        stage, players=players, devices=[*stage.devices, *came], claims=claims, these_people=Memo()
    )


def _prefetched(season: Season, outcomes: Callable[[], dict[int, list[Json]]]) -> Stage:
    matches = {}
    for match in season.matches.all():
        game = rules_of(season, match)
        state, seats = game.load(match.snapshot.state), {seat.number: seat for seat in match.seats.all()}
        matches[match.pk] = Playing(
            match, state, game.status(state), seats, Memo(), outcomes_by_match=outcomes
        )
    players = {player.pk: player for player in season.players.all()}
    worlds = {world.pk: world for world in season.worlds.all()}
    return Stage(season, frozenset(), players, [], matches, Memo(), worlds=worlds)


def _matches(season: Season, kept: dict[int, Playing]) -> dict[int, Playing]:
    stamps = dict(sql.run("SELECT id, stamp FROM classrooms_match WHERE season_id = %s", season.pk))
    found = {pk: kept[pk] for pk, stamp in stamps.items() if pk in kept and kept[pk].match.stamp == stamp}
    ids = sql.among(stamps.keys() - found.keys())
    changed = sql.read(Match, f"WHERE id IN {ids}")
    seats: dict[int, dict[int, Seat]] = defaultdict(dict)
    known = [seat for match in changed if match.pk in kept for seat in kept[match.pk].seats.values()]
    for seat in sql.read(Seat, f"WHERE match_id IN {ids} ORDER BY number", known=known):
        seats[seat.match_id][seat.number] = seat
    at_hand = handed_over()
    states = {match.pk: at_hand[match.stamp] for match in changed if match.stamp in at_hand}
    states |= _followed(season, [m for m in changed if m.pk in kept and m.pk not in states], kept)
    if unread := [match.pk for match in changed if match.pk not in states]:
        snapshots = sql.read(Snapshot, f"WHERE match_id IN {sql.among(unread)}")
        games = {match.pk: rules_of(season, match) for match in changed}
        states |= {snapshot.pk: games[snapshot.pk].load(snapshot.state) for snapshot in snapshots}
    for match in changed:
        if match.pk in states:
            state, this_round = states[match.pk], _memo_of_round(match, kept.get(match.pk))
            status = rules_of(season, match).status(state)
            found[match.pk] = Playing(match, state, status, seats[match.pk], this_round)
    return dict(sorted(found.items()))


def _followed(season: Season, matches: list[Match], kept: dict[int, Playing]) -> dict[int, Any]:
    """Their states, from the few entries since. What they leave alone stays the same objects."""
    states = {}
    for match in matches[:FOLLOWED]:
        before = kept[match.pk]
        if 0 <= match.entry_count - before.match.entry_count <= FOLLOWED:
            states[match.pk] = log.follow(
                rules_of(season, match), before.state, match, before.match.entry_count
            )
    return states


def _memo_of_round(match: Match, before: Playing | None) -> Memo:
    if before and (before.match.phase, before.match.round) == (match.phase, match.round):
        return before.this_round
    return Memo()
