"""Whose work an answer is, and whose work counts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from classrooms.common.grouping import by_key
from classrooms.common.refusals import Refused
from classrooms.live import sql
from classrooms.live.writing import in_turn
from classrooms.models import Player, Season
from classrooms.models.coursework import Answer, Mark
from classrooms.models.rescue import FieldTest
from classrooms.roster import devices, disputes, tries


def writer_of(player: Player) -> str:
    """What a page quotes."""
    return str(player.pk)


def quoted_by(player: Player, quoted: str | None) -> Player:
    """A tab may still be saving when the keyboard has gone to a partner, or the device to a classmate."""
    if quoted is not None and quoted != writer_of(player):
        partner = next((one for one in devices.held_with(player) if writer_of(one) == quoted), None)
        if partner is None:
            raise Refused(_("Someone else is playing on this device now. Reload this page."))
        player = partner
    player.check_not_removed()
    return player


def in_class(season: Season | int) -> QuerySet[Player]:
    """Those whose work the teacher reads."""
    return Player.objects.filter(season=season, removed=False, is_teacher=False)


def have_tested(season: Season) -> QuerySet[Player]:
    """A field test is work in a lesson, though it is neither an answer nor a move."""
    keepers = FieldTest.objects.filter(player__season=season).values("player")
    return Player.objects.filter(Q(pk__in=keepers) | Q(keeper__in=keepers))


def repeats(season: Season, answered: Collection[int]) -> frozenset[int]:
    """Of these players' ids, those whose student has an earlier try among them."""
    each = in_class(season).order_by().values("student").annotate(tries=Count("pk"))
    twice = in_class(season).filter(student__in=each.filter(tries__gt=1).values("student"))
    return tries.repeats(one for one in twice if one.pk in answered)


@contextmanager
def holding_work(player: int) -> Iterator[None]:
    """Their tabs and their markers take turns, and hold up nobody else in the season."""
    with in_turn(), transaction.atomic():
        lock = "FOR NO KEY UPDATE" * connection.features.has_select_for_no_key_update
        if not sql.run(f"SELECT 1 FROM classrooms_player WHERE id = %s {lock}", player):
            raise Refused(_("That student is no longer in this season."))
        yield


def counted(seasons: Sequence[Season]) -> dict[int, dict[int, int]]:
    """By season and student, the one player whose answers and marks count: the first try that has any.

    A student whose name is in dispute has none.
    """
    players = Player.objects.filter(season__in=seasons, removed=False, student__isnull=False).annotate(
        has_work=Exists(Answer.objects.filter(player=OuterRef("pk")).exclude(value={}))
        | Exists(Mark.objects.filter(player=OuterRef("pk"), points__isnull=False))
    )
    by_season = by_key((one.season_id, one) for one in players)
    with_work = {player.pk for player in players if player.has_work}
    withheld = disputes.withheld(players)
    return {
        season.pk: {
            student: next((one for one in own if one.pk in with_work), own[0]).pk
            for student, own in tries.of_each(by_season.get(season.pk, ())).items()
            if student not in withheld[season.pk]
        }
        for season in seasons
    }
