from django.utils.translation import gettext_lazy as _

from classrooms.coursework.catalogue import Listing
from classrooms.home_range import HOME_RANGE, lessons, questions
from classrooms.home_range.forms.lessons import LessonPlayForm
from classrooms.home_range.lessons.samples import Samples
from classrooms.home_range.review.exports import Exports
from classrooms.home_range.screens.refusals import REFUSALS
from classrooms.home_range.screens.screens import HomeRangeScreens
from classrooms.home_range.sequences import kinds
from classrooms.home_range.views import practice, teaching
from classrooms.home_range.views.review import pages
from games.home_range.game import HomeRange

LISTING = Listing(
    HOME_RANGE,
    _("Home Range"),
    HomeRange(),
    HomeRangeScreens(),
    sequence=kinds.of,
    check_sequence=kinds.check,
    company=kinds.company,
    refusals=REFUSALS,
    offer="home_range/for_class.html",
    urls="classrooms.home_range.urls",
    around=lambda request, season: {"share": practice.share_link(request, season)},
    questions=questions.built_in,
    built_in=questions.BUILT_IN,
    review=pages.first_page,
    figure_styles="home_range/figure_styles.html",
    figure_pieces="home_range/pieces.html",
    debrief_route="debrief",
    lab_route="lab",
    exports=Exports,
    paper=teaching.home_range_on_paper,
    lessons=lessons.LESSONS,
    steps=lessons.KINDS,
    play_form=LessonPlayForm,
    evidence=Samples(),
)
