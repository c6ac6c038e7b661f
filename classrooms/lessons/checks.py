"""What can't work in a step, given what its lesson plays and the steps before it."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from classrooms.coursework.edits import Choices, Edit, OneOf, SetUp, SomeOf, charts
from classrooms.coursework.steps import Step, own_picture_in, untranslated


def of(step: Step, set_up: SetUp, before: Sequence[Step]) -> list[str]:
    own = (problem for edit in step.edits for problem in _in_field(step, edit, set_up))
    return list(dict.fromkeys((*_in_any(step, set_up, before), *own, *step.problems(set_up, before))))


def _in_any(step: Step, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
    has_played = any(one.is_play for one in before)
    if not untranslated(step.prompt).strip():
        yield _("Write its question.")
    # Ours may be only an ornament, as in the lessons that earlier releases stored.
    if own_picture_in(step.picture) and not untranslated(step.picture_shows).strip():
        yield _("Describe the picture, for those who can't see it.")
    if step.link.strip() and not step.linked:
        yield _("The link must be a web address, such as https://example.org/page.")
    if step.shows and not has_played:
        yield _("A chart needs results. Put a Play step before this one.")
    elif set(step.shows) - set(set_up.charts):
        yield _("This play does not give that chart. Choose another.")
    if step.is_prediction and has_played:
        yield _("Predictions close when play begins. Put this step before the first Play step.")
    if len(step.rubric) == 1:
        yield _("A rubric needs at least two lines.")


def _in_field(step: Step, edit: Edit, set_up: SetUp) -> Iterator[str]:
    value, named = getattr(step, edit.name), {"name": edit.label}
    if isinstance(edit, Choices):
        choices = [untranslated(one).strip() for one in value]
        if len(choices) < 2:
            yield _("Give at least two choices.")
        elif not all(choices):
            yield _("One of the choices is empty.")
        elif len(set(choices)) < len(choices) or len(set(map(str, value))) < len(choices):
            yield _("Two choices are the same.")
        if edit.right and choices and not getattr(step, edit.right):
            yield _("Mark the right answer.")
    elif edit.needed and not (value.strip() if isinstance(value, str) else value):
        yield _("Fill in “%(name)s”.") % named
    elif isinstance(edit, OneOf) and value and edit.options is not charts:
        chosen = value if isinstance(edit, SomeOf) else [value]
        if set(chosen) - set(edit.among(set_up)):
            yield _("“%(name)s” does not go with this play. Choose again.") % named
