"""Requests to move a turtle to another device, with all that a teacher should know before answering."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from classrooms.live import people
from classrooms.live.presence import OFFLINE_AFTER
from classrooms.live.writing import writing
from classrooms.models import Claim, Player, Seat


@dataclass(frozen=True)
class Request:
    claim: Claim
    turtle: str
    owner_is_online: bool
    playing_as: list[str]
    """Whom else the asking device holds, in this season or another open one of the class."""
    has_rival: bool
    """Another device asks for the same turtle."""

    @property
    def player(self) -> Player:
        return self.claim.player

    @property
    def is_plain(self) -> bool:
        """Nothing suggests that anyone but the owner asks."""
        return not (self.owner_is_online or self.playing_as or self.has_rival)


def waiting(claims: QuerySet[Claim]) -> list[Request]:
    found = list(claims.select_related("player__student", "player__season"))
    if not found:
        return []
    turtles = dict(Seat.objects.filter(player__claims__in=found).values_list("player", "name"))
    relevant = Q(season__ended_at=None) | Q(season__in={claim.player.season_id for claim in found})
    others = Player.objects.filter(relevant, browser__in={claim.browser for claim in found})
    held = defaultdict(list)
    for other in others.select_related("student", "season"):
        held[other.browser, other.season.classroom_id].append(other)
    asked, heard_since = Counter(claim.player_id for claim in found), timezone.now() - OFFLINE_AFTER
    return [
        Request(
            claim,
            turtles.get(claim.player_id, ""),
            bool(claim.player.browser) and claim.player.seen_at >= heard_since,
            _names_but(claim.player, held[claim.browser, claim.player.season.classroom_id]),
            asked[claim.player_id] > 1,
        )
        for claim in found
    ]


def in_season(season_id: int) -> list[Request]:
    return waiting(Claim.objects.filter(player__season=season_id))


def approve_all(season_id: int, claim_ids: Collection[int]) -> None:
    """Of those that the teacher was shown, the ones that are still plain."""
    with writing(season_id) as write:
        for request in in_season(season_id):
            if request.is_plain and request.claim.pk in claim_ids:
                people.hand_over(write, request.player, request.claim.browser, trusted=True)


def _names_but(owner: Player, held: list[Player]) -> list[str]:
    others = (one for one in held if one.season_id == owner.season_id or one.student_id != owner.student_id)
    return list(dict.fromkeys(one.real_name for one in others))
