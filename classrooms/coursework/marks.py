"""Points and comments for written answers. Survival never earns any."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.steps import Asks
from classrooms.lessons import responses
from classrooms.lessons.document import Lesson
from classrooms.lessons.responses import Response
from classrooms.live.writing import writing
from classrooms.models import Player, Season
from classrooms.models.lessons import MOST_POINTS, Mark
from classrooms.models.review import Answer
from classrooms.review.questions import field_name, questions_of, shown
from classrooms.review.spreadsheets import Table
from classrooms.text import Text

FOR_AN_EXPLANATION = (
    _("No claim, or not about the question"),
    _("A claim alone"),
    _("A claim, with evidence from the class's data"),
    _("Also a reason that links the two"),
    _("Also uses the science, or weighs chance"),
)
FOR_AN_ANSWER = (
    _("No answer, or not about the question"),
    _("A start"),
    _("Partly right"),
    _("Right, with a reason"),
    _("Right, with a reason and an example"),
)


class Prompt(NamedTuple):
    id: str
    question: str
    rubric: tuple[Text, ...] = FOR_AN_ANSWER
    good: str = ""


class Paper(NamedTuple):
    """One student's part of a prompt."""

    player: Player
    response: Response
    mark: Mark


@dataclass(frozen=True)
class Score:
    points: int
    out_of: int
    is_whole: bool
    """Not while they lack a mark for a prompt that a classmate has one for."""


def prompt_of(answer: Answer) -> str:
    """A plain season's question has no step, so its words make its id."""
    return answer.prompt or field_name(answer.question)


def prompts_of(season: Season) -> list[Prompt]:
    """Those that are asked, and those that were answered or marked before they were taken out."""
    written = _written(season).values_list("prompt", "question").order_by("pk")
    if not season.lesson:
        asked = dict.fromkeys((*questions_of(season).reflections, *(question for _id, question in written)))
        return [Prompt(field_name(question), shown(question)) for question in asked]
    lesson, answered = Lesson.of(season), {id for id, _question in written}
    return [
        Prompt(
            step.id,
            str(step.prompt),
            FOR_AN_EXPLANATION if step.asks is Asks.EXPLANATION else FOR_AN_ANSWER,
            str(step.good),
        )
        for step in lesson.steps
        if step.is_written and (not step.skipped or step.id in answered)
    ]


def papers(season: Season, prompt: str) -> list[Paper]:
    found = responses.gathered(answer for answer in _written(season) if prompt_of(answer) == prompt)
    marks = {mark.player_id: mark for mark in Mark.objects.filter(player__season=season, prompt=prompt)}
    return [
        Paper(player, found.get(player.pk, Response(player.pk)), marks.get(player.pk, Mark()))
        for player in season.players.filter(removed=False, is_teacher=False).select_related("student")
    ]


def give(season: Season, prompt: str, changes: Mapping[int, Mapping[str, object]]) -> None:
    """By player. One who has been deleted meanwhile is passed over."""
    with writing(season.pk):
        for player in season.players.filter(pk__in=changes).values_list("pk", flat=True):
            Mark.objects.update_or_create(player_id=player, prompt=prompt, defaults=dict(changes[player]))
        _marks(season).filter(points=None, comment="").delete()


def hand_back(season: Season, returned: bool) -> None:
    with writing(season.pk):
        _marks(season).update(returned=returned)


def count_returned(season: Season) -> int:
    return _marks(season).filter(player__removed=False, returned=True).count()


def returned_to(player: Player) -> list[tuple[Prompt, Response, Mark]]:
    marks = {mark.prompt: mark for mark in player.marks.filter(returned=True)}
    own = list(player.answers.exclude(kind=Answer.Kind.PREDICTION))

    def response(prompt: Prompt) -> Response:
        found = responses.gathered(answer for answer in own if prompt_of(answer) == prompt.id)
        return found.get(player.pk, Response(player.pk))

    return [(one, response(one), marks[one.id]) for one in prompts_of(player.season) if one.id in marks]


def scores(season: Season) -> dict[int, Score]:
    """By student. Of someone who wrote under two turtles, the higher mark counts."""
    return scores_by_season([season])[season.pk]


def scores_by_season(seasons: Sequence[Season]) -> dict[int, dict[int, Score]]:
    given = Mark.objects.filter(
        player__season__in=seasons, points__isnull=False, player__removed=False, player__student__isnull=False
    )
    best: dict[int, dict[int, dict[str, int]]] = {season.pk: defaultdict(dict) for season in seasons}
    for season, student, prompt, points in given.order_by("points").values_list(
        "player__season", "player__student", "prompt", "points"
    ):
        best[season][student][prompt] = points or 0
    return {season: _added_up(points) for season, points in best.items()}


def _added_up(best: Mapping[int, Mapping[str, int]]) -> dict[int, Score]:
    marked = {prompt for own in best.values() for prompt in own}
    return {
        student: Score(sum(own.values()), MOST_POINTS * len(marked), own.keys() == marked)
        for student, own in best.items()
    }


def table(season: Season) -> Table:
    marks = list(_marks(season).select_related("player__student").order_by("player", "pk"))
    questions = {prompt.id: prompt.question for prompt in prompts_of(season)} if marks else {}
    rows = [
        (n, m.player.real_name, m.prompt, questions.get(m.prompt), m.points, m.comment, m.returned)
        for n, m in enumerate(marks, 1)
    ]
    return Table("marks", ("number", "student", "prompt", "question", "points", "comment", "returned"), rows)


def _written(season: Season) -> QuerySet[Answer]:
    return responses.of_students(season).exclude(kind=Answer.Kind.PREDICTION)


def _marks(season: Season) -> QuerySet[Mark]:
    return Mark.objects.filter(player__season=season)
