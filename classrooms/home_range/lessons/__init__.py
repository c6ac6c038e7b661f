"""Home Range's guided lessons, and the kinds of step that are its own."""

from classrooms.home_range.lessons import build, generations, predators, road
from classrooms.home_range.lessons.own_chart import OwnChart

LESSONS = (build.LESSON, road.LESSON, predators.LESSON, generations.LESSON)
KINDS = (OwnChart,)
