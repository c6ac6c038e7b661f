from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from classrooms.catalogue import Listing
from classrooms.race import RACE, questions
from classrooms.review.race.exports import RaceExports
from classrooms.screens.race.refusals import REFUSALS
from classrooms.screens.race.screens import RaceScreens
from classrooms.views.race.playing import around_a_race
from games.race.game import Race

LISTING = Listing(
    RACE,
    _("Save the Turtle"),
    Race(),
    RaceScreens(),
    refusals=REFUSALS,
    offer="race/for_class.html",
    urls="classrooms.urls.race",
    around=around_a_race,
    questions=questions.built_in,
    built_in=questions.BUILT_IN,
    review=lambda request, season: redirect("race-review", season.code),
    exports=RaceExports,
)
