from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.catalogue import Listing
from classrooms.race import RACE, questions
from classrooms.race.forms import LessonPlayForm
from classrooms.race.lessons import sea_turtles
from classrooms.race.lessons.evidence import Races
from classrooms.race.lessons.try_it import TryIt
from classrooms.race.review.exports import RaceExports
from classrooms.race.screens.refusals import REFUSALS
from classrooms.race.screens.screens import RaceScreens
from classrooms.race.views.playing import around_a_race
from games.race.game import Race

COMPUTER_PAWNS = 2
"""Beside someone who races alone."""

LISTING = Listing(
    RACE,
    _("Save the Turtle"),
    Race(),
    RaceScreens(),
    company=lambda season, world: COMPUTER_PAWNS,
    refusals=REFUSALS,
    offer="race/for_class.html",
    urls="classrooms.race.urls",
    around=around_a_race,
    questions=questions.built_in,
    built_in=questions.BUILT_IN,
    review=lambda request, season: redirect("race-review", season.code),
    exports=RaceExports,
    lessons=(sea_turtles.LESSON,),
    play_form=LessonPlayForm,
    steps=(TryIt,),
    evidence=Races(),
)
