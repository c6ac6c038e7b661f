"""A lesson's game and its settings, which the panel of any of its play steps edits."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from classrooms.common.refusals import Malformed, Refused
from classrooms.coursework.catalogue import listings
from classrooms.coursework.play_form import PlayForm
from classrooms.coursework.step_kinds import kinds_for
from classrooms.lessons.document import Lesson, built_in
from classrooms.lessons.steps.play import Play
from games.contract import Json


def games() -> dict[str, object]:
    """Those that have a lesson, whose settings a teacher's own can start from."""
    return {lesson.game: listings()[lesson.game].title for lesson in built_in().values()}


def form_of(lesson: Lesson, sent: QueryDict | None = None) -> PlayForm:
    form = listings()[lesson.game].play_form
    return form(sent, initial=form.values(lesson.played), auto_id="play-%s")


def with_game(lesson: Lesson, game: str) -> Lesson:
    if game not in games():
        raise Malformed(_("Choose a game from the list."))
    kinds = kinds_for(game)
    suited = [step for step in lesson.steps if type(step) is kinds.get(step.kind)]
    if others := [f"{lesson.number(step)}. {step.label}" for step in lesson.taught if step not in suited]:
        text = _("These steps belong to this game, so delete them first: %(steps)s.")
        raise Refused(text % {"steps": ", ".join(others)})
    like = next(one for one in built_in().values() if one.game == game)
    return lesson.changed(**like.played, steps=suited)


def fitted(lesson: Lesson, before: Lesson) -> Lesson:
    """After a change to the game or to its play steps, those share out its legs: the last has the rest."""
    plays = _plays(lesson)
    if not plays or (lesson.played, _shares(lesson)) == (before.played, _shares(before)):
        return lesson
    form = listings()[lesson.game].play_form
    sequence: Json = form.sequence_for(lesson.sequence, len(plays))
    legs, done = form.legs(sequence), 0
    for later, step in zip(reversed(range(len(plays))), plays.values(), strict=True):
        done = max(done + 1, min(step.last_leg, legs - later) if later else legs)
        lesson = lesson.with_step(step.model_copy(update={"last_leg": done}))
    return lesson.changed(sequence=sequence)


def _plays(lesson: Lesson) -> dict[str, Play]:
    return {step.id: step for step in lesson.taught if isinstance(step, Play)}


def _shares(lesson: Lesson) -> list[int]:
    return [step.last_leg for step in _plays(lesson).values()]
