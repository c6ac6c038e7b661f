"""Discuss: each student writes a short answer, and the teacher puts a few on the projector."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.coursework.edits import OneOf, charts
from classrooms.coursework.kinds import REFLECTION
from classrooms.coursework.steps import Name, Step


class Discuss(Step):
    name = "discuss"
    label = pgettext_lazy("step", "Discuss")
    about = _("An open question, with a picture or a chart if you like.")
    edits = (OneOf("chart", _("Chart"), options=charts),)
    asks = REFLECTION
    front_template = "lessons/with_charts.html"
    work_template = "lessons/discuss/work.html"

    chart: Name | None = None
