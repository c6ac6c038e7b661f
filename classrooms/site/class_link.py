"""What a class's permanent link lists: today's lesson, all else that is open, and each student's own work."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from classrooms.coursework.kinds import REFLECTION, kind_of
from classrooms.lessons import pacing
from classrooms.live import legs_played, seating
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.models import Classroom, Player, Season, Student
from classrooms.models.coursework import Answer, Mark, Prompt
from classrooms.models.seasons import with_settings
from classrooms.room.screens import catching_up
from classrooms.roster import sequels
from classrooms.site import week

REMEMBERED_FOR = timedelta(days=28)
"""Since anything happened in a season that is over."""


@dataclass
class Offer:
    today: list[Season] = field(default_factory=list)
    still_open: list[Season] = field(default_factory=list)
    earlier: list[Season] = field(default_factory=list)
    """Over, with the newest first."""

    @property
    def seasons(self) -> list[Season]:
        return [*self.today, *self.still_open, *self.earlier]

    @property
    def earlier_lessons(self) -> list[Season]:
        """For an absentee who has neither a key nor a device."""
        return [one for one in self.earlier if one.lesson and _takes_absentees(one)]

    @property
    def only_one(self) -> Season | None:
        """Where nobody can have work in another, so that there is nothing to choose."""
        return self.seasons[0] if len(self.seasons) == 1 and not self.seasons[0].ended_at else None


@dataclass(frozen=True)
class Work:
    """What waits for one student in one season. It holds no answer and no mark."""

    season: Season
    absent: bool = False
    catch_up: bool = False
    play: bool = False
    unwritten: int = 0
    marked: bool = False

    @property
    def is_left(self) -> bool:
        return self.absent or self.catch_up or self.play or bool(self.unwritten) or self.marked


def offer_of(classroom: Classroom) -> Offer:
    """Today is the teacher's. What is planned for a later day waits for it, or for its start."""
    zone = ZoneInfo(classroom.teachers.values_list("time_zone", flat=True).first() or "UTC")
    today, offer = timezone.localdate(timezone=zone), Offer()
    current = Q(ended_at=None) | Q(touched_at__gte=timezone.now() - REMEMBERED_FOR)
    for season in classroom.seasons.filter(current).prefetch_related(with_settings()):
        if season.day and season.day > today and not season.started_at:
            continue
        # A lesson goes on when its play is over.
        is_open = not season.ended_at or bool(season.lesson and season.started_at and not season.self_paced)
        if is_open and today in _days_of(season, zone):
            offer.today.append(season)
        else:
            (offer.earlier if week.state_of(season) == "over" else offer.still_open).append(season)
    return offer


def work_of(student: Student, players: Iterable[Player], offer: Offer) -> list[Work]:
    """`players` are those of theirs that the asker has proved to be. Nothing of another's is read."""
    own = {player.season_id: player for player in players}
    joined = set(student.players.values_list("season", flat=True))
    found = []
    for season in offer.seasons:
        if player := own.get(season.pk):
            found.append(_work_in(season, player))
        elif season.pk not in joined and season.ended_at and _takes_absentees(season):
            # Whoever was added to a roster later was not absent.
            was_expected = not student.on_roster or student.added_at <= season.ended_at
            found.append(Work(season, absent=was_expected and not sequels.deck_in_use(season)))
    return [one for one in found if one.is_left]


def _days_of(season: Season, zone: ZoneInfo) -> set[date | None]:
    played = () if season.self_paced else (season.started_at, season.ended_at)
    days = {timezone.localdate(moment, zone) for moment in played if moment}
    return {*days, season.day or timezone.localdate(season.created_at, zone)}


def _takes_absentees(season: Season) -> bool:
    return bool(season.started_at) and not (season.self_paced or season.only_at_tables or season.locked)


def _work_in(season: Season, player: Player) -> Work:
    stage = stage_of(season.pk, season.stamp)
    if player.removed or player.pk not in stage.players:
        return Work(season)
    marks = list(Mark.objects.filter(player=player))
    closed = {mark.prompt_id for mark in marks if mark.points is not None}
    values = dict(Answer.objects.filter(player=player).values_list("prompt", "value"))
    return Work(
        season,
        catch_up=catching_up.is_offered(stage, player),
        play=seating.plays_alone(stage, player) and _has_first_try_left(stage, player),
        unwritten=sum(
            one.pk not in closed and not _is_whole(one, values.get(one.pk, {}))
            for one in _asked(stage, player)
        ),
        marked=any(mark.returned for mark in marks),
    )


def _has_first_try_left(stage: Stage, player: Player) -> bool:
    match = stage.matches[seating.latest_seat(stage, player).match_id].match
    return match.attempt == 1 and seating.leg_ahead(stage, player) is not None


def _asked(stage: Stage, player: Player) -> list[Prompt]:
    """The questions that they can get to by themselves, without passing remarks."""
    season = stage.season
    if season.lesson:
        alone = seating.plays_alone(stage, player)
        steps = pacing.lesson_of(stage).taught if alone else pacing.reached(stage, player)
        asked = season.prompts.filter(key__in=[step.id for step in steps if step.is_written])
        return [prompt for prompt in asked if prompt.counts or not kind_of(prompt).is_brief]
    if _has_first_try_left(stage, player) or not legs_played.tries(stage, player):
        return []
    return list(season.prompts.filter(kind=REFLECTION.name, asked=True))


def _is_whole(prompt: Prompt, value: dict[str, object]) -> bool:
    kind = kind_of(prompt)
    return all(name in value or kind.is_attachment(name) for name in kind.parts(prompt))
