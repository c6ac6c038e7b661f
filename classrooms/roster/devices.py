"""What each browser has held: how many players it may start, where it held several, and signing it off."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classrooms.common.grouping import by_key
from classrooms.common.refusals import Refused
from classrooms.live import people, presence, sql
from classrooms.live.writing import writing
from classrooms.models import Device, Player
from classrooms.roster import tries

PLAYERS_PER_BROWSER = 5
"""In one season, and as many again each time that the teacher lets in more."""
_holds = sql.prepared(
    lambda season, browser: Device.objects.filter(player__season=season, browser=browser).select_related(
        "player__student"
    )
)
_holds_by_code = sql.prepared(
    lambda code, browser: Device.objects.filter(player__season__code=code, browser=browser).select_related(
        "player"
    )
)
_held_in_class = sql.prepared(
    lambda classroom, browser: Player.objects.filter(student__classroom=classroom, browser=browser)
)


@dataclass(frozen=True)
class Use:
    """One browser in one season."""

    holds: list[tuple[Device, Player]]

    @property
    def pk(self) -> int:
        """Stands for the browser in an address."""
        return self.holds[0][0].pk

    @property
    def players(self) -> list[Player]:
        return [player for _device, player in self.holds]

    @property
    def is_shared(self) -> bool:
        """By several turtles. Partners have one."""
        return len({player.team_id for player in self.players if not player.is_teacher}) > 1

    @property
    def made(self) -> list[Player]:
        """Not those who have gone on to another device, which took a key or the teacher's word."""
        return [
            player
            for device, player in self.holds
            if device.started and player.browser in ("", device.browser)
        ]

    @property
    def all_removed(self) -> bool:
        return all(player.removed for player in self.made)

    @property
    def is_full(self) -> bool:
        return (
            sum(device.started and not device.excused for device, _player in self.holds)
            >= PLAYERS_PER_BROWSER
        )

    @property
    def is_barred(self) -> bool:
        """Or a removed student would be back at once under another name."""
        return any(
            player.removed and player.browser == device.browser and not device.excused
            for device, player in self.holds
        )

    @property
    def needs_leave(self) -> bool:
        return self.is_full or self.is_barred


def uses(devices: Iterable[Device], players: Mapping[int, Player]) -> dict[str, Use]:
    """By browser."""
    holds = by_key((device.browser, (device, players[device.player_id])) for device in devices)
    return {browser: Use(held) for browser, held in holds.items()}


def uses_in(season_id: int) -> dict[str, Use]:
    held = Device.objects.filter(player__season=season_id).select_related("player__student")
    return uses(held, {device.player_id: device.player for device in held})


def use_of(season_id: int, browser: str) -> Use:
    return Use([(device, device.player) for device in _holds(season_id, browser)])


def sharing(all_uses: Iterable[Use]) -> dict[int, list[Player]]:
    """For each player, by id, the others who have been on a device of theirs."""
    others: dict[int, dict[int, Player]] = defaultdict(dict)
    for use in all_uses:
        if use.is_shared:
            for player in use.players:
                others[player.pk] |= {other.pk: other for other in use.players if other != player}
    return {pk: list(found.values()) for pk, found in others.items()}


def check_may_start(use: Use) -> None:
    if use.is_barred:
        raise Refused(
            _("Your teacher removed this device's turtle. Ask them to undo that, or to let you in.")
        )
    if use.is_full:
        text = _("This device has started %(count)d turtles in this season. Ask your teacher to let in more.")
        raise Refused(text % {"count": len([one for one, _player in use.holds if one.started])})


def held_with(player: Player) -> QuerySet[Player]:
    """All whom their device holds in their season: they, and any partners."""
    return Player.objects.filter(season=player.season_id, browser=player.browser).exclude(browser="")


def is_shared(player: Player) -> bool:
    """Whether a partner has had their device, which must then show nothing that is theirs alone."""
    return player.devices.filter(browser=player.browser, shared=True).exists()


def sign_off(player: Player) -> None:
    """The device stops being this child, in all of their class's seasons."""
    theirs = Q(pk=player.pk) | Q(student=player.student_id or 0)
    _release(Player.objects.filter(theirs), player.browser)


def sign_off_others(player: Player, browser: str) -> None:
    """A classmate has the device now, and could read the last child's marks by typing an earlier code.

    What they have shared on it stays. So does all of a partner who is with them now, and then the device
    keeps back the keys and marks of both, in every season.

    Call it outside any write, as it takes the lock of one season after another.
    """
    if not player.student:
        return
    held = _held_in_class(player.student.classroom_id, browser)
    together = {one.season_id for one in held if one.student_id == player.student_id}
    here = [one.student_id for one in held if one.season_id == player.season_id]
    if others := [one.pk for one in held if one.season_id not in together and one.student_id not in here]:
        _release(Player.objects.filter(pk__in=others), browser)
    if len(here) > 1:
        unshared = Device.objects.filter(player__in=held, browser=browser, shared=False)
        for season_id in list(unshared.values_list("player__season", flat=True)):
            with writing(season_id):
                unshared.filter(player__season=season_id).update(shared=True)


def let_go_of_idle(players: Iterable[Player], goes_on_as: Player) -> None:
    """While a student is at another device, no round need wait for their closed page that never chose."""
    offline = presence.offline_players(goes_on_as.season_id)
    if goes_on_as.season.self_paced or goes_on_as.pk in offline:
        return
    for player in players:
        if player.browser and player.pk in offline and not tries.have_chosen([player]):
            _release(Player.objects.filter(pk=player.pk), player.browser)


def _release(players: QuerySet[Player], browser: str) -> None:
    for season_id in sorted(set(players.filter(browser=browser).values_list("season", flat=True))):
        with writing(season_id) as write:
            people.go_on_without(write, people.release(write, browser, players))


def moved_to(code: str, browser: str) -> Device | None:
    """The hold that took this browser's last player in that season away from it, if one did."""
    last = next(reversed(_holds_by_code(code, browser)), None)
    if last is None or last.player.browser == browser:
        return None
    return last.player.devices.filter(pk__gt=last.pk).last()


def let_in_more(device: Device) -> None:
    season_id = device.player.season_id
    with writing(season_id):
        Device.objects.filter(player__season=season_id, browser=device.browser).update(excused=True)


def remove_all(device: Device, removed: bool) -> None:
    """Every player that its browser made leaves the season and its figures. Undoing brings them back."""
    season_id = device.player.season_id
    with writing(season_id) as write:
        made = use_of(season_id, device.browser).made
        people.remove(write, made, removed)
        # A turtle stays in the figures while a partner from another device plays on.
        goes_on = Q(keeper__removed=False) if removed else Q(pk=0)
        people.leave_out(
            write, Player.objects.filter(pk__in=[one.pk for one in made]).exclude(goes_on), removed
        )
