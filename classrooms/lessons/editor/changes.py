"""What the editor does to a lesson. Each change can be repeated harmlessly, and loses nobody's words.

A deleted step stays in the document as `skipped`, so that it can be put back.
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from classrooms.common.refusals import Malformed, Refused
from classrooms.coursework.edits import Choices
from classrooms.coursework.merging import merged
from classrooms.coursework.step_kinds import kinds_for
from classrooms.coursework.steps import BuiltIn, Step, Words
from classrooms.lessons import asking
from classrooms.lessons.document import MOST_STEPS, Lesson, built_in

USUAL_MINUTES = 3


class Outcome(NamedTuple):
    lesson: Lesson
    step: str = ""
    """The id of the one to show next. Blank for the lesson's heading."""
    said: str = ""


def new_id() -> str:
    return secrets.token_hex(5)


def add(lesson: Lesson, id: str, kind: str, after: str) -> Outcome:
    if not (made := kinds_for(lesson.game).get(kind)):
        raise Malformed(_("This lesson can't have that kind of step. Reload the page."))
    before = [step for step in lesson.steps[: _place_after(lesson, after)] if not step.skipped]
    fresh = {"prompt": "", "minutes": USUAL_MINUTES, **made.fresh(lesson.set_up, before)}
    return _inserted(lesson, made.model_validate({**fresh, "id": id, "kind": kind}), after)


def copy(lesson: Lesson, id: str, of: str) -> Outcome:
    return _inserted(lesson, lesson.step(of).model_copy(update={"id": id, "skipped": False}), of)


def move(lesson: Lesson, id: str, beside: str, later: bool) -> Outcome:
    step, others = lesson.step(id), [one for one in lesson.steps if one.id != id]
    if beside != id:
        others.insert(others.index(lesson.step(beside)) + later, step)
        lesson = lesson.changed(steps=others)
    place = {"number": lesson.number(lesson.at(id)), "count": len(lesson.taught)}
    return Outcome(lesson, id, _("Step %(number)s of %(count)s") % place)


def delete(lesson: Lesson, id: str) -> Outcome:
    step = lesson.step(id)
    if lesson.taught == [step]:
        raise Refused(_("Keep at least one step."))
    lesson = lesson.with_step(step.model_copy(update={"skipped": True}))
    return Outcome(lesson, lesson.at(id).id, _("The step is deleted. You can put it back under the list."))


def put_back(lesson: Lesson, id: str) -> Outcome:
    return Outcome(lesson.with_step(lesson.step(id).model_copy(update={"skipped": False})), id)


def keep_notes(lesson: Lesson, id: str) -> Outcome:
    """Ours become the teacher's own, as they still fit the new question."""
    step = lesson.step(id)
    own = {name: _as_own(getattr(step, name)) for name in step.left_over}
    return Outcome(lesson.with_step(step.model_copy(update=own)), id)


def _as_own(words: Words | tuple[Words, ...]) -> object:
    return tuple(map(str, words)) if isinstance(words, tuple) else str(words)


def original(lesson: Lesson, id: str) -> Step | None:
    """As we wrote it."""
    ours = built_in().get(lesson.key or "")
    steps = ours.at_level(lesson.level).steps if ours else ()
    return next((step for step in steps if step.id == id), None)


def reword(lesson: Lesson, seen: Step, typed: Step, spare_id: str) -> Outcome:
    """`typed` was made from `seen`. Where another tab has changed the same field, both versions stay."""
    typed = _followed_through(seen, typed, original(lesson, seen.id))
    mine, stored = differences(seen, typed), next((one for one in lesson.steps if one.id == seen.id), None)
    if not mine:
        return Outcome(lesson, seen.id)
    if stored is None or type(stored) is not type(typed):
        return _inserted(lesson, typed if stored is None else typed.model_copy(update={"id": spare_id}), "")
    if differences(seen, stored).keys() & differences(stored, typed).keys() & mine.keys():
        both = _inserted(lesson, typed.model_copy(update={"id": spare_id, "skipped": False}), seen.id)
        return both._replace(said=_("This step was changed in another tab, so your version is now a copy."))
    return Outcome(lesson.with_step(stored.model_validate({**dict(stored), **mine})), seen.id)


def _followed_through(seen: Step, typed: Step, ours: Step | None) -> Step:
    more: dict[str, Any] = {}
    if typed.prompt != seen.prompt:
        # A teacher's own question is for both levels.
        back = ours if ours and ours.prompt == typed.prompt else None
        more = {"for_younger": back and back.for_younger, "for_older": back and back.for_older}
    if typed.text != seen.text and typed.source == seen.source:
        # Our source vouches for our words alone.
        if isinstance(seen.text, BuiltIn):
            more["source"] = ""
        elif ours and ours.text == typed.text and not typed.source:
            more["source"] = ours.source
    if typed.picture != seen.picture and isinstance(typed.picture_shows, BuiltIn):
        more["picture_shows"] = ""
    return typed.model_copy(update=more)


def differences(before: Step, after: Step) -> dict[str, Any]:
    """The fields of `after` that are new. Choices go together with their replies and the right one."""
    names = {name for name, value in after if value != getattr(before, name, None)}
    for edit in (edit for edit in after.edits if isinstance(edit, Choices)):
        together = {edit.name, edit.right, edit.replies} - {""}
        names |= together if names & together else set()
    return {name: getattr(after, name) for name in names}


def retitle(lesson: Lesson, seen: Mapping[str, Any], typed: Mapping[str, Any]) -> Outcome:
    """Of the heading. Words that another tab has changed too are merged."""
    changes = {}
    for name, mine in typed.items():
        if mine != seen[name]:
            stored = getattr(lesson, name)
            is_clash = name != "level" and stored not in (seen[name], mine)
            changes[name] = merged(str(seen[name]), str(stored), str(mine)) if is_clash else mine
    return Outcome(lesson.at_level(changes.pop("level", lesson.level)).changed(**changes))


def _place_after(lesson: Lesson, id: str) -> int:
    ids = [step.id for step in lesson.steps]
    return ids.index(id) + 1 if id in ids else len(ids)


def _inserted(lesson: Lesson, step: Step, after: str) -> Outcome:
    if any(one.id == step.id for one in lesson.steps):
        return Outcome(lesson, step.id)
    # What counted only for want of such a step goes on counting.
    ticked = [one for one in lesson.taught if step.counts and not one.counts and asking.counts(one, lesson)]
    steps = [one.model_copy(update={"counted": True}) if one in ticked else one for one in lesson.steps]
    steps.insert(_place_after(lesson, after), step)
    return Outcome(lesson.changed(steps=within_limit(steps)), step.id)


def within_limit(steps: Sequence[Step]) -> list[Step]:
    """Deleted steps give way."""
    spare = [step.id for step in steps if step.skipped][: max(0, len(steps) - MOST_STEPS)]
    if len(steps) - len(spare) > MOST_STEPS:
        raise Refused(_("A lesson has room for %(most)d steps.") % {"most": MOST_STEPS})
    return [step for step in steps if step.id not in spare]
