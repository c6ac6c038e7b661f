"""Routes that only Home Range has."""

from django.urls import include, path

from classrooms.home_range.views import own_chart, play, practice, rescue_paper, seasons, teaching
from classrooms.home_range.views.review import comparing, debriefs, experiments, lab, pages

_review = [
    path("turtles/", pages.turtles, name="review-turtles"),
    path("turtles/<id:number>/", debriefs.of_seat, name="review-debrief"),
    path("turtles/<id:number>/<slug:name>.png", debriefs.seat_chart, name="review-debrief-chart"),
    path("replay/frame/", pages.replay_frame, name="review-frame"),
    path("lab/", lab.for_the_teacher, name="review-lab"),
    path("lab/generations/", experiments.teachers_descent, name="review-descent"),
    path("compare/", comparing.from_season, name="review-compare"),
    path("downloads/", pages.downloads, name="review-downloads"),
    path("downloads/<str:name>", pages.file, name="review-file"),
    path("charts/<slug:name>.png", pages.chart, name="review-chart"),
]
_season = [
    path("chart-table/", own_chart.for_the_teacher, name="chart-table"),
    path("results/", pages.results, name="results"),
    path("edit/", seasons.edit, name="edit-season"),
    path("again/", seasons.again, name="again"),
    path("rescue/paper/", rescue_paper.sheets, name="rescue-paper"),
    path("rescue/score/", rescue_paper.score, name="rescue-score"),
    path("predators/", seasons.predators, name="predators"),
]
_player = [
    path("debrief/", debriefs.own, name="debrief"),
    path("debrief/<slug:name>.png", debriefs.own_chart, name="debrief-chart"),
    path("lab/", lab.for_a_student, name="lab"),
    path("lab/generations/", experiments.students_descent, name="descent"),
    path("chart-table/", own_chart.for_a_student, name="own-chart-table"),
    path("practise/", practice.another_deck, name="another-deck"),
    path("rules/", play.rules, name="play-rules"),
    path("map/", play.map_in_words, name="play-map"),
    path("last-design/", play.last_design, name="last-design"),
]

urlpatterns = [
    path("teach/classes/<id:pk>/compare/", comparing.from_class, name="class-compare"),
    path("teach/seasons/new/", seasons.new, name="new-season"),
    path("teach/seasons/preview/", seasons.preview, name="season-preview"),
    path("teach/seasons/forecast/", seasons.forecast, name="season-forecast"),
    path("teach/presets/", seasons.save_preset, name="save-preset"),
    path("teach/presets/<id:pk>/delete/", seasons.delete_preset, name="delete-preset"),
    path("tutorial/", teaching.tutorial, name="tutorial"),
    path("practice/", practice.start, name="practice"),
    path("practice/rescue/", practice.rescue, name="practice-rescue"),
    path("practice/preview/", practice.preview, name="practice-preview"),
    path("rules/", teaching.rules, name="rules"),
    path("paper/cut-outs/", teaching.cut_outs, name="cut-outs"),
    path("teach/seasons/<code:code>/review/", include(_review)),
    path("teach/seasons/<code:code>/", include(_season)),
    path("play/<code:code>/", include(_player)),
]
