from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from classrooms.coursework.catalogue import Listing
from classrooms.race import RACE, questions
from classrooms.race.review.exports import RaceExports
from classrooms.race.screens.refusals import REFUSALS
from classrooms.race.screens.screens import RaceScreens
from classrooms.race.views.playing import around_a_race
from games.race.game import Race

LISTING = Listing(
    RACE,
    _("Save the Turtle"),
    Race(),
    RaceScreens(),
    refusals=REFUSALS,
    offer="race/for_class.html",
    urls="classrooms.race.urls",
    around=around_a_race,
    questions=questions.built_in,
    built_in=questions.BUILT_IN,
    review=lambda request, season: redirect("race-review", season.code),
    exports=RaceExports,
)
