"""The teacher's hand on who plays: lock, rename, remove and undo, extra time, and changes of device."""

from collections.abc import Collection

from django.utils import timezone

from classrooms.live import policies, rounds, seating
from classrooms.live.turtle_names import unused_name
from classrooms.live.writing import Writing, writing
from classrooms.models import Claim, Device, Player, Seat


def set_locked(season_id: int, locked: bool) -> None:
    with writing(season_id) as write:
        write.season.locked = locked


def set_extra_time(player: Player, extra_time: bool) -> None:
    with writing(player.season_id):
        Player.objects.filter(pk=player.pk).update(extra_time=extra_time)


def rename_turtle(player: Player) -> None:
    with writing(player.season_id):
        taken = set(Seat.objects.filter(match__season=player.season_id).values_list("name", flat=True))
        if latest := player.seats.last():
            player.seats.filter(name=latest.name).update(name=unused_name(taken))


def set_removed(player: Player, removed: bool) -> None:
    """The turtle keeps its place and all it has, so an undo loses nothing but the calls between."""
    with writing(player.season_id) as write:
        remove(write, [player], removed)


def remove(write: Writing, players: Collection[Player], removed: bool) -> None:
    touched = {}
    for player in players:
        if not Player.objects.filter(pk=player.pk, removed=not removed).update(removed=removed):
            continue
        if removed:
            player.devices.filter(browser=player.browser).update(excused=False)
        else:
            seating.check_room(write, 0)
            leave_out(write, [player], False)
        for ledger in policies.of_season(write.season).set_removed(write, player, removed):
            touched[ledger.match.pk] = ledger
    for ledger in touched.values():
        if removed:
            rounds.close_after_undo_time(write, ledger)
        else:
            rounds.end_undo_time(write, ledger)


def set_left_out(player: Player, left_out: bool) -> None:
    with writing(player.season_id) as write:
        leave_out(write, [player], left_out)


def leave_out(write: Writing, players: Collection[Player], left_out: bool) -> None:
    """Of the figures. The record stays as it is."""
    Seat.objects.filter(match__season=write.season_id, player__in=players).update(left_out=left_out)


def hand_over(
    write: Writing,
    player: Player,
    browser: str,
    approved: bool = False,
    by_key: bool = False,
    knows_key: bool = False,
) -> None:
    """This browser plays for them from now on, and the one before no longer does."""
    released = release(write, browser)
    Player.objects.filter(pk=player.pk).update(browser=browser, seen_at=timezone.now())
    player.seats.update(abandoned=False)
    device = player.devices.filter(browser=browser).first() or Device(player=player, browser=browser)
    # A new row, as their order says which hold is the latest.
    Device.objects.filter(pk=device.pk).delete()
    device.pk, device.by_key = None, by_key
    device.approved, device.knows_key = approved or device.approved, knows_key or device.knows_key
    device.save()
    go_on_without(write, released)


def release(write: Writing, browser: str) -> list[int]:
    """The browser stops being anyone in this season, so that it can become someone else.

    Returns the matches that may have been waiting for it, for `go_on_without`.
    """
    seats = Seat.objects.filter(player__season=write.season_id, player__browser=browser)
    matches = list(seats.values_list("match", flat=True))
    seats.update(abandoned=True)
    Player.objects.filter(season=write.season_id, browser=browser).update(browser="")
    Claim.objects.filter(player__season=write.season_id, browser=browser).delete()
    return matches


def go_on_without(write: Writing, match_ids: Collection[int]) -> None:
    for ledger in write.open_ledgers(pk__in=match_ids):
        policies.of(ledger.match).go_on_without(write, ledger)
