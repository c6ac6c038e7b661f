"""Routes for questions, answers, marks and the gradebook."""

from django.urls import include, path

from classrooms.coursework.views import answering, asking, gradebook, marking, school_file

_season = [
    path("questions/", asking.edit, name="questions"),
    path("review/answers/", asking.read_answers, name="review-answers"),
    path("marks/", marking.marking, name="marking"),
    path("marks/return/", marking.hand_back, name="return-marks"),
    path("marks/school/", school_file.page, name="school-file"),
    path("marks/<slug:key>/news/", marking.news, name="marking-news"),
    path("marks/<slug:key>/points/", marking.set_points, name="set-points"),
    path("marks/<slug:key>/<id:player>/", marking.paper, name="mark"),
    path("review/", asking.summary, name="review"),
]
_player = [
    path("card/", answering.card, name="review-card"),
    path("reflect/", answering.reflect, name="reflect"),
    path("answers/<slug:key>/", answering.answer, name="answer"),
    path("marks/", answering.own_marks, name="own-marks"),
]
_class = [
    path("gradebook/", gradebook.gradebook_page, name="gradebook"),
    path("gradebook.csv", gradebook.gradebook_file, name="gradebook-file"),
    path("marks.csv", gradebook.points_file, {"ending": "csv"}, name="points-csv"),
    path("marks.xlsx", gradebook.points_file, {"ending": "xlsx"}, name="points-xlsx"),
]

urlpatterns = [
    path("teach/comments/", marking.comments, name="comments"),
    path("teach/seasons/<code:code>/", include(_season)),
    path("play/<code:code>/", include(_player)),
    path("teach/classes/<id:pk>/", include(_class)),
]
