import csv
import io
import json
import re
import zipfile

import pytest
from openpyxl import load_workbook

from classrooms.coursework import scores
from classrooms.coursework.views.marking import OWN_COMMENTS
from classrooms.data.privacy import deleting
from classrooms.lessons import pacing
from classrooms.lessons.document import Lesson
from classrooms.models import Player
from classrooms.models.coursework import Mark
from classrooms.roster import corrections
from tests.classroom import Desk, class_in_play, new_teacher
from tests.coursework.work import keys, mark, marking, paper, set_points, stored, write
from tests.lessons.classes import adapted, go, in_lesson, pick
from tests.roster.school import words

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


def hand_back(desk):
    return desk.press("marks/return", on="on").text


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


def test_a_marked_answer_stays_while_it_has_points_or_its_student_sees_some(written):
    desk, ada, *_ = written
    mark(desk, WRITE, ada, points=2)
    assert "has marked this" in write(ada, WRITE, claim="Better").text
    assert "has marked this" in stored(ada, WRITE)["closed"]
    hand_back(desk)
    mark(desk, WRITE, ada, points="")
    assert write(ada, WRITE, claim="Better").status_code == 409
    hand_back(desk)
    assert write(ada, WRITE, claim="Better").status_code == 200


def test_points_for_an_answer_that_has_changed_are_not_taken_and_the_comment_waits_for_a_reading(written):
    desk, _ada, ben, *_ = written
    seen = paper(desk, WRITE, ben)
    write(ben, WRITE, evidence="Added since")
    told = mark(desk, WRITE, ben, seen, points=1, comment="No evidence").json()
    assert told["values"] == {"points": "", "comment": "No evidence"}
    assert "This answer has changed" in told["why_not"]
    assert "Added since" in told["answer"]
    assert "Changed since you read it" in told["tags"]
    assert "1 stays here until you have read" in hand_back(desk)
    assert "No evidence" not in own_marks(ben)
    assert "Changed since" not in mark(desk, WRITE, ben).json()["tags"]
    hand_back(desk)
    assert "No evidence" in own_marks(ben)


def test_a_second_marker_replaces_nothing_unseen(written):
    desk, ada, *_ = written
    colleague = Desk(desk.season)
    colleague.client.force_login(second := new_teacher("ms-second"))
    desk.season.classroom.teachers.add(second)
    seen, mine = paper(colleague, WRITE, ada), {"points": 1, "comment": "Too short."}
    mark(desk, WRITE, ada, points=3, comment="Good start.")
    stale = mark(colleague, WRITE, ada, seen, **mine)
    assert (stale.status_code, stale.json()["values"]) == (409, {"points": "3", "comment": "Good start."})
    again = mark(colleague, WRITE, ada, stale.json(), **mine, **{"was-points": "", "was-comment": ""}).json()
    assert again["values"] == {"points": "3", "comment": "Good start. Too short."}
    assert "changed on another page" in again["why_not"]
    assert mark(colleague, WRITE, ada, again, points=1).json()["values"]["points"] == "1"
    assert "ms-second" in paper(desk, WRITE, ada)["tags"]
    assert "ms-second" not in paper(colleague, WRITE, ada)["tags"]


def test_students_see_what_was_last_returned_and_the_page_counts_what_waits(written):
    desk, ada, ben, cem, _dee = written
    mark(desk, WRITE, ada, points=3, comment="Good")
    mark(desk, WRITE, ben, points=2)
    assert "2 changes wait" in marking(desk)
    assert "wait" not in hand_back(desk)
    returned = [own_marks(one) for one in (ada, ben, cem)]
    mark(desk, WRITE, ada, comment="Good, but you rea")
    mark(desk, WRITE, ben, points="")
    assert [own_marks(one) for one in (ada, ben, cem)] == returned
    mark(desk, WRITE, ben, points=1)
    mark(desk, WRITE, cem, points=4)
    assert [own_marks(one) for one in (ada, ben, cem)] == returned
    assert "3 changes wait" in marking(desk)
    mark(desk, WRITE, ada, comment="Good")
    assert "2 changes wait" in desk.client.get(f"{desk.path}marks/{WRITE}/news/").json()["returning"]
    assert "3 marks are with their students" in hand_back(desk)
    assert own_marks(ada) == returned[0]
    assert re.search("Mark changed.*1 of 4 points", own_marks(ben))
    assert "4 of 4 points" in own_marks(cem)
    assert ["has changed a mark" in one.text for one in (ada, ben, cem)] == [False, True, False]


def test_an_answer_stays_under_its_own_words_in_marking_and_in_the_students_marks(written):
    desk, ada, ben, cem, dee = written
    before, now = str(Lesson.of(desk.season).step(WRITE).prompt), "What about a railway?"
    pacing.change(desk.season.pk, adapted(Lesson.of(desk.season), wording={WRITE: now}))
    told = write(ben, WRITE, claim="From an old tab", wording=0).json()
    assert (now in told["reworded"], told["wording"]) == (True, 1)
    write(cem, WRITE, evidence="Trains too", wording=1)
    write(dee, WRITE, claim="Rails", wording=1)
    notes = [
        re.findall(r"(\w+) when the question was: “(.*?)”", paper(desk, WRITE, one)["answer"])
        for one in written[1:]
    ]
    assert notes == [[("Written", before)], [("Written", before)], [("Begun", before)], []]
    for pupil in (ada, dee):
        mark(desk, WRITE, pupil, points=2)
    hand_back(desk)
    assert [(before in own_marks(one), now in own_marks(one)) for one in (ada, dee)] == [
        (True, False),
        (False, True),
    ]
    assert [row[3] for row in scores.table(desk.season).rows] == [before, now]


