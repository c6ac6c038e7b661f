"""Field tests: the only way to a proposal's score. A team has few, and each is spent once."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import F
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classrooms.common.grouping import by_key
from classrooms.common.numbers import rounded
from classrooms.common.refusals import Refused
from classrooms.common.sharing import Shared
from classrooms.home_range.rescue import maps
from classrooms.home_range.rescue.briefs import brief_of, stored_proposal
from classrooms.live.reading import stage_of
from classrooms.live.seating import latest_seat, plays_alone
from classrooms.live.stage import Stage
from classrooms.live.writing import Reach, writing
from classrooms.models import Player
from classrooms.models.rescue import FieldTest
from classrooms.roster import tries
from games.home_range.grid import Square
from games.home_range.rescue import Brief, Proposal, Score

ODDS_PLACES = 6

Made = TypeVar("Made")
_drawn = Shared(1500)


@dataclass(frozen=True)
class Tested:
    stored: FieldTest
    brief: Brief
    best_before: "Tested | None"
    """Their guess was whether it would beat this, or at first the unrescued land."""

    @property
    def number(self) -> int:
        return self.stored.number

    def once(self, name: str, make: Callable[[], Made]) -> Made:
        """It never changes, and each new test of its team shows it again."""
        before = self.best_before and self.best_before.stored.key
        return _drawn((name, self.stored.key, before, self.brief, get_language()), make)

    @cached_property
    def proposal(self) -> Proposal:
        return stored_proposal(self.brief, self.stored.projects)

    @property
    def score(self) -> Score:
        """As it was stored, so no page has to solve it again."""
        return Score(self.stored.score, self.stored.odds)

    @cached_property
    def gains(self) -> dict[Square, int]:
        """Over the unrescued land."""
        return maps.gains(self.score, self.brief.unrescued)

    @property
    def better(self) -> int:
        """How many homes."""
        return sum(gain > 0 for gain in self.gains.values())

    @property
    def worse(self) -> int:
        return len(self.gains) - self.better

    @property
    def to_beat(self) -> Score:
        return self.best_before.score if self.best_before else self.brief.unrescued

    @cached_property
    def changes(self) -> dict[Square, int]:
        """As `gains`, from the score to beat."""
        return maps.gains(self.score, self.to_beat)

    @property
    def changed_homes(self) -> tuple[int, int]:
        """How many got better, and how many worse."""
        better = sum(gain > 0 for gain in self.changes.values())
        return better, len(self.changes) - better

    @property
    def change(self) -> float:
        """From the score to beat, between the figures that a page shows."""
        return rounded(self.stored.score, 1) - rounded(self.to_beat.total, 1)

    @property
    def as_expected(self) -> bool:
        return bool(self.change) and (self.change > 0) == self.stored.expects_better


@dataclass(frozen=True)
class Team:
    keeper: Player
    name: str
    """Its turtle's."""
    members: list[Player]
    tests: list[Tested]
    catches_up: bool
    """It came after the class, as an absentee."""

    @property
    def best(self) -> Tested | None:
        return best_of(self.tests)


def best_of(tests: Sequence[Tested]) -> Tested | None:
    """The one that counts. Of equals, the first."""
    return max(tests, key=lambda one: one.stored.score, default=None)


def tests_of(stage: Stage, player: Player) -> list[Tested]:
    """Their team's, the first first."""
    return _in_turn(brief_of(stage), FieldTest.objects.filter(player=stage.keeper_of(player).pk))


def with_key(key: str) -> Tested | None:
    """In whichever season, as a teacher marks several classes on one page."""
    team = list(
        FieldTest.objects.filter(player__field_tests__key=key).annotate(
            season=F("player__season"), stamp=F("player__season__stamp")
        )
    )
    if not team:
        return None
    brief = brief_of(stage_of(team[0].season, team[0].stamp))
    return next(one for one in _in_turn(brief, team) if one.stored.key == key)


def teams_in(stage: Stage) -> list[Team]:
    """The class's, in the order of their arrival. A test is no change of the stage, so this reads afresh."""
    stored = by_key((one.player_id, one) for one in FieldTest.objects.filter(player__season=stage.season.pk))
    return [
        Team(
            keeper,
            latest_seat(stage, keeper).name,
            [one for one in stage.team_of(keeper) if not one.removed],
            _in_turn(brief_of(stage), stored.get(keeper.pk, ())),
            plays_alone(stage, keeper) and not stage.season.self_paced,
        )
        for keeper in keepers_in(stage)
    ]


def keepers_in(stage: Stage) -> list[Player]:
    """Of the teams that count: not the teacher's, one that was removed, or a student's second try."""
    players = list(stage.players.values())
    again = stage.once("repeated teams", lambda: tries.repeated_teams(players))
    return [one for one in players if not (one.keeper_id or one.removed or one.is_teacher or one.pk in again)]


def spend(player: Player, proposal: Proposal, seen: int, allowed: int, better: bool, reason: str) -> None:
    """`seen` is how many tests their page knew of, so a repeat, or a partner's press, spends no second."""
    if not proposal.spent:
        raise Refused(_("Add a culvert or a planting first."))
    # Solving takes longer than writing, and must hold up no other writer.
    score = proposal.score
    with writing(player.season_id, Reach.MOVES) as write:
        # Their team may have changed since the request began.
        if not (now := Player.objects.filter(pk=player.pk).first()):
            raise Refused(_("That student is no longer in this season."))
        keeper = now.team_id
        earlier = list(FieldTest.objects.filter(player=keeper).defer("odds"))
        same = next((one for one in earlier if one.projects == proposal.projects), None)
        if same and same.number > seen:
            return
        if same:
            raise Refused(_("That was test %(number)d. Change something first.") % {"number": same.number})
        if len(earlier) >= allowed:
            raise Refused(_("You have no field tests left."))
        if len(earlier) != seen:
            raise Refused(_("Your team has just run another test. Look at it first. Yours was not spent."))
        if not earlier:
            # The teacher's list now has them as started.
            write.widen(Reach.MATCH)
        FieldTest.objects.create(
            player_id=keeper,
            number=seen + 1,
            key=secrets.token_hex(12),
            projects=proposal.projects,
            expects_better=better,
            reason=reason,
            score=score.total,
            odds={at: rounded(odds, ODDS_PLACES) for at, odds in score.odds.items()},
        )


def _in_turn(brief: Brief, stored: Iterable[FieldTest]) -> list[Tested]:
    tests: list[Tested] = []
    for one in stored:
        tests.append(Tested(one, brief, best_of(tests)))
    return tests
