"""Routes for guided lessons."""

from django.urls import include, path

from classrooms.lessons.views import answers, setting_up, student, teacher, word_bank

_season = [
    path("lesson/", setting_up.edit, name="edit-lesson"),
    path("step/", teacher.go, name="step"),
    path("at-home/", teacher.finish_at_home, name="finish-at-home"),
    path("steps/<slug:id>/", teacher.evidence, name="step-evidence"),
    path("steps/<slug:id>/answers/", answers.listed, name="step-answers"),
    path("steps/<slug:id>/pick/", answers.pick, name="pick"),
]

urlpatterns = [
    path("guide/", setting_up.guide, name="guide"),
    path("", include("classrooms.lessons.library_urls")),
    path("teach/lessons/<slug:key>/", setting_up.new, name="new-lesson"),
    path("teach/classes/<id:pk>/word-bank/", word_bank.choose, name="word-bank"),
    path("play/<code:code>/step/", student.go, name="step-alone"),
    path("play/<code:code>/steps/<slug:id>/", student.work, name="own-step"),
    path("play/<code:code>/steps/<slug:id>/turtles.csv", student.data, name="class-data"),
    path("teach/seasons/<code:code>/", include(_season)),
]
