"""Routes for guided lessons, and for marks."""

from django.urls import include, path

from classrooms.views import steering
from classrooms.views.lessons import setting_up, student, teacher
from classrooms.views.review import gradebook, marking, school_file

_season = [
    path("lesson/", setting_up.edit, name="edit-lesson"),
    path("step/", steering.step, name="step"),
    path("steps/<slug:id>/", teacher.evidence, name="step-evidence"),
    path("steps/<slug:id>/answers/", teacher.answers, name="step-answers"),
    path("steps/<slug:id>/pick/", teacher.pick, name="pick"),
    path("marks/", marking.marking, name="marking"),
    path("marks/return/", marking.hand_back, name="return-marks"),
    path("marks/school/", school_file.page, name="school-file"),
]
_student = [
    path("step/", student.go, name="step-alone"),
    path("steps/<slug:id>/", student.work, name="own-step"),
    path("steps/<slug:id>/turtles.csv", student.data, name="class-data"),
    path("marks/", marking.own, name="own-marks"),
]

urlpatterns = [
    path("teach/lessons/", setting_up.unit, name="lessons"),
    path("teach/lessons/<slug:key>/", setting_up.new, name="new-lesson"),
    path("teach/comments/", marking.comments, name="comments"),
    path("teach/classes/<id:pk>/marks.csv", gradebook.points_file, {"ending": "csv"}, name="points-csv"),
    path("teach/classes/<id:pk>/marks.xlsx", gradebook.points_file, {"ending": "xlsx"}, name="points-xlsx"),
    path("teach/seasons/<code:code>/", include(_season)),
    path("play/<code:code>/", include(_student)),
]
