"""Routes for looking back on a season."""

from django.urls import include, path

from classrooms.coursework.views import review
from classrooms.views import results
from classrooms.views.review import comparing, debriefs, experiments, lab, pages

_review = [
    path("", review.summary, name="review"),
    path("turtles/", pages.turtles, name="review-turtles"),
    path("turtles/<id:number>/", debriefs.of_seat, name="review-debrief"),
    path("turtles/<id:number>/<slug:name>.png", debriefs.seat_chart, name="review-debrief-chart"),
    path("replay/", pages.replay_page, name="review-replay"),
    path("replay/frame/", pages.replay_frame, name="review-frame"),
    path("why/", pages.why, name="review-why"),
    path("lab/", lab.for_the_teacher, name="review-lab"),
    path("lab/culverts/", experiments.teachers_culverts, name="review-culverts"),
    path("lab/generations/", experiments.teachers_descent, name="review-descent"),
    path("compare/", comparing.from_season, name="review-compare"),
    path("downloads/", pages.downloads, name="review-downloads"),
    path("downloads/<str:name>", pages.file, name="review-file"),
    path("charts/<slug:name>.png", pages.chart, name="review-chart"),
]
_student = [
    path("debrief/", debriefs.own, name="debrief"),
    path("debrief/<slug:name>.png", debriefs.own_chart, name="debrief-chart"),
    path("lab/", lab.for_a_student, name="lab"),
    path("lab/culverts/", experiments.students_culverts, name="culverts"),
    path("lab/generations/", experiments.students_descent, name="descent"),
]

urlpatterns = [
    path("teach/seasons/<code:code>/review/", include(_review)),
    path("teach/seasons/<code:code>/results/", results.results, name="results"),
    path("teach/classes/<id:pk>/compare/", comparing.from_class, name="class-compare"),
    path("play/<code:code>/", include(_student)),
]
