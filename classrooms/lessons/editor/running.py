"""Changing a lesson that has been set. The teacher types into a draft, and then updates the class."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused, Stale
from classrooms.coursework import answers
from classrooms.coursework.edits import Choices
from classrooms.coursework.steps import Step
from classrooms.lessons import asking, pacing, setting_up
from classrooms.lessons.document import Lesson
from classrooms.lessons.editor.changes import differences, within_limit
from classrooms.lessons.editor.controls import HEADING
from classrooms.lessons.library import pictures
from classrooms.live.writing import in_turn
from classrooms.models import Season
from classrooms.models.lessons import LessonDraft

UNSEEN = {"minutes", "say", "good", "misconception", "for_younger", "for_older"}
"""No answer depends on these."""


class Touched(NamedTuple):
    """A step that has answers, and would change or go."""

    before: Step
    after: Step
    answers: int


class NeedsAgreement(Exception):
    def __init__(self, touched: list[Touched]) -> None:
        self.touched = touched


def as_it_stands(season: Season) -> Lesson:
    """With the points that the teacher may have set while marking."""
    lesson, prompts = Lesson.of(season), {prompt.key: prompt for prompt in season.prompts.filter(asked=True)}
    for step in lesson.taught:
        if prompt := prompts.get(step.id):
            points = {"out_of": prompt.most} if prompt.most != (step.out_of or step.most) else {}
            counted = {"counted": prompt.counts} if prompt.counts != asking.counts(step, lesson) else {}
            if points or counted:
                lesson = lesson.with_step(step.model_copy(update={**points, **counted}))
    return lesson


def draft_of(season: Season) -> Lesson:
    """The class may have been updated from another since the draft was begun."""
    now, draft = as_it_stands(season), LessonDraft.objects.filter(season=season).first()
    if not draft:
        return now
    return carried(Lesson.model_validate(draft.began_as), Lesson.model_validate(draft.document), now)


def keep_draft(season: Season, lesson: Lesson) -> None:
    """For a caller that holds the season."""
    now = as_it_stands(season)
    if {step.id for step in now.steps} - {step.id for step in lesson.steps}:
        # A student may be at it, or have answered it.
        raise Refused(_("A lesson that has been set has room for no more steps."))
    if lesson == now:
        LessonDraft.objects.filter(season=season).delete()
    else:
        both = {"began_as": now.to_json(), "document": lesson.to_json()}
        LessonDraft.objects.update_or_create(season=season, defaults=both)
        pictures.hold(season, {"steps": [step for one in both.values() for step in one["steps"]]})


def answered(season: Season) -> Counter[str]:
    given = answers.of_students(season).exclude(value={}).select_related("player").defer("value", "shown")
    return Counter(key for key, _who in {(one.prompt.key, one.player.who) for one in given})


def problems(season: Season, draft: Lesson) -> dict[str, list[str]]:
    """Only new ones, so that a lesson from an earlier release can still be changed."""
    now, counts = Lesson.of(season), answered(season)
    old = now.problems()
    found = {id: [one for one in own if one not in old.get(id, ())] for id, own in draft.problems().items()}
    for step in (step for step in draft.taught if counts[step.id]):
        if _drops_a_choice(now.step(step.id), step):
            found.setdefault(step.id, []).append(
                _("Students have answered, so these choices must stay. Copy the step to offer others.")
            )
    if draft.sequence.get("for_step") != season.sequence.get("for_step"):
        for step in (step for step in draft.taught if step.is_play):
            found.setdefault(step.id, []).append(_("This step needs another game. Set the lesson again."))
    return {id: own for id, own in found.items() if own}


def _drops_a_choice(before: Step, after: Step) -> bool:
    pairs = ((getattr(before, e.name), getattr(after, e.name)) for e in after.edits if isinstance(e, Choices))
    return any(new[: len(old)] != old for old, new in pairs)


def update(season: Season, others: Sequence[Season], version: str, agreed: Collection[str]) -> list[Season]:
    """`version` is the draft's as the teacher saw it, and `agreed` the steps with answers that may change.

    Returns the other classes that could not follow.
    """
    with in_turn(), transaction.atomic():
        held = Season.objects.filter(pk__in=[one.pk for one in (season, *others)]).order_by("pk")
        fresh = {one.pk: one for one in held.select_for_update(no_key=True)}
        season = fresh[season.pk]
        now, draft = as_it_stands(season), draft_of(season)
        if draft == now:
            return []
        check_seen(draft, version)
        if problems(season, draft):
            raise Refused(_("Some steps can't work yet. Mend those first."))
        touched = list(_touched(now, draft.as_taught(), answered(season)))
        if any(one.before.id not in agreed for one in touched):
            raise NeedsAgreement(touched)
        LessonDraft.objects.filter(season=season).delete()
        _change(season, now, draft)
        return [other for other in others if not _follow(fresh[other.pk], now, draft)]


def check_seen(draft: Lesson, version: str) -> None:
    if draft.version != version:
        raise Stale(_("This lesson has been changed in another tab. Reload the page."))


def _touched(now: Lesson, draft: Lesson, counts: Counter[str]) -> Iterator[Touched]:
    for before in now.as_taught().taught:
        after = draft.step(before.id)
        has_other_words = before.details(now.level == "older") != before.details(draft.level == "older")
        if counts[before.id] and (has_other_words or differences(before, after).keys() - UNSEEN):
            yield Touched(before, after, counts[before.id])


def _follow(other: Season, was: Lesson, draft: Lesson) -> bool:
    now = as_it_stands(other)
    lesson = carried(was, draft, now, setting_up.done_in(other), answered(other))
    if problems(other, lesson):
        return False
    if lesson != now:
        _change(other, now, lesson)
    return True


def _change(season: Season, now: Lesson, lesson: Lesson) -> None:
    """A new step that was deleted again never reaches the class."""
    had = {step.id for step in now.steps}
    steps = [step for step in lesson.steps if step.id in had or not step.skipped]
    pacing.change(season.pk, lesson.changed(steps=steps).as_taught())
    asking.set_points(season, lesson)


def carried(
    was: Lesson, draft: Lesson, to: Lesson, done: Collection[str] = (), answered: Collection[str] = ()
) -> Lesson:
    """`to`, with what changed from `was` to `draft`. Steps in `done` neither come nor go nor move."""
    if to == was and not (done or answered):
        return draft
    kept = {step.id: step for step in to.steps if step.id in answered}
    if draft.level != was.level:
        was, to = was.at_level(draft.level), to.at_level(draft.level)
    old, steps = {step.id: step for step in was.steps}, {step.id: step for step in to.steps}
    for place, step in enumerate(draft.steps):
        if step.id in old and step.id in steps:
            new = differences(old[step.id], step)
            if step.id in done:
                new.pop("skipped", None)
            steps[step.id] = kept.get(step.id) or steps[step.id].model_copy(update=new)
        elif step.id not in old and step.id not in steps:
            ahead = [one.id for one in draft.steps[place:] if one.id in old] or [to.steps[-1].id]
            if ahead[0] not in done:
                steps[step.id] = step
    orders = [[step.id for step in one.steps if step.id in steps] for one in (to, draft)]
    moved = {
        one for one, other in zip(old, filter(old.__contains__, orders[1]), strict=False) if one != other
    }
    order = _woven(*reversed(orders)) if moved and moved.isdisjoint(done) else _woven(*orders)
    if all(step.skipped for step in steps.values()):
        return to
    heading = {e.name: new for e in HEADING if (new := getattr(draft, e.name)) != getattr(was, e.name)}
    return to.changed(**heading, steps=within_limit([steps[id] for id in order]))


def _woven(order: list[str], more: list[str]) -> list[str]:
    """Each that `order` lacks comes after the one that it follows in `more`."""
    found = list(order)
    for place, id in enumerate(more):
        if id not in found:
            found.insert(found.index(more[place - 1]) + 1 if place else 0, id)
    return found
