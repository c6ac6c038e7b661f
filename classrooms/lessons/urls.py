"""Routes for guided lessons."""

from django.urls import include, path

from classrooms.lessons.views import answers, setting_up, student, teacher

_season = [
    path("lesson/", setting_up.edit, name="edit-lesson"),
    path("step/", teacher.go, name="step"),
    path("steps/<slug:id>/", teacher.evidence, name="step-evidence"),
    path("steps/<slug:id>/answers/", answers.listed, name="step-answers"),
    path("steps/<slug:id>/pick/", answers.pick, name="pick"),
]
_student = [
    path("step/", student.go, name="step-alone"),
    path("steps/<slug:id>/", student.work, name="own-step"),
    path("steps/<slug:id>/turtles.csv", student.data, name="class-data"),
]

urlpatterns = [
    path("guide/", setting_up.guide, name="guide"),
    path("teach/lessons/", setting_up.unit, name="lessons"),
    path("teach/lessons/<slug:key>/", setting_up.new, name="new-lesson"),
    path("teach/seasons/<code:code>/", include(_season)),
    path("play/<code:code>/", include(_student)),
]
