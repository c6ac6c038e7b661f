"""The kinds of step that a lesson of any game may have."""

from classrooms.lessons.steps.check import Check
from classrooms.lessons.steps.concept import Concept
from classrooms.lessons.steps.discuss import Discuss
from classrooms.lessons.steps.look import Look
from classrooms.lessons.steps.play import Play
from classrooms.lessons.steps.predict import Predict
from classrooms.lessons.steps.wonder import Wonder
from classrooms.lessons.steps.write import Write

KINDS = (Wonder, Predict, Discuss, Concept, Write, Check, Play, Look)
