"""Home Range's guided lessons, and the kinds of step that are its own."""

from django.utils.translation import gettext_noop

from classrooms.home_range.lessons import build, generations, predators, road
from classrooms.home_range.lessons.own_chart import OwnChart
from classrooms.home_range.rescue import lesson as rescue
from classrooms.home_range.rescue.advice import Advise
from classrooms.home_range.rescue.briefing import Briefing
from classrooms.home_range.rescue.compare import Compare
from classrooms.home_range.rescue.design import Design, Improve
from classrooms.home_range.rescue.prove import Prove

LESSONS = (build.LESSON, road.LESSON, predators.LESSON, generations.LESSON, rescue.LESSON)
KINDS = (OwnChart, Briefing, Design, Compare, Improve, Prove, Advise)
EARLIER_WORDS = (gettext_noop("A prediction earns no marks. Show two reasons that disagree."),)
"""Stored lessons still ask for their translations."""
