"""A launch as proof of who a student is, under the five promises about names."""

import io
import zipfile

from classrooms.data.privacy import deleting, exporting, purging
from classrooms.live import pace
from classrooms.lti import sending
from classrooms.models import Player, Student, Teacher
from classrooms.models.lti import Course, Launch, Member
from classrooms.models.seasons import Proof
from classrooms.roster import corrections, disputes
from classrooms.roster.holding import holding
from tests.accounts.browsers import is_signed_in
from tests.classroom import Pupil, new_season
from tests.data.stored import everything
from tests.lti.people import Teaching, Visit, words
from tests.lti.platform import LEARNER, TEST_USER


def test_the_same_link_opens_the_same_turtle_in_two_tabs_and_on_another_device(biology):
    ada = biology.pupil("id-ada")
    player = ada.player
    assert (player.student, player.proof) == (biology.student("id-ada"), Proof.VOUCHED)
    tabs = [Visit(biology.school, biology.course, "id-ada", biology.link, ada.client) for _tab in range(2)]
    assert [tab.arrive().goes_to for tab in reversed(tabs)] == [ada.path] * 2
    assert biology.pupil("id-ada").player == player == Player.objects.get()


def test_joining_by_code_is_the_same_student_and_typing_her_name_opens_nothing(biology):
    ada = biology.pupil("id-ada")
    assert (
        Pupil(new_season(classroom=biology.room), "Ada Okoye", ada.client).player.student
        == ada.player.student
    )
    assert Pupil(biology.season).join("Ada Okoye").status_code == 200
    assert biology.season.players.get() == ada.player


def test_whoever_typed_the_name_first_is_asked_about_once(biology):
    typed = Pupil(biology.season, "Ada Okoye").player
    visit = biology.launch("id-ada")
    assert "Is this you?" in visit.says
    assert typed.student.key not in visit.page.text
    assert visit.press(alone="on", was_me=typed.pk).goes_to.startswith("/play/")
    assert biology.pupil("id-ada").player == typed
    other = Pupil(biology.season, "Ben Visser").player
    visit = biology.launch("id-ben").press(alone="on", name_was_used="on")
    assert Pupil(biology.season, client=visit.browser).player != other
    assert len(disputes.in_season(biology.season.pk)) == 1


def test_a_shared_device_stops_being_the_last_child_and_the_teacher(biology):
    ada = biology.pupil("id-ada", biology.browser)
    assert not is_signed_in(ada.client)
    earlier = Pupil(new_season(classroom=biology.room), "Ada Okoye", ada.client)
    visit = biology.launch("id-ben", ada.client)
    assert "This device is playing as Ada Okoye" in visit.says
    visit.press(alone="on")
    assert [one.name for one in Player.objects.filter(browser=ada.browser)] == ["Ben Visser"]
    assert earlier.client.get(earlier.path).url.startswith("/join/")


def test_partners_each_come_in_by_their_own_launch(biology):
    ada = biology.pupil("id-ada")
    host = ada.player
    assert "You are partners" in biology.launch("id-ben", ada.client).press(partner_of=host.pk).says
    ben = biology.student("id-ben").players.get()
    assert (ben.keeper, ben.proof) == (host, Proof.VOUCHED)
    assert biology.pupil("id-ben", ada.client).player == ben
    assert Player.objects.filter(browser=ada.browser, devices__shared=True).count() == 2


def test_an_absentee_catches_up_and_a_locked_season_stays_shut(biology):
    biology.pupil("id-ada")
    biology.desk.press("lock", on="on")
    assert "locked" in biology.launch("id-ben").says
    biology.desk.press("lock")
    biology.desk.press("start")
    pace.end(biology.season.pk)
    visit = biology.launch("id-ben")
    assert "Catch up on my own" in visit.says
    assert visit.press(alone="on", catches_up="on").goes_to == f"/play/{biology.season.code}/"


def test_a_student_view_plays_but_is_in_no_list(biology):
    biology.course.enrol("id-test", "Test Student", LEARNER, TEST_USER)
    biology.course.enrol("id-teacher", "Ms Rivers", LEARNER)
    for user in ("id-test", "id-teacher", "id-test"):
        assert biology.pupil(user, biology.browser).player.is_teacher
    assert biology.pupil("id-test").player.is_teacher
    assert (len(biology.names), is_signed_in(biology.browser)) == (3, True)


