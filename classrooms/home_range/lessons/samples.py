"""Whose turtles a lesson's evidence is made of: the class's, all its assignment's, or computer classes'.

A row holds no call, so it gives away no deck. Other classes are shown only as far as this one has played.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from classrooms.common.charts.spots import Own
from classrooms.common.sharing import Shared
from classrooms.coursework.steps import Scope, Source, Waiting
from classrooms.home_range.lessons import chart_names, mine
from classrooms.home_range.lessons.evidence import Evidence, Sample
from classrooms.home_range.review import rows, tables
from classrooms.home_range.review.lab import trials
from classrooms.home_range.review.lab.recipes import ComputerClasses
from classrooms.home_range.review.rows import Row
from classrooms.home_range.review.tables import ClassTable, digest
from classrooms.home_range.sequences import kinds
from classrooms.live.reading import stage_of
from classrooms.models import Season
from classrooms.models.review import Trial
from games.contract import Json, Phase, Role
from games.home_range.game import load_plan
from games.home_range.plan import Plan
from games.home_range.worlds import CONTROL

_evidence, _wishes = Shared(64), Shared(32)


class Samples(Source):
    has_computer_classes = True

    charts = staticmethod(chart_names.given_by)

    def evidence(self, season: Season, scope: Scope) -> Evidence:
        stage = stage_of(season.pk, season.stamp)
        season, ours = stage.season, tables.on_stage(stage)
        if scope is Scope.ALL:
            return _of_all_classes(season, ours)
        if scope is Scope.COMPUTERS:
            return _of_computers(season, ours)
        return _shared(season, ours.version, ours.still_playing, lambda: Sample(scope, ours.rows, ours.bots))

    def restored(self, season: Season, version: str, read: Callable[[], Json]) -> Evidence:
        return _shared(season, version, 0, lambda: Sample.from_json(read()))

    def own(self, evidence: object, name: str, seats: Collection[int]) -> list[Own]:
        assert isinstance(evidence, Evidence)
        return mine.in_chart(evidence, name, seats)

    def has_other_classes(self, season: Season) -> bool:
        others = season.in_all_classes().exclude(pk=season.pk)
        return others.filter(matches__phase=Phase.OVER, matches__seats__role=Role.STUDENT).exists()

    def ask_computers(self, season: Season, for_teacher: bool) -> None:
        trials.ask([_computers(season)], for_teacher)

    def waiting(self, season: Season) -> Waiting | None:
        trial = _computers(season).trial()
        if trial and not trial.finished:
            progress = trials.underway(str(trial.pk))
            return Waiting(progress.percent if progress else 100)
        return None if trial and not _failed(trial) else Waiting(0, has_stopped=True)


def _shared(season: Season, version: str, still_playing: int, sample: Callable[[], Sample]) -> Evidence:
    key = season.pk, season.play_seed, season.is_for_younger, version, still_playing
    return _evidence(key, lambda: Evidence(season, sample(), version, still_playing))


def _legs_to_show(season: Season, ours: ClassTable) -> int:
    """A class that has ended without a result has nothing left to predict."""
    return ours.legs or (max(leg for leg, _label in ours.settings) if season.ended_at else 0)


def _up_to(legs: int, season: Season, turtles: tuple[Row, ...]) -> Iterator[Row]:
    """In generations, also the young of the last of them."""
    for row in turtles if legs else ():
        if row.leg <= legs:
            yield row
        elif row.leg == legs + 1 and kinds.is_generations(season):
            yield row.as_it_hatched()


def _of_all_classes(season: Season, ours: ClassTable) -> Evidence:
    others = [t for t in tables.of_each(season.in_all_classes().exclude(pk=season.pk)) if not t.bots]
    legs = _legs_to_show(season, ours)

    def alike(other: ClassTable) -> int:
        """A teacher may bring predators between two generations. From there on it is another experiment."""
        same = takewhile(lambda leg: other.rules_in(leg) == ours.rules_in(leg), range(1, legs + 1))
        return max(same, default=0)

    def sample() -> Sample:
        theirs = filter(None, (list(_up_to(alike(other), season, other.rows)) for other in others))
        numbered = (row._replace(class_number=n) for n, own in enumerate(theirs, 2) for row in own)
        return Sample(Scope.ALL, (*(() if ours.bots else ours.rows), *numbered))

    version = digest(Scope.ALL, legs, [one.version for one in (ours, *others) if one.rows])
    return _shared(season, version, sum(one.still_playing for one in (ours, *others)), sample)


@dataclass(frozen=True)
class _Computers(trials.Wish):
    season: Season

    @cached_property
    def recipe_json(self) -> Json:
        legs: dict[int, dict[str, Plan]] = {}
        for world in self.season.worlds.all():
            legs.setdefault(world.leg, {})[world.label or CONTROL] = load_plan(world.plan)
        return ComputerClasses(tuple(legs.values()), kinds.is_generations(self.season)).to_json()

    def trial(self) -> Trial | None:
        """One run serves every class of the assignment. Its long results are read only when they are used."""
        shared = Trial.objects.filter(season__in=self.season.in_all_classes(), key=self.key)
        return shared.defer("recipe", "decks").order_by("pk").first()


def _computers(season: Season) -> _Computers:
    return _wishes((season.pk, season.room_stamp), lambda: _Computers(season))


def _failed(trial: Trial) -> bool:
    return Trial.objects.filter(pk=trial.pk, decks=[]).exists()


def _of_computers(season: Season, ours: ClassTable) -> Evidence:
    trial, legs = _computers(season).trial(), _legs_to_show(season, ours)
    finished = trial if trial and trial.finished else None

    def sample() -> Sample:
        played = tuple(row for line in finished.decks for row in rows.from_json(line)) if finished else ()
        return Sample(Scope.COMPUTERS, tuple(_up_to(legs, season, played)), bots=True)

    version = digest(Scope.COMPUTERS, legs, finished and (finished.key, str(finished.heard_at)))
    return _shared(season, version, 0, sample)
