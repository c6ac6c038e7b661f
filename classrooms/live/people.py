"""The teacher's hand on who plays: lock, rename, remove and undo, extra time, and changes of device."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone

from classrooms.live import policies, rounds, seating, sql, teams
from classrooms.live.turtle_names import unused_name
from classrooms.live.writing import Writing, writing
from classrooms.models import Claim, Device, Player, Seat
from games.contract import Phase

_claims = sql.prepared(
    lambda season, browser: Claim.objects.filter(player__season=season, browser=browser).values_list("pk")
)


@sql.prepared
def held_by(season_id: int, browser: str) -> QuerySet[Player]:
    """Whoever has the keyboard comes first."""
    return (
        Player.objects.filter(season=season_id, browser=browser)
        .select_related("student")
        .order_by("waits", "pk")
    )


def set_locked(season_id: int, locked: bool) -> None:
    with writing(season_id) as write:
        write.season.locked = locked


def set_extra_time(player: Player, extra_time: bool) -> None:
    with writing(player.season_id):
        Player.objects.filter(pk=player.pk).update(extra_time=extra_time)
        teams.settle(player.pk)


def rename_turtle(player: Player) -> None:
    with writing(player.season_id):
        taken = set(Seat.objects.filter(match__season=player.season_id).values_list("name", flat=True))
        if latest := player.team_seats.last():
            player.team_seats.filter(name=latest.name).update(name=unused_name(taken))


def set_removed(player: Player, removed: bool) -> None:
    """The turtle keeps its place and all it has, so an undo loses nothing but the calls between."""
    with writing(player.season_id) as write:
        remove(write, [player], removed)


def remove(write: Writing, players: Collection[Player], removed: bool) -> None:
    """A turtle plays on while any of its team is left."""
    touched = {}
    for player in players:
        if not Player.objects.filter(pk=player.pk, removed=not removed).update(removed=removed):
            continue
        if removed:
            player.devices.filter(browser=player.browser).update(excused=False)
        else:
            seating.check_room(write, 0)
        keeper = teams.settle(player.pk)
        if keeper.team.filter(removed=False).exclude(pk=player.pk).exists():
            continue
        if not removed:
            leave_out(write, [player], False)
        for ledger in policies.of_season(write.season).set_removed(write, keeper, removed):
            touched[ledger.match.pk] = ledger
    for ledger in touched.values():
        if removed:
            rounds.close_after_undo_time(write, ledger)
        else:
            rounds.end_undo_time(write, ledger)


def leave_play(write: Writing, player: Player) -> None:
    """For good, so with no time to undo it. For a player without partners."""
    remove(write, [player], True)
    for ledger in write.open_ledgers(pk__in=player.seats.values("match")):
        if ledger.match.solo:
            rounds.stop(write, ledger)
        elif ledger.match.phase == Phase.LOBBY:
            # New settings would bring a seat without a player back into the lobby.
            player.seats.filter(match=ledger.match).delete()
        elif not ledger.match.table:
            rounds.end_undo_time(write, ledger)


def set_left_out(player: Player, left_out: bool) -> None:
    with writing(player.season_id) as write:
        leave_out(write, [player], left_out)


def leave_out(write: Writing, players: Collection[Player], left_out: bool) -> None:
    """Of the figures. The record stays as it is."""
    Seat.objects.filter(_played_by(players), match__season=write.season_id).update(left_out=left_out)


def hand_over(
    write: Writing,
    player: Player,
    browser: str,
    approved: bool = False,
    by_key: bool = False,
    knows_key: bool = False,
) -> None:
    """This browser plays for them from now on, and the one before no longer does. Partners on it stay."""
    team = Player.objects.get(pk=player.pk).team
    released = release(write, browser, Player.objects.exclude(pk__in=team))
    with_partners = team.filter(browser=browser).exclude(pk=player.pk).update(waits=True)
    Player.objects.filter(pk=player.pk).update(browser=browser, waits=False, seen_at=timezone.now())
    teams.settle(player.pk)
    device = player.devices.filter(browser=browser).first() or Device(player=player, browser=browser)
    # A new row, as their order says which hold is the latest.
    Device.objects.filter(pk=device.pk).delete()
    device.pk, device.by_key, device.shared = None, by_key, bool(with_partners)
    device.approved, device.knows_key = approved or device.approved, knows_key or device.knows_key
    device.save()
    if with_partners:
        Device.objects.filter(player__in=team.filter(browser=browser), browser=browser).update(shared=True)
    go_on_without(write, released)


def release(write: Writing, browser: str, only: QuerySet[Player] | None = None) -> list[int]:
    """The browser stops being anyone in this season, or only these, so that it can become someone else.

    Returns the matches that may have been waiting for it, for `go_on_without`.
    """
    if claims := _claims(write.season_id, browser):
        Claim.objects.filter(pk__in=[pk for (pk,) in claims]).delete()
    ids = [player.pk for player in held_by(write.season_id, browser)]
    if ids and only is not None:
        ids = list(only.filter(pk__in=ids).values_list("pk", flat=True))
    if not ids:
        return []
    Player.objects.filter(pk__in=ids).update(browser="", waits=False)
    return list(teams.settle(ids[0]).seats.values_list("match", flat=True))


def go_on_without(write: Writing, match_ids: Collection[int]) -> None:
    for ledger in write.open_ledgers(pk__in=match_ids):
        policies.of(ledger.match).go_on_without(write, ledger)


def _played_by(players: Collection[Player]) -> Q:
    return Q(player__in=players) | Q(player__partners__in=players)
