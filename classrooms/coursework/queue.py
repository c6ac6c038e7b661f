"""The marking queue: one question at a time, over all the classes of an assignment that a teacher teaches."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from django.db.models import Case, Count, Exists, OuterRef, QuerySet, When
from django.db.models.functions import Coalesce

from classrooms.common.grouping import by_key
from classrooms.coursework import marks, prompts
from classrooms.coursework.marks import Paper, Returning
from classrooms.models import Season
from classrooms.models.coursework import Answer, Mark, Prompt
from classrooms.models.links import digest
from classrooms.roster import ordering


class Queue:
    def __init__(self, seasons: Sequence[Season]) -> None:
        self.seasons = seasons
        """The class that it was opened from comes first."""

    @cached_property
    def asked(self) -> dict[str, list[Prompt]]:
        """By key, the prompt of each class that has that question to mark."""
        return by_key((prompt.key, prompt) for season in self.seasons for prompt in prompts.to_mark(season))

    @property
    def first_key(self) -> str:
        return prompts.first_to_mark([one for own in self.asked.values() for one in own]).key

    @property
    def out_of(self) -> dict[Season, int]:
        counting = [one for own in self.asked.values() for one in own if one.counts]
        return {
            season: sum(one.most for one in counting if one.season_id == season.pk) for season in self.seasons
        }

    def papers(self, key: str, mixed: bool = False) -> list[tuple[Prompt, Paper]]:
        """Class by class, and the empty ones last. Without names, that order would give them away."""

        def order(found: tuple[Prompt, Paper]) -> tuple[object, ...]:
            season, paper = found[0].season, found[1]
            if mixed:
                return not paper.response.is_given, digest(f"{season.play_seed} {key} {paper.player.pk}")
            place = ordering.of_class(season.classroom)(paper.player.real_name)
            return not paper.response.is_given, self.seasons.index(season), place

        return sorted(((one, paper) for one in self.asked[key] for paper in marks.papers(one)), key=order)

    def returning(self) -> Returning:
        return Returning(*map(sum, zip(*map(marks.returning, self.seasons), strict=True)))


def unmarked(seasons: QuerySet[Season]) -> dict[int, int]:
    """By season, how many answers that count have no points yet. A team's joint answer is one."""
    marked = Mark.objects.filter(prompt=OuterRef("prompt"), player=OuterRef("player"), points__isnull=False)
    found = Answer.objects.filter(~Exists(marked), prompt__counts=True).exclude(value={})
    return _by_season(found, seasons)


def unreturned(seasons: QuerySet[Season]) -> dict[int, int]:
    """By season, how many marks with points their students have never been given."""
    return _by_season(Mark.objects.filter(points__isnull=False, returned__isnull=True), seasons)


def _by_season(work: QuerySet[Answer] | QuerySet[Mark], seasons: QuerySet[Season]) -> dict[int, int]:
    of_class = work.filter(prompt__season__in=seasons, player__removed=False, player__is_teacher=False)
    writer = Case(When(prompt__joint=True, then=Coalesce("player__keeper", "player")), default="player")
    by_prompt = of_class.order_by().values_list("prompt__season", "prompt")
    found: Counter[int] = Counter()
    for season, _prompt, count in by_prompt.annotate(count=Count(writer, distinct=True)):
        found[season] += count
    return found
