"""Requests to move a turtle to another device, with all that a teacher should know before answering."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from classrooms.common import names
from classrooms.common.grouping import by_key
from classrooms.live import people
from classrooms.live.presence import OFFLINE_AFTER
from classrooms.live.writing import Writing, writing
from classrooms.models import Claim, Player, Seat
from classrooms.roster import devices, pairs

CLAIMS_PER_PLAYER = 3


@dataclass(frozen=True)
class Request:
    """One device's. It is for a name, which several players may have."""

    claims: list[tuple[Claim, str]]
    """Each with its turtle's name."""
    owner_is_online: bool
    playing_as: list[str]
    """Whom else the asking device holds, in this season or another open one of the class."""
    has_rival: bool
    """Another device asks for the same turtle."""

    @property
    def claim(self) -> Claim:
        return self.claims[0][0]

    @property
    def player(self) -> Player:
        return self.claim.player

    @property
    def name(self) -> str:
        return names.stem(self.player.real_name)

    @property
    def has_namesakes(self) -> bool:
        return len(self.claims) > 1

    @property
    def is_plain(self) -> bool:
        """Nothing suggests that anyone but the owner asks."""
        return not (self.owner_is_online or self.playing_as or self.has_rival or self.has_namesakes)


def ask(players: list[Player], browser: str, as_partner: bool = False) -> None:
    """For a caller that writes to the season. The child is shown no turtle, so the teacher says which."""
    Claim.objects.filter(player__season__players__in=players, browser=browser).exclude(
        player__in=players
    ).delete()
    for player in players:
        Claim.objects.update_or_create(player=player, browser=browser, defaults={"as_partner": as_partner})
        room = CLAIMS_PER_PLAYER + len(players) - 1
        oldest = list(player.claims.order_by("-pk").values_list("browser", flat=True)[room:])
        # All of a device's, or what is left would pass for a request without namesakes.
        Claim.objects.filter(player__season=player.season_id, browser__in=oldest).delete()


def waiting(claims: QuerySet[Claim]) -> list[Request]:
    found = list(claims.select_related("player__student", "player__season"))
    if not found:
        return []
    turtles = dict(
        Seat.objects.filter(player__in=[one.player.team_id for one in found]).values_list("player", "name")
    )
    relevant = Q(season__ended_at=None) | Q(season__in={claim.player.season_id for claim in found})
    others = Player.objects.filter(relevant, browser__in={claim.browser for claim in found})
    others = others.select_related("student", "season")
    held = by_key(((other.browser, other.season.classroom_id), other) for other in others)
    by_device = by_key(((claim.browser, claim.player.season), claim) for claim in found)
    asked, heard_since = Counter(claim.player_id for claim in found), timezone.now() - OFFLINE_AFTER
    return [
        Request(
            [(claim, turtles.get(claim.player.team_id, "")) for claim in own],
            all(claim.player.browser and claim.player.seen_at >= heard_since for claim in own),
            _names_but([claim.player for claim in own], held.get((browser, season.classroom_id), [])),
            any(asked[claim.player_id] > len(own) for claim in own),
        )
        for (browser, season), own in by_device.items()
    ]


def in_season(season_id: int) -> list[Request]:
    return waiting(Claim.objects.filter(player__season=season_id))


def answer(season_id: int, claim_id: int, approved: bool) -> None:
    with writing(season_id) as write:
        claims = Claim.objects.filter(player__season=season_id)
        claim = claims.filter(pk=claim_id).first()
        if claim and approved:
            _approve(write, claim)
        elif claim:
            claims.filter(browser=claim.browser).delete()
    if claim and approved:
        devices.sign_off_others(claim.player, claim.browser)


def approve_all(season_id: int, claim_ids: Collection[int]) -> None:
    """Of those that the teacher was shown, the ones that are still plain."""
    with writing(season_id) as write:
        plain = [one.claim for one in in_season(season_id) if one.is_plain and one.claim.pk in claim_ids]
        for claim in plain:
            _approve(write, claim)
    for claim in plain:
        devices.sign_off_others(claim.player, claim.browser)


def _approve(write: Writing, claim: Claim) -> None:
    host = write.season.players.filter(browser=claim.browser, waits=False).first()
    if claim.as_partner and host:
        pairs.bring_in(write, Player.objects.get(pk=claim.player_id), host)
    people.hand_over(write, claim.player, claim.browser, approved=True)


def _names_but(owners: list[Player], held: list[Player]) -> list[str]:
    theirs = {owner.student_id for owner in owners}
    others = (one for one in held if one.season_id == owners[0].season_id or one.student_id not in theirs)
    return list(dict.fromkeys(one.real_name for one in others))
