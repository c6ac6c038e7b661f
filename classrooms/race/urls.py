"""Routes that only Save the Turtle has."""

from django.urls import path

from classrooms.race.views import playing, population, review, starting

urlpatterns = [
    path("race/", starting.start, name="race"),
    path("race/friends/", starting.with_friends, name="race-friends"),
    path("race/join/", starting.join, name="race-join"),
    path("race/join/<code:code>/", starting.join, name="race-join"),
    path("race/population/", population.run, name="population"),
    path("rules/race/", starting.rules, name="race-rules"),
    path("paper/race-board/", starting.paper_board, name="race-board"),
    path("play/<code:code>/host/start/", playing.start, name="host-start"),
    path("play/<code:code>/host/pause/", playing.pause, name="host-pause"),
    path("play/<code:code>/host/remove/", playing.remove, name="host-remove"),
    path("teach/race/", starting.for_classes, name="set-race"),
    path("teach/classes/<id:pk>/race/", starting.for_class, name="new-race"),
    path("teach/seasons/<code:code>/races/", review.summary, name="race-review"),
    path("teach/seasons/<code:code>/races/charts/<slug:name>.png", review.chart, name="race-chart"),
    path("teach/seasons/<code:code>/races/downloads/<str:name>", review.file, name="race-file"),
]
