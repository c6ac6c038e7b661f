"""The teacher's hand on who plays: lock, rename, remove and undo, extra time, and changes of device."""

from classrooms.live import rounds, tables
from classrooms.live.log import Kind
from classrooms.live.turtle_names import unused_name
from classrooms.live.writing import Writing, writing
from classrooms.models import Claim, Player, Seat


def set_locked(season_id: int, locked: bool) -> None:
    with writing(season_id) as write:
        write.season.locked = locked


def set_extra_time(player: Player, extra_time: bool) -> None:
    with writing(player.season_id):
        Player.objects.filter(pk=player.pk).update(extra_time=extra_time)


def rename_turtle(player: Player) -> None:
    with writing(player.season_id):
        taken = set(Seat.objects.filter(match__season=player.season_id).values_list("name", flat=True))
        player.seats.update(name=unused_name(taken))


def set_removed(player: Player, removed: bool) -> None:
    """The turtle keeps its place and all it has, so an undo loses nothing but the calls between."""
    with writing(player.season_id) as write:
        if not Player.objects.filter(pk=player.pk, removed=not removed).update(removed=removed):
            return
        if write.season.table_size:
            tables.set_removed(write, player, removed)
            return
        for ledger in write.open_ledgers(pk__in=player.seats.values("match")):
            for seat in player.seats.filter(match=ledger.match):
                ledger.enter(Kind.LEAVE if removed else Kind.COME_BACK, seat=seat.number)
            rounds.close_if_ready(write, ledger)


def answer_claim(season_id: int, claim_id: int, approved: bool) -> None:
    with writing(season_id) as write:
        claim = Claim.objects.filter(player__season=season_id, pk=claim_id).first()
        if claim and approved:
            release(write, claim.browser)
            Player.objects.filter(pk=claim.player_id).update(browser=claim.browser)
        elif claim:
            claim.delete()


def release(write: Writing, browser: str) -> None:
    """The browser stops being anyone in this season, so that it can become someone else."""
    Player.objects.filter(season=write.season_id, browser=browser).update(browser="")
    Claim.objects.filter(player__season=write.season_id, browser=browser).delete()
