"""What one of the editor's forms sends as it is typed in: its boxes, and what they showed before."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from django.http import QueryDict
from django.utils.translation import gettext as _

from classrooms.common.refusals import Malformed
from classrooms.coursework.step_kinds import kinds_for
from classrooms.coursework.steps import Step
from classrooms.lessons.document import Lesson
from classrooms.lessons.editor import changes, playing
from classrooms.lessons.editor.changes import Outcome
from classrooms.lessons.editor.controls import HEADING, Controls
from games.contract import Json

_HEADING = {edit.name for edit in HEADING}


def seen_in(part: Lesson | Step) -> str:
    return part.model_dump_json(include=_HEADING) if isinstance(part, Lesson) else part.model_dump_json()


def seen_of_play(lesson: Lesson) -> str:
    return json.dumps(lesson.played, sort_keys=True)


@dataclass
class Save:
    """Each of `step`, `heading` and `play` is a change. Afterwards it knows what the page must be told."""

    sent: QueryDict
    seen: str = ""
    """What the boxes hold now, for the next save to quote."""
    errors: dict[str, str] = field(default_factory=dict)
    is_outdated: bool = False
    """The form no longer shows what is stored."""

    def step(self, lesson: Lesson, spare_id: str) -> Outcome:
        try:
            before = self._before()
            seen = kinds_for(lesson.game)[before["kind"]].model_validate(before)
        except (ValueError, KeyError, TypeError) as error:
            raise _unreadable() from error
        # Ours are shown for the level that the page had.
        controls = Controls(seen, lesson.model_copy(update={"level": self.sent.get("level", lesson.level)}))
        typed, self.errors = controls.typed(self.sent, filter(None, [changes.original(lesson, seen.id)]))
        outcome = changes.reword(lesson, seen, typed, spare_id)
        typed = typed.model_copy(update={"id": outcome.step})
        stored = next((one for one in outcome.lesson.steps if one.id == typed.id), typed)
        shown = [Controls(one, outcome.lesson).all() for one in (stored, typed)]
        is_the_same = shown[0] == shown[1]
        self.seen = seen_in(stored if is_the_same else typed)
        self.is_outdated = not is_the_same or [one.edit.name for one in shown[0]] != self.sent.getlist("has")
        return outcome

    def heading(self, lesson: Lesson) -> Outcome:
        try:
            seen = lesson.changed(**{name: self._before()[name] for name in _HEADING})
            typed, self.errors = Controls(seen, seen).typed(self.sent)
            outcome = changes.retitle(lesson, dict(seen), {name: getattr(typed, name) for name in _HEADING})
        except (ValueError, KeyError) as error:
            raise _unreadable() from error
        self.seen = seen_in(typed)
        self.is_outdated = self.seen != seen_in(outcome.lesson)
        return outcome

    def play(self, lesson: Lesson, step: str) -> Outcome:
        self.seen, game = self.sent.get("seen", ""), self.sent.get("game", lesson.game)
        if self._before() != lesson.played:
            self.is_outdated = True
            return Outcome(lesson, step, _("The game's settings were changed in another tab. Here they are."))
        if game != lesson.game:
            self.is_outdated = True
            return Outcome(playing.with_game(lesson, game), step)
        form = playing.form_of(lesson, self.sent)
        if not form.is_valid():
            self.errors = {name: " ".join(map(str, own)) for name, own in form.errors.items()}
            return Outcome(lesson, step)
        return Outcome(lesson.changed(**form.played()), step)

    def _before(self) -> Json:
        with suppress(ValueError, RecursionError):
            if isinstance(before := json.loads(self.sent.get("seen", "")), dict):
                return before
        raise _unreadable()


def _unreadable() -> Malformed:
    return Malformed(
        _("This can't be saved, as the lesson has changed. Copy your words, and reload the page.")
    )
