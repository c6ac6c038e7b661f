"""Partners who play one turtle. Each is a player, and one of them, the keeper, holds the seats for all.

The keeper is always whoever is most there. So a seat's player is removed, or on no device, only if all of
its team are, and the rest of the live loop need not know of partners. These are all for a caller that writes.
"""

from classrooms.models import Player, Seat
from classrooms.models.rescue import Draft, FieldTest

MOST = 3
"""Players in a team."""


def settle(player_id: int) -> Player:
    """After one of a team has come, gone or been removed. Returns the keeper."""
    team = list(Player.objects.get(pk=player_id).team)
    keeper = _hand_on(team, team)
    for browser in {one.browser for one in team if one.browser}:
        here = [one for one in team if one.browser == browser]
        first = min(here, key=lambda one: (one.removed, one.waits))
        if first.waits:
            give_keyboard(first)
    keeper.seats.update(abandoned=not keeper.browser)
    return keeper


def step_out(player: Player) -> None:
    """Of a team that has others. It keeps the seats, and the player has none until they are given one."""
    team = list(Player.objects.get(pk=player.pk).team)
    keeper = _hand_on(team, [one for one in team if one != player])
    Player.objects.filter(pk=player.pk).update(keeper=None, browser="", waits=False, paired_after=0)
    settle(keeper.pk)


def give_keyboard(player: Player) -> None:
    Player.objects.filter(season=player.season_id, browser=player.browser).update(waits=True)
    Player.objects.filter(pk=player.pk).update(waits=False)


def _hand_on(team: list[Player], heirs: list[Player]) -> Player:
    before = next(one for one in team if one.keeper_id is None)
    heir = min(heirs, key=lambda one: (one.removed, not one.browser, not one.extra_time, one != before))
    if heir != before:
        Seat.objects.filter(player=before).update(player=heir)
        for work in (Draft, FieldTest):
            work.objects.filter(player=before).update(player=heir)
        before.team.update(keeper=heir)
        heir.keeper = None
        heir.save(update_fields=["keeper"])
    return heir
