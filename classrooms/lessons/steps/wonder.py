"""Wonder: a puzzle, and what each student notices and wonders about it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.coursework.kinds import Kind, Parts, brief_box, register
from classrooms.coursework.step_bases import ANSWERED, Presenting
from classrooms.coursework.steps import Layout
from classrooms.models.coursework import Prompt


def _parts(prompt: Prompt) -> Parts:
    return {"notice": brief_box(label=_("I notice…")), "wonder": brief_box(label=_("I wonder…"))}


WONDERING = register(
    Kind("wondering", _parts, is_brief=True, frames=(_("I notice that ___."), _("I wonder why ___.")))
)


class Wonder(Presenting):
    name = "wonder"
    label = pgettext_lazy("step", "Wonder")
    about = _("A puzzle or a picture: what do they notice, and wonder?")
    begins_with = {"answered": True}
    edits = (ANSWERED,)
    answer_kind = WONDERING
    layout = Layout.BESIDE
