"""Points for a question that marks itself: all or none, while it counts. A teacher's own mark stands."""

from django.db.models import QuerySet

from classrooms.coursework.kinds import kind_of
from classrooms.models.coursework import Mark, Prompt


def give(prompt: Prompt, **only: object) -> None:
    """For a caller that holds the season, or those players' work."""
    if not (is_right := kind_of(prompt).is_right):
        return
    counts, most = Prompt.objects.values_list("counts", "most").get(pk=prompt.pk)
    marks = {mark.player_id: mark for mark in prompt.marks.filter(**only)}
    for answer in prompt.answers.filter(**only).exclude(value={}):
        mark = marks.get(answer.player_id) or Mark(prompt=prompt, player_id=answer.player_id)
        points = most * is_right(prompt, answer.value) if counts else None
        if mark.marker_id is None and mark.points != points:
            mark.points, mark.read, mark.revision = points, answer.revision, mark.revision + 1
            mark.save()


def by_teachers(prompt: Prompt, marks: QuerySet[Mark]) -> QuerySet[Mark]:
    """Without those that would follow a new maximum by themselves."""
    return marks.exclude(marker=None) if kind_of(prompt).is_right else marks
