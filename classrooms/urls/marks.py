"""Routes for marks."""

from django.urls import include, path

from classrooms.views.review import gradebook, marking, school_file

_season = [
    path("marks/", marking.marking, name="marking"),
    path("marks/return/", marking.hand_back, name="return-marks"),
    path("marks/school/", school_file.page, name="school-file"),
]
_student = [
    path("marks/", marking.own, name="own-marks"),
]

urlpatterns = [
    path("teach/comments/", marking.comments, name="comments"),
    path("teach/classes/<id:pk>/marks.csv", gradebook.points_file, {"ending": "csv"}, name="points-csv"),
    path("teach/classes/<id:pk>/marks.xlsx", gradebook.points_file, {"ending": "xlsx"}, name="points-xlsx"),
    path("teach/seasons/<code:code>/", include(_season)),
    path("play/<code:code>/", include(_student)),
]
