import re

import pytest

from classrooms.coursework import seasons
from classrooms.coursework.questions import questions_of
from tests.classroom import Desk, Pupil, new_season
from tests.coursework.work import key_of, keys, marking, stored, write
from tests.home_range.known import own_page, plain, review, rows_of, table_after

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql"), pytest.mark.quick]
OWN = {"prediction": "Who wins?", "choices": "Shy\r\nBold\r\n\r\nShy", "reflections": "Why <i>that</i>?"}


@pytest.fixture
def desk():
    return Desk(new_season({"calls": 4, "lives": 5}))


def answer(pupil, part, question, text):
    return write(pupil, key_of(pupil.player.season, question), **{part: text}).status_code


def test_answers_reach_the_review_the_files_and_the_gradebook(desk):
    assert desk.press("questions", **OWN).status_code == 204
    room = desk.season.classroom
    room.students.create(name="Absent Abe")
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    assert "Who wins?" in own_page(ada, "card/").text
    assert [answer(ada, "prediction", "Who wins?", text) for text in ("Shy", "Bold", "Neither")] == [
        200,
        200,
        400,
    ]
    assert answer(ada, "reflection", OWN["reflections"], "Too soon") == 409
    desk.press("start")
    ada.move()
    desk.next_call()
    desk.next_call()
    assert answer(ben, "prediction", "Who wins?", "Shy") == 409
    desk.finish()
    assert answer(ada, "reflection", OWN["reflections"], "=Sun\r\n<b>é") == 200
    assert answer(ada, "reflection", OWN["reflections"], "x" * 5001) == 400

    page = review(desk).text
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


def test_another_question_never_gets_the_answers_to_the_one_that_went(desk):
    ada, before = Pupil(desk.season, "Ada"), questions_of(desk.season).prediction
    assert answer(ada, "prediction", before, "Most") == 200
    desk.press("questions", **OWN)
    assert "checked" not in own_page(ada, "card/").text
    rows = rows_of(review(desk, "downloads/answers.csv").content)
    assert [(row["question"], row["answer"]) for row in rows] == [(before, "Most")]


def test_a_question_with_a_typo_mended_keeps_its_answers_under_the_words_they_were_given_to(desk):
    desk.press("questions", reflections="Why did the turtels die?\nWhat next?")
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    desk.press("start")
    desk.finish()
    why, next = keys(desk.season)
    write(ada, why, reflection="Cars")
    desk.press("questions", reflections="What next?\nWhy did the turtles die?")
    assert keys(desk.season) == [next, why]
    write(ben, why, reflection="Foxes")
    rows = rows_of(review(desk, "downloads/answers.csv").content)
    assert [(row["question"], row["answer"]) for row in rows] == [
        ("Why did the turtels die?", "Cars"),
        ("Why did the turtles die?", "Foxes"),
    ]
    desk.press("questions", reflections="Why did the turtels die?\nWhy did the turtles die?")
    assert len(set(keys(desk.season))) == 2


def test_words_on_their_way_to_a_question_that_was_taken_out_are_kept_and_can_be_reached(desk):
    ada, ben = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ben")
    desk.press("start")
    desk.finish()
    first = keys(desk.season)[0]
    desk.press("questions", **OWN)
    assert write(ada, first, reflection="Still typing").status_code == 200
    assert "Still typing" in own_page(ada, "reflect/").text
    assert "good home" not in own_page(ben, "reflect/").text
    assert re.search("No longer asked.*Still typing", marking(desk, first), re.S)


def test_the_usual_questions_follow_the_settings_and_a_teachers_own_do_not(desk):
    def change(**settings):
        seasons.change(desk.season.pk, {**desk.season.settings, **settings}, "meadow")
        return questions_of(desk.season).reflections

    assert "road" in change(road=True)[-1]
    assert "road" not in change(road=False)[-1]
    desk.press("questions", **OWN)
    assert change(road=True) == (OWN["reflections"],)


def test_built_in_words_are_translated_and_a_teachers_own_are_not(desk):
    desk.press("questions", prediction="Save", choices="Few\nClaim")
    ada = Pupil(desk.season, "Ada")
    card = plain(ada.client.get(f"{ada.path}card/", headers={"Accept-Language": "nl"}).text)
    assert re.match(r"(.*! .*\. )?Save Weinig Claim", card), card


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
    [key] = keys(desk.season, "prediction")
    desk.press("start")
    desk.next_call()
    assert write(ada, key, prediction="Few").status_code == 200
    desk.next_call()
    assert "stays as it was: “Few”" in write(ada, key, prediction="Most").text
    assert stored(ada, key)["values"] == {"prediction": "Few"}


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
