"""Wonder: a puzzle, and what each student notices and wonders about it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.coursework.edits import Switch
from classrooms.coursework.kinds import Kind, Parts, brief_box, register
from classrooms.coursework.steps import Layout, Step
from classrooms.models.coursework import Prompt


def _parts(prompt: Prompt) -> Parts:
    return {"notice": brief_box(label=_("I notice…")), "wonder": brief_box(label=_("I wonder…"))}


WONDERING = register(
    Kind("wondering", _parts, is_brief=True, frames=(_("I notice that ___."), _("I wonder why ___.")))
)


class Wonder(Step):
    name = "wonder"
    label = pgettext_lazy("step", "Wonder")
    about = _("A puzzle or a picture: what do they notice, and wonder?")
    begins_with = {"answered": True}
    edits = (Switch("answered", _("Students write an answer")),)
    layout = Layout.BESIDE

    answered: bool = False
    """Otherwise it is only read and talked about."""

    @property
    def asks(self) -> Kind | None:  # type: ignore[override]
        return WONDERING if self.answered else None

    @property
    def work_template(self) -> str:  # type: ignore[override]
        return "lessons/work.html" if self.answered else ""