def test_a_launch_before_the_list_adds_the_student_once(biology):
    biology.course.enrol("id-dee", "Dee New")
    biology.course.enrol("id-nameless", None)
    assert "sends no names" in biology.launch("id-nameless").says
    dee = biology.pupil("id-dee").player.student
    biology.read_list()
    assert (biology.student("id-dee"), len(biology.names)) == (dee, 4)


def test_a_newcomer_takes_no_entry_by_name_until_the_teacher_says_so(biology):
    typed = Pupil(biology.season, "Dee New").player
    biology.course.enrol("id-dee", "Dee New")
    own = biology.pupil("id-dee").player
    assert own.student != typed.student
    assert "may be in your class twice" in words(biology.browser.get(f"/teach/classes/{biology.room.pk}/"))
    page = biology.change(member=Member.objects.get(user_id="id-dee").pk, same=typed.student_id)
    dee = biology.student("id-dee")
    assert (dee.name, set(dee.players.all()), "already?" in page) == ("Dee New", {typed, own}, False)


def test_an_id_follows_a_merge_and_its_undoing_and_two_ids_are_never_merged(biology):
    listed = biology.room.students.create(name="Adaeze", on_roster=True)
    corrections.merge(biology.student("id-ada"), listed)
    assert biology.student("id-ada") == listed
    assert corrections.undo_merge(listed.merges.get()) == biology.student("id-ada")
    ben, cem = biology.student("id-ben"), biology.student("id-cem")
    said = biology.browser.post(
        f"/teach/students/{ben.pk}/merge/", {"into": cem.pk, "sure": "on"}, follow=True
    )
    assert ("two students" in said.text, Student.objects.filter(pk=ben.pk).exists()) == (True, True)


def test_a_student_of_two_courses_is_in_each_class(biology):
    other = Teaching(biology.school, "geography").with_link()
    ada = biology.pupil("id-ada")
    assert other.pupil("id-ada", ada.client).player.student.classroom == other.room != biology.room
    assert ada.player.student.classroom == biology.room


def files(zipped):
    with zipfile.ZipFile(io.BytesIO(exporting.zipped(zipped))) as packed:
        return {name: packed.read(name).decode(errors="replace") for name in packed.namelist()}


def test_exports_hold_the_ids_and_deleting_leaves_neither_id_nor_name(biology):
    biology.mark(biology.pupil("id-ada"), points=3, comment="Zugzwang")
    biology.hand_back()
    Visit(biology.school, biology.course, "id-ada", biology.link).deliver()
    assert "@mail.test" not in str(everything())
    own = files(exporting.student_files(biology.student("id-ada")))["student.json"]
    assert ("id-ada" in own, "id-ben" in own) == (True, False)
    whole = str(files(exporting.account_files(Teacher.objects.get(), [biology.room])))
    assert ("id-ben" in whole, "id-teacher" in whole) == (True, True)
    deleting.delete_student(biology.student("id-ada"))
    assert [word for word in ("id-ada", "Okoye", "Zugzwang") if word in str(everything())] == []
    sending.forget_old(Launch.objects.latest("expires_at").expires_at.replace(year=2999))
    assert not Launch.objects.exists()


def test_a_deleted_student_comes_back_by_their_own_launch_and_never_by_the_list(biology):
    assert "come back as a new student" in words(
        biology.browser.get(f"/teach/students/{biology.student('id-ada').pk}/delete/")
    )
    for user in ("id-ada", "id-ben"):
        deleting.delete_student(biology.student(user))
    assert ("2 deleted students are left out" in biology.read_list(), biology.names) == (True, ["Cem Yilmaz"])
    biology.pupil("id-ada")
    assert ("1 deleted student is" in biology.change(), biology.names) == (True, ["Ada Okoye", "Cem Yilmaz"])
    del biology.course.people["id-ben"]
    biology.read_list()
    assert Course.objects.get().deleted_students == []


def test_the_end_of_term_unlinks_the_class_so_that_no_name_comes_back(biology):
    room = biology.room
    with holding(room):
        purging.set_student_data_aside(room)
    purging.purge()
    assert "teacher has to open it first" in biology.launch("id-ada").says
    assert (Course.objects.count(), Member.objects.count(), Student.objects.count()) == (0, 0, 0)
    assert "Match the names" in biology.come_to_pick().says
