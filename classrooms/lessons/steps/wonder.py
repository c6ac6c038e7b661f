"""Wonder: a puzzle to read and talk about."""

from django.utils.translation import pgettext_lazy

from classrooms.coursework.steps import Layout, Step


class Wonder(Step):
    name = "wonder"
    label = pgettext_lazy("step", "Wonder")
    layout = Layout.NARROW
