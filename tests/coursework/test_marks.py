import csv
import io
import json
import re
import zipfile

import pytest
from openpyxl import load_workbook

from classrooms.models.lessons import Mark
from classrooms.privacy import deleting
from classrooms.review.questions import field_name, questions_of
from classrooms.roster import corrections
from classrooms.views.review.marking import OWN_COMMENTS
from tests.classes.school import words
from tests.guided.classes import HX, go, in_lesson, mark, marking, pick, write
from tests.lessons import class_in_play

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]
WRITE, DISCUSS = "road-write", "road-discuss"


@pytest.fixture
def written():
    desk, pupils = in_lesson()
    go(desk, WRITE)
    for number, pupil in enumerate(pupils[:3]):
        write(pupil, WRITE, claim=f"Claim {number}")
    return desk, *pupils


def own_marks(pupil):
    return words(pupil.client.get(f"{pupil.path}marks/"))


def points(desk, ending="csv"):
    content = desk.client.get(f"/teach/classes/{desk.season.classroom_id}/marks.{ending}").content
    if ending == "xlsx":
        return [list(row) for row in load_workbook(io.BytesIO(content)).active.values]
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_student_sees_only_their_own_mark_and_only_once_it_is_returned(written):
    desk, ada, ben, cem, _dee = written
    mark(desk, WRITE, ada, points=3, comment="Well <argued>")
    mark(desk, WRITE, ben, points=0, comment="Look again")
    assert "argued" not in own_marks(ada)
    assert "marked" not in ada.view()["parts"]
    assert "2 marks are with their students" in desk.press("marks/return", on="on").text
    assert "See your marks" in ada.text
    assert "See your marks" not in cem.text
    assert re.search("Claim 0 3 of 4 points ?: Also a reason.*Well <argued>", own_marks(ada))
    assert "0 of 4 points" in own_marks(ben)
    assert "Look again" not in own_marks(ada) + own_marks(cem) + ada.text
    desk.press("marks/return")
    assert "argued" not in own_marks(ada)


def test_a_marked_answer_stays_and_one_that_changed_under_the_teachers_eyes_says_so(written):
    desk, ada, ben, *_ = written
    stale = re.search(rf'name="(points-{ben.player.pk}-\w+)"', marking(desk))[1]
    write(ben, WRITE, evidence="Added since")
    desk.client.post(f"{desk.path}marks/?prompt={WRITE}", {stale: 1})
    mark(desk, WRITE, ada, points=2)
    assert marking(desk).count("Changed since you read it") == 1
    assert "has marked this" in write(ada, WRITE, claim="Better").text
    mark(desk, WRITE, ada, points="")
    assert write(ada, WRITE, claim="Better").status_code == 200
    assert mark(desk, WRITE, ada, points=5).status_code == 400


def test_names_can_be_hidden(written):
    desk, *_ = written
    assert "Lovelace" in marking(desk)
    assert not re.search("Lovelace|Okri|Dee", marking(desk, query="&names=hidden"))


def test_the_gradebook_has_numbers_only_for_work_that_is_wholly_marked(written):
    desk, ada, ben, _cem, dee = written
    path = f"/teach/classes/{desk.season.classroom_id}/gradebook"
    released = desk.client.get(f"{path}.csv").content
    for pupil, given in ((ada, 4), (ben, 1), (dee, 0)):
        mark(desk, WRITE, pupil, points=given)
    assert [row[1:] for row in points(desk)[1:]] == [
        ["Ada Lovelace", "4"],
        ["Ben Okri", "1"],
        ["Cem Yıldız", ""],
        ["Dee Dee", "0"],
    ]
    mark(desk, DISCUSS, ada, points=3)
    assert points(desk, "xlsx")[0][2].endswith("What does a road do? (max 8)")
    assert [row[2] for row in points(desk, "xlsx")[1:]] == [7, None, None, None]
    assert desk.client.get(f"{path}/").text.count("Partly marked") == 2
    assert desk.client.get(f"{path}.csv").content == released


def test_a_mark_follows_a_correction_of_who_played(written):
    desk, ada, *_ = written
    mark(desk, WRITE, ada, points=4)
    corrections.rename_player(ada.player, "Zed Right")
    assert [row[1:] for row in points(desk)[1:] if row[2]] == [["Zed Right", "4"]]


def test_a_plain_seasons_answers_can_be_marked_too():
    desk, ada, _ben = class_in_play("Ada Ben", {"calls": 4})
    desk.finish()
    first, second, _third = map(field_name, questions_of(desk.season).reflections)
    ada.client.post(f"{ada.path}reflect/", {first: "Near food"}, headers=HX)
    assert "Near food" in marking(desk)
    mark(desk, first, ada, points=2)
    desk.press("marks/return", on="on")
    assert "Near food 2 of 4 points" in own_marks(ada)
    assert ada.client.post(f"{ada.path}reflect/", {first: "Other"}, headers=HX).status_code == 409
    assert ada.client.post(f"{ada.path}reflect/", {second: "Luck"}, headers=HX).status_code == 200


def test_a_teacher_keeps_comments_up_to_a_limit(written):
    desk, *_ = written
    sent = [
        desk.client.post("/teach/comments/", {"text": f"Mine {n}"}) for n in (0, *range(OWN_COMMENTS + 1))
    ]
    assert [answer.status_code for answer in sent] == [200] * (OWN_COMMENTS + 1) + [409]
    first = desk.season.classroom.teachers.get().comments.first()
    other, _ = in_lesson(names=("Zoe",))
    other.client.post("/teach/comments/", {"drop": first.pk})
    assert "Mine 0" in marking(desk)
    assert "Mine 0" not in marking(other)
    assert "Mine 0" not in desk.client.post("/teach/comments/", {"drop": first.pk}).text


def test_exports_hold_marks_and_picks_and_deleting_takes_them(written):
    desk, ada, ben, *_ = written
    mark(desk, WRITE, ada, points=3, comment="=For Ada")
    mark(desk, WRITE, ben, points=1, comment="For Ben")
    pick(desk, WRITE, ada, "show")
    desk.client.post("/teach/comments/", {"text": "Kept for later"})
    student = ada.player.student
    own = zipfile.ZipFile(io.BytesIO(desk.client.get(f"/teach/students/{student.pk}/export/").getvalue()))
    [season] = json.loads(own.read("student.json"))["seasons"]
    assert season["marks"] == [{"prompt": WRITE, "points": 3, "comment": "=For Ada", "returned": False}]
    assert season["picks"][0]["shown"] == {"claim": "Claim 0"}
    whole = zipfile.ZipFile(io.BytesIO(desk.client.get("/teach/data/export/").getvalue()))
    text = b"".join(map(whole.read, whole.namelist())).decode(errors="replace")
    assert all(one in text for one in ("3,'=For Ada", "1,For Ben", "Kept for later", '"key": "road"'))
    deleting.delete_student(student)
    assert list(Mark.objects.values_list("comment", flat=True)) == ["For Ben"]
