"""Routes for guided lessons."""

from django.urls import include, path

from classrooms.lessons.views import answers, editor, rehearsal, setting_up, student, teacher, word_bank

_season = [
    path("lesson/", editor.edit, name="edit-lesson"),
    path("lesson/try/", editor.rehearse, name="try-lesson"),
    path("lesson/update/", editor.update, name="update-lesson"),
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
    path("teach/library/<id:pk>/edit/", editor.edit, name="edit-own-lesson"),
    path("teach/library/<id:pk>/edit/try/", editor.rehearse, name="try-own-lesson"),
    path("teach/library/<id:pk>/set/", setting_up.own, name="set-own-lesson"),
    path("play/<code:code>/rehearsal/", rehearsal.steer, name="rehearse"),
    path("teach/classes/<id:pk>/word-bank/", word_bank.choose, name="word-bank"),
    path("play/<code:code>/step/", student.go, name="step-alone"),
    path("play/<code:code>/steps/<slug:id>/", student.work, name="own-step"),
    path("play/<code:code>/steps/<slug:id>/turtles.csv", student.data, name="class-data"),
    path("teach/seasons/<code:code>/", include(_season)),
]