def test_points_are_whole_or_half_with_a_point_or_a_comma(written):
    desk, ada, *_ = written
    for typed, kept in {"2.5": 2.5, "3,5": 3.5, " 4 ": 4, ",5": 0.5, "2.": 2, "1,50": 1.5, "0": 0}.items():
        mark(desk, WRITE, ada, points=typed)
        assert Mark.objects.get().points == kept
    for typed in ("4.5", "2.25", "-1", "1e0", "nan", ".", "2,5,5"):
        assert "whole or half points, from 0 to 4" in mark(desk, WRITE, ada, points=typed).text
    mark(desk, WRITE, ada, points="2,5")
    hand_back(desk)
    assert re.search("2.5 of 4 points ?: A claim, with evidence", own_marks(ada))
    assert (points(desk)[1][2], points(desk, "xlsx")[1][2]) == ("2.5", 2.5)


def test_a_comment_has_room_for_2000_characters(written):
    desk, ada, *_ = written
    assert mark(desk, WRITE, ada, comment="é" * 2000).json()["values"]["comment"] == "é" * 2000
    assert "2001 characters" in mark(desk, WRITE, ada, comment="é" * 2001).text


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
    first = points(desk)
    mark(desk, DISCUSS, ada, points=3)
    assert points(desk) == first
    assert first[0][2].endswith("What does a road do? (max 4)")
    assert "out of 14" in set_points(desk, DISCUSS, most=10).text
    assert points(desk, "xlsx")[0][2].endswith("(max 14)")
    assert [row[2] for row in points(desk, "xlsx")[1:]] == [7, None, None, None]
    assert desk.client.get(f"{path}/").text.count("Partly marked") == 2
    assert "has no number in the files" in desk.client.get(f"{path}/").text
    assert desk.client.get(f"{path}.csv").content == released


def test_a_new_maximum_waits_to_be_returned_and_never_falls_below_points_that_were_given(written):
    desk, ada, *_ = written
    mark(desk, WRITE, ada, points=3)
    hand_back(desk)
    assert "1 answer has more than 2 points" in set_points(desk, WRITE, most=2).text
    assert "from 1 to 100" in set_points(desk, WRITE, most=0).text
    assert "1 change waits" in set_points(desk, WRITE, most=10).text
    assert "3 of 4 points" in own_marks(ada)
    mark(desk, WRITE, ada, points="7.5")
    hand_back(desk)
    assert re.search("7.5 of 10 points ?: Also a reason", own_marks(ada))


def test_what_counts_follows_the_steps_but_keeps_the_teachers_choice_and_points_that_were_given():
    def counting(*skipped):
        pacing.change(desk.season.pk, adapted(Lesson.of(desk.season), skipped=skipped))
        return dict(desk.season.prompts.filter(counts=True).values_list("key", "most"))

    desk, [ada] = in_lesson(names=["Ada"])
    assert counting() == {WRITE: 4}
    assert counting(WRITE) == {DISCUSS: 4}
    assert counting() == {DISCUSS: 4, WRITE: 4}
    set_points(desk, DISCUSS, counts=False)
    set_points(desk, WRITE, most=6)
    assert counting() == {WRITE: 6}
    mark(desk, WRITE, ada, points=0)
    assert counting(WRITE) == {WRITE: 6}


def test_of_two_players_of_one_student_only_the_earlier_counts_in_every_file(written):
    desk, ada, ben, *_ = written
    mark(desk, WRITE, ada, points=1)
    mark(desk, WRITE, ben, points=4)
    Player.objects.filter(pk=ben.player.pk).update(student=ada.player.student)
    assert points(desk)[1][1:] == ["Ada Lovelace", "1"]
    assert [row[4] for row in scores.table(desk.season).rows] == [1]
    assert "Claim 1" not in desk.client.get(f"/teach/classes/{desk.season.classroom_id}/gradebook.csv").text
    assert marking(desk).count("Not in the gradebook") == 1


def test_a_mark_follows_a_correction_of_who_played(written):
    desk, ada, *_ = written
    mark(desk, WRITE, ada, points=4)
    corrections.rename_player(ada.player, "Zed Right")
    assert [row[1:] for row in points(desk)[1:] if row[2]] == [["Zed Right", "4"]]


def test_a_plain_seasons_answers_can_be_marked_too():
    desk, ada, _ben = class_in_play("Ada Ben", {"calls": 4})
    desk.finish()
    first, second, _third = keys(desk.season)
    write(ada, first, reflection="Near food")
    assert "Near food" in marking(desk)
    assert "out of 12" in marking(desk)
    mark(desk, first, ada, points=2)
    hand_back(desk)
    assert "Near food 2 of 4 points" in own_marks(ada)
    assert write(ada, first, reflection="Other").status_code == 409
    assert write(ada, second, reflection="Luck").status_code == 200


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
