"""Partners' answers and marks: each their own, unless the question is joint."""

import pytest

from classrooms.coursework.queue import unmarked
from classrooms.models import Player, Season
from tests.classroom import Pupil
from tests.coursework.work import HX, mark, marking, set_points, stored, write
from tests.lessons.classes import go, in_lesson, listed, play, work
from tests.roster.school import Office, exported_marks

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]
SAM, JO, MAX, KEY = "Samqir Lopez", "Jozwa Patel", "Maxqo Berg", "predators-write"


def at_the_writing():
    desk, pupils = in_lesson("predators", [SAM, MAX])
    pupils[0].add_partner(JO)
    play(desk, pupils)
    go(desk, KEY)
    desk.season.prompts.exclude(key=KEY).update(counts=False)
    return desk, Office(classroom=desk.season.classroom), *pupils


def claims():
    return {
        one.name: one.answers.filter(prompt__key=KEY).values_list("value__claim", flat=True).first()
        for one in Player.objects.all()
    }


def marks_for(pupil, key):
    return pupil.client.post(f"{pupil.path}marks/", {"key": key}, headers=HX)


def test_each_writes_their_own_and_only_their_key_shows_their_marks():
    desk, office, pupil, _other = at_the_writing()
    assert f"Pass to <bdi translate=no>{JO}" in work(pupil, KEY).text
    write(pupil, KEY, claim="Bold ones die.")
    mark(desk, KEY, pupil, points="4", comment="For the first")
    pupil.pass_to(JO)
    assert stored(pupil, KEY)["values"] == {}
    write(pupil, KEY, claim="Shy ones live.")
    mark(desk, KEY, pupil, points="1", comment="For the second")
    desk.press("marks/return", on="on")
    assert exported_marks(office, desk.season) == {SAM: 4, JO: 1}
    sam, jo = (Player.objects.get(name=name) for name in (SAM, JO))
    assert "See your marks" in pupil.text
    assert "For the" not in pupil.client.get(f"{pupil.path}marks/").text
    assert marks_for(pupil, Player.objects.get(name=MAX).key).status_code == 403
    for key, own, other in ((sam.spaced_key, "first", "second"), (jo.student.key, "second", "first")):
        page = marks_for(pupil, key).text
        assert f"For the {own}" in page
        assert f"For the {other}" not in page
    # Sending her away does not make the device his alone.
    pupil.client.post(f"{pupil.path}partners/", {"leaves": jo.pk})
    assert "For the" not in pupil.client.get(f"{pupil.path}marks/").text
    assert sam.spaced_key not in pupil.text + pupil.client.get(f"{pupil.path}sign-off/").text
    at_home = Pupil(desk.season)
    at_home.join("", key=jo.key)
    assert "For the second" in at_home.client.get(f"{pupil.path}marks/").text


def test_a_new_partner_cannot_read_the_marks_of_an_earlier_season():
    desk, office, _pupil, other = at_the_writing()
    mark(desk, KEY, other, comment="For one pair of eyes")
    desk.press("marks/return", on="on")
    assert "data-student-key" in other.text
    Pupil(office.season(), MAX, other.client).add_partner("New Partner")
    assert "For one pair" not in other.client.get(f"{other.path}marks/").text
    assert "data-student-key" not in other.text


def test_a_save_that_arrives_after_the_keyboard_has_passed_is_still_its_writers():
    _desk, _office, pupil, other = at_the_writing()
    sam = pupil.player.pk
    pupil.pass_to(JO)
    assert write(pupil, KEY, claim="Sent late", writer=sam).status_code == 200
    assert write(other, KEY, claim="Not mine", writer=sam).status_code == 409
    assert other.client.post(f"{other.path}pass/", {"to": sam}).status_code == 409
    assert claims() == {SAM: "Sent late", JO: None, MAX: None}


def test_one_writes_later_on_another_device():
    desk, _office, pupil, _other = at_the_writing()
    at_home = Pupil(desk.season)
    at_home.join("", key=Player.objects.get(name=JO).key)
    write(pupil, KEY, claim="In class")
    write(at_home, KEY, claim="At home")
    assert "Pass to" not in work(at_home, KEY).text
    assert claims() == {SAM: "In class", JO: "At home", MAX: None}


def test_a_joint_question_has_one_answer_and_is_marked_once_for_both():
    desk, office, pupil, _other = at_the_writing()
    write(pupil, KEY, claim="Begun before")
    set_points(desk, KEY, joint="on")
    page = work(pupil, KEY).text
    assert "One answer for all of you" in page
    assert "Pass to" not in page
    pupil.pass_to(JO)
    assert stored(pupil, KEY)["values"] == {"claim": "Begun before"}
    write(pupil, KEY, claim="Ours together")
    assert claims() == {SAM: "Ours together", JO: "Ours together", MAX: None}
    assert marking(desk, KEY).count("Ours together") == listed(desk, KEY).count("Ours together") == 1
    assert unmarked(Season.objects.all()) == {desk.season.pk: 1}
    pupil.pass_to(SAM)
    mark(desk, KEY, pupil, points="2")
    mark(desk, KEY, pupil, points="3")
    desk.press("marks/return", on="on")
    assert exported_marks(office, desk.season) == {SAM: 3, JO: 3}
    office.post("delete-student", office.student(SAM).pk)
    assert "Ours together" in marks_for(pupil, pupil.player.key).text
    assert exported_marks(office, desk.season) == {JO: 3}


def test_making_a_question_joint_replaces_nobodys_words():
    desk, office, pupil, _other = at_the_writing()
    write(pupil, KEY, claim="His own")
    pupil.pass_to(JO)
    write(pupil, KEY, claim="Her own")
    set_points(desk, KEY, joint="on")
    write(pupil, KEY, claim="Her own, longer")
    mark(desk, KEY, pupil, points="2")
    assert claims() == {SAM: "His own", JO: "Her own, longer", MAX: None}
    assert "His own" in marking(desk, KEY)
    assert exported_marks(office, desk.season) == {JO: 2}


def test_a_late_partner_shares_a_joint_answer_only_until_it_is_marked():
    desk, office, pupil, other = at_the_writing()
    set_points(desk, KEY, joint="on")
    write(pupil, KEY, claim="Open")
    write(other, KEY, claim="Marked")
    mark(desk, KEY, other, points="4")
    pupil.add_partner("In Time")
    other.add_partner("Too Late")
    assert (claims()["In Time"], claims()["Too Late"]) == ("Open", None)
    assert exported_marks(office, desk.season) == {MAX: 4}
