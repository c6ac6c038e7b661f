import re

import pytest

from classrooms.models.review import Answer
from classrooms.review.questions import field_name, questions_of
from tests.lessons import Desk, Pupil, new_season
from tests.review.known import own_page, plain, review, rows_of, table_after

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql"), pytest.mark.quick]
OWN = {"prediction": "Who wins?", "choices": "Shy\r\nBold\r\n\r\nShy", "reflections": "Why <i>that</i>?"}


@pytest.fixture
def desk():
    return Desk(new_season({"calls": 4, "lives": 5}))


def answer(pupil, route, question, text):
    return pupil.client.post(f"{pupil.path}{route}/", {field_name(question): text}).status_code


def test_answers_reach_the_review_the_files_and_the_gradebook(desk):
    assert desk.press("questions", **OWN).status_code == 204
    room = desk.season.classroom
    room.students.create(name="Absent Abe")
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    assert "Who wins?" in own_page(ada, "card/").text
    assert [answer(ada, "predict", "Who wins?", text) for text in ("Shy", "Bold", "Neither")] == [
        200,
        200,
        400,
    ]
    assert answer(ada, "reflect", OWN["reflections"], "Too soon") == 409
    desk.press("start")
    ada.move()
    desk.next_call()
    assert answer(ben, "predict", "Who wins?", "Shy") == 409
    desk.finish()
    assert answer(ada, "reflect", OWN["reflections"], "=Sun\r\n<b>é") == 200
    assert answer(ada, "reflect", OWN["reflections"], "x" * 1001) == 400

    page = review(desk, "answers/").text
    assert [row[:2] for row in table_after(page, 'class="tally"')] == [["Shy", "0"], ["Bold", "1"]]
    assert "=Sun\n&lt;b&gt;é" in page
    assert ">Ada<" not in page
    assert ">Ada<" in review(desk, "answers/?names=real").text
    rows = rows_of(review(desk, "downloads/answers.csv").content)
    assert [(row["student"], row["kind"], row["answer"]) for row in rows] == [
        ("Ada", "prediction", "Bold"),
        ("Ada", "reflection", "'=Sun <b>é"),
    ]

    book = table_after(desk.client.get(f"/teach/classes/{room.pk}/gradebook/").text, 'class="gradebook"')
    assert book == [
        ["Absent Abe", "Absent"],
        ["Ada", "Started Answered 1 of 1"],
        ["Ben", "Not started"],
    ]
    assert "=Sun <b>é" in plain(desk.client.get(f"{desk.path}marks/").text)
    marks = rows_of(desk.client.get(f"/teach/classes/{room.pk}/gradebook.csv").content)
    assert [list(row.values())[2] for row in marks] == ["absent", "took_part", "not_started"]

    talk = re.search(r"<ol>(.*?)</ol>", review(desk).text, re.S)[1]
    assert talk.count("<li>") == 3
    assert plain(talk).startswith("Why <i>that</i>? What made a place a good home")


def test_an_edit_never_puts_an_answer_under_other_words(desk):
    ada, before = Pupil(desk.season, "Ada"), questions_of(desk.season).prediction
    assert answer(ada, "predict", before, "Most") == 200
    desk.press("questions", **OWN)
    assert answer(ada, "predict", before, "Few") == 400
    assert list(Answer.objects.values_list("question", "text")) == [(before, "Most")]
    assert plain(before) in plain(review(desk, "answers/").text)


def test_the_prediction_is_optional_and_defaults_are_a_teachers_own(desk):
    desk.press("questions", **{**OWN, "prediction": ""}, as_default="on")
    assert own_page(Pupil(desk.season, "Ada"), "card/").text.strip() == ""
    assert questions_of(new_season(classroom=desk.season.classroom)).reflections == (OWN["reflections"],)
    assert "road" in questions_of(new_season({"road": True})).reflections[-1]


@pytest.mark.parametrize(
    ("text", "cause"), [("\n".join("abcdefg"), "6 lines"), ("x" * 201, "200 characters")]
)
def test_too_many_or_too_long_questions_are_refused(desk, text, cause):
    refusal = desk.press("questions", reflections=text)
    assert refusal.status_code == 400
    assert cause in refusal.text


def test_a_prediction_that_was_begun_can_be_finished_until_the_first_round_closes(desk):
    ada = Pupil(desk.season, "Ada")
    name = field_name(questions_of(desk.season).prediction)
    desk.press("start")
    desk.next_call()
    assert ada.press("predict", seat=[], begun="on", **{name: "Few"}).status_code == 200
    desk.next_call()
    assert "stays as it was: “Few”" in ada.press("predict", seat=[], begun="on", **{name: "Most"}).text
    assert Answer.objects.get().text == "Few"


def test_new_defaults_leave_finished_seasons_as_they_were_asked(desk):
    room = desk.season.classroom
    finished, coming = Desk(new_season({"calls": 4}, classroom=room)), new_season(classroom=room)
    homework = new_season({"calls": 4}, classroom=room, pace="own")
    Pupil(homework, "Ada").play_on()
    Pupil(finished.season, "Ada")
    finished.press("start")
    finished.finish()
    before = questions_of(finished.season)
    desk.press("questions", **OWN, as_default="on")
    assert questions_of(finished.season) == questions_of(homework) == before
    assert questions_of(coming).prediction == OWN["prediction"]
