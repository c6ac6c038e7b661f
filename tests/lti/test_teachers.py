"""Accounts, classes and picks."""

import re
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from classrooms.accounts import teachers
from classrooms.data.privacy import deleting, expiry
from classrooms.lessons.document import blank, built_in
from classrooms.lessons.library import shelf
from classrooms.lti import courses, members
from classrooms.models import Classroom, Season, Student, Teacher
from classrooms.models.lti import Course, Launch, Member, Platform, PlatformAccount
from classrooms.roster import corrections
from tests.accounts.browsers import PASSWORD, browser_of, is_signed_in, sign_in
from tests.classroom import Pupil, new_season, new_teacher
from tests.lti.people import NAMES, Teaching, Visit, words
from tests.lti.platform import INSTRUCTOR, LEARNER, MENTOR, TEST_USER


def linked(school, teacher):
    PlatformAccount.objects.create(platform=Platform.objects.get(), user_id="id-teacher", teacher=teacher)
    return Teaching(school)


def test_a_course_becomes_a_class_with_the_students_of_every_page(school):
    teaching = Teaching(school, names={**NAMES, "id-ada2": "Ada Okoye", "id-zoe": " Zoë\u200b <b>"})
    course = teaching.course
    course.enrol("id-test", "Test Student", LEARNER, TEST_USER)
    course.enrol("id-parent", "A parent", MENTOR)
    course.enrol("id-assistant", "An assistant", LEARNER, INSTRUCTOR.replace("#", "/") + "#TeachingAssistant")
    course.enrol("id-dee", "Dee Moodle", "Learner")
    visit = teaching.come_to_pick().press(new="", name="8B")
    assert teaching.names == [
        "Ada Okoye",
        "Ada Okoye (2)",
        "Ben Visser",
        "Cem Yilmaz",
        "Dee Moodle",
        "Zoë <b>",
    ]
    teaching.pick(visit, "lesson-road", pace="own", level="older")
    season, item = Season.objects.get(), course.links[teaching.link]
    assert (season.lesson["key"], season.lesson["level"], season.pace) == ("road", "older", "own")
    assert (item["title"], item["lineItem"]["scoreMaximum"], "window" in item) == (season.title, 4, True)
    assert "has been used" in visit.press(what="lesson-road", pace="own", level="older").says
    assert teaching.launch("id-teacher").goes_to == f"/teach/seasons/{season.code}/"
    assert not Teacher.objects.get().administrator


def test_their_own_lesson_can_be_picked_but_no_draft_and_nobody_elses(biology):
    rivers = Teacher.objects.get(username="rivers")
    own = shelf.create(rivers, {**built_in()["build"].to_json(), "title": "My pond"})
    draft, other = shelf.create(rivers, blank("Draft").to_json()), shelf.create(new_teacher(), own.document)
    visit, usual = biology.come_to_pick(), {"pace": "live", "level": "older"}
    assert "can't be taught yet" in visit.press(what=f"own-{draft.pk}", **usual).says
    for what in (f"own-{other.pk}", f"season-{new_season().code}"):
        assert "valid choice" in visit.press(what=what, **usual).says
    biology.pick(visit, f"own-{own.pk}")
    assert biology.launch("id-ada").goes_to == f"/play/{Season.objects.get(title='My pond').code}/"


def test_an_account_is_linked_only_by_signing_in_to_it(school):
    colleague, own = new_teacher("colleague"), new_teacher("id-teacher@mail.test")
    teaching = Teaching(school)
    visit = teaching.launch("id-teacher", browser_of(colleague))
    assert "already has that username" in visit.make_account(own.username).says
    assert visit.press(sign_in="").goes_to.startswith("/sign-in/?next=/lti/enter/")
    assert "I am new here" in words(visit.browser.get(visit.path))
    assert not PlatformAccount.objects.exists()
    assert sign_in(own.username, client=visit.browser, next=visit.path).url == visit.path
    assert "A class for this course" in words(visit.browser.get(visit.path, follow=True))
    assert PlatformAccount.objects.get().teacher == own
    assert is_signed_in(teaching.launch("id-teacher").browser)


def test_a_launch_opens_no_administrators_or_locked_account_and_none_after_signing_out(biology):
    visit = biology.come_to_pick()
    visit.browser.post("/sign-out/")
    assert "has been used" in words(visit.browser.get(visit.path))
    rivers = Teacher.objects.get()
    teachers.set_administrator(rivers, True)
    visit = biology.launch("id-teacher")
    assert (visit.goes_to.startswith("/sign-in/"), is_signed_in(visit.browser)) == (True, False)
    sign_in("rivers", client=visit.browser)
    assert visit.browser.get(visit.path).url == biology.desk.path
    teachers.lock(rivers)
    assert "is locked" in biology.launch("id-teacher").says
    rivers.set_password(PASSWORD)
    teachers.save_password(rivers)
    assert "I have an account here" in biology.launch("id-teacher").says


def test_a_second_teacher_gets_that_class_alone_while_the_course_lists_them(biology):
    Teacher.objects.get().classrooms.create(name="Private")
    biology.course.enrol("id-second", "Mr Second", INSTRUCTOR)
    assert biology.launch("id-second").make_account("second").goes_to == biology.desk.path
    second = Teacher.objects.get(username="second")
    biology.read_list()
    assert list(second.classrooms.all()) == [biology.room]
    del biology.course.people["id-second"]
    biology.read_list()
    assert [one.username for one in biology.room.teachers.all()] == ["rivers"]


def test_a_second_teacher_does_not_keep_the_class_by_changing_their_password(biology):
    biology.course.enrol("id-second", "Mr Second", INSTRUCTOR)
    biology.launch("id-second").make_account("second")
    teachers.save_password(Teacher.objects.get(username="second"))
    del biology.course.people["id-second"]
    biology.read_list()
    assert [one.username for one in biology.room.teachers.all()] == ["rivers"]


@pytest.mark.parametrize("listed_as", [["Learner"], [MENTOR]])
def test_a_launch_says_who_teaches_when_the_list_says_otherwise(biology, listed_as):
    """As in Moodle, for a teacher who may not edit and for a manager."""
    biology.course.enrol("id-aide", "Mx Aide", INSTRUCTOR)
    visit = Visit(biology.school, biology.course, "id-aide", biology.link)
    biology.course.enrol("id-aide", "Mx Aide", *listed_as)
    biology.read_list()
    Course.objects.update(read_at=None)
    assert visit.browser.get(visit.arrive().make_account("aide").goes_to).status_code == 200
    biology.read_list()
    assert biology.names == sorted(NAMES.values())
    assert biology.room.teachers.filter(username="aide").exists() == (listed_as == ["Learner"])
    Launch.objects.update(expires_at=timezone.now())
    biology.read_list()
    assert (biology.names, biology.room.teachers.count()) == (sorted(NAMES.values()), 1)


def test_a_platform_whose_clock_is_behind_takes_the_pick_and_gives_its_list(school, monkeypatch):
    real = time.time
    with monkeypatch.context() as clock:
        for module in ("pylti1p3.service_connector", "pylti1p3.deep_link", "classrooms.lti.wire.tokens"):
            clock.setattr(f"{module}.time", SimpleNamespace(time=lambda: real() + 45))
        teaching = Teaching(school).with_link()
    assert (teaching.names, len(teaching.course.links)) == (sorted(NAMES.values()), 1)


def choices_on(page):
    """By the name on the course's list: the field, its options by their words, and what is chosen."""
    fields = re.findall(r'<label for="id_(who-\w+)">(.*?)</label>(.*?)</select>', page.text, re.S)
    return [
        (
            name,
            field,
            {text: value for value, text in re.findall(r'value="([\w-]*)"[^>]*>(.*?)<', options)},
            re.search(r'value="([\w-]*)" selected', options)[1],
        )
        for field, name, options in fields
    ]


def test_an_existing_class_is_linked_when_the_teacher_has_settled_the_doubts(school):
    teaching = linked(school, teacher := new_teacher())
    teaching.course.enrol("id-dee", "Dee New")
    room = teacher.classrooms.create(name="8B")
    ada = room.students.create(name="okoye, ADA", on_roster=True)
    ben = Pupil(new_season(classroom=room), "ben").player.student
    cem = room.students.create(name="Jimmy", on_roster=True)
    visit = teaching.come_to_pick()
    assert "valid choice" in visit.press(existing="", classes=new_season().classroom_id).says
    asked = {"existing": "", "classes": room.pk}
    rows = {name: rest for name, *rest in choices_on(visit.press(**asked).page)}
    chosen = {field: value for field, _options, value in rows.values()}
    assert [rows[name][2] for name in (*NAMES.values(), "Dee New")] == [
        f"student-{ada.pk}",
        "",
        f"class-{room.pk}",
        f"class-{room.pk}",
    ]
    assert "required" in visit.press(settled="", **asked, **chosen).says
    chosen[rows["Ben Visser"][0]] = chosen[rows["Cem Yilmaz"][0]] = rows["Cem Yilmaz"][1]["ben"]
    assert "more than one student" in visit.press(settled="", **asked, **chosen).says
    assert not Course.objects.exists()
    chosen[rows["Cem Yilmaz"][0]] = rows["Cem Yilmaz"][1]["Jimmy"]
    assert "What should this link open?" in visit.press(settled="", **asked, **chosen).says
    assert [teaching.student(user) for user in NAMES] == [ada, ben, cem]
    assert teaching.names == ["Ben Visser", "Dee New", "Jimmy", "okoye, ADA"]


def test_a_list_that_fails_half_way_changes_nothing_and_a_leaver_keeps_their_work(biology):
    ada = biology.pupil("id-ada")
    del biology.course.people["id-ada"]
    biology.course.enrol("id-dee", "Dee New")
    biology.school.faults.append(("page=2", (500, {})))
    assert "refused. (500" in biology.read_list()
    assert (len(biology.names), Member.objects.filter(left=True).count()) == (3, 0)
    assert "Ada Okoye Left the course" in biology.read_list()
    assert (len(biology.names), ada.player.student.name) == (4, "Ada Okoye")


def test_a_copied_course_gets_a_class_and_seasons_of_its_own(biology):
    biology.pick(biology.come_to_pick(), "lesson-road")
    copy = Teaching(biology.school, "next-year", {"id-new": "Noor Nieuw"})
    copy.link = copy.course.add_link(biology.course.links[biology.link])
    assert "teacher has to open it first" in copy.launch("id-new").says
    visit = copy.launch("id-teacher").press(new="", name="Next 8B")
    assert re.search('value="lesson-road" required checked', visit.page.text)
    assert "teacher has to open it first" in copy.launch("id-new").says
    visit.press(what="lesson-road", pace="live", level="younger")
    season = copy.room.seasons.get()
    assert (visit.goes_to, copy.names) == (f"/teach/seasons/{season.code}/", ["Noor Nieuw"])
    assert copy.launch("id-new").goes_to == f"/play/{season.code}/"


def test_with_two_sections_one_link_opens_each_classs_own_season(biology):
    biology.change(name="8C")
    later = Classroom.objects.get(name="8C")
    biology.change(**{f"class-{Member.objects.get(user_id='id-ben').pk}": later.pk})
    assert "has not set this for your class" in biology.launch("id-ben").says
    visit = biology.launch("id-teacher")
    assert "Set it for 8C too" in visit.says
    visit.press(rest="").press(rest="")
    theirs = later.seasons.get()
    assert (theirs.assignment, theirs.seed) == (biology.season.assignment, biology.season.seed)
    assert biology.launch("id-ben").goes_to == f"/play/{theirs.code}/"
    visit = biology.launch("id-ada")
    assert "Which class are you in?" in visit.says
    assert (
        visit.press(classroom=later.pk).goes_to == biology.launch("id-ada").goes_to == f"/play/{theirs.code}/"
    )
    later.teachers.add(colleague := new_teacher())
    seen = browser_of(colleague).get(f"/teach/classes/{later.pk}/course/").text
    assert ("Ada Okoye" in seen, "Cem Yilmaz" in seen) == (True, False)


def test_the_frame_collects_the_pick_that_was_made_in_its_window(biology):
    school = biology.school
    frame = Client().get(school.begin(biology.course, "id-teacher")).text
    apart, poll = (re.search(f'{name}="(/lti/[^"]+)"', frame)[1] for name in ("href", "data-picked"))
    visit = Visit(
        school, biology.course, "id-teacher", browser=biology.browser, window=apart.replace("&amp;", "&")
    )
    assert Client().get(poll).status_code == 404
    visit.arrive()
    assert Client().get(poll).json() == {"waits": True}
    assert "Close this window" in visit.press(what="lesson-build", pace="live", level="younger").says
    reply = Client().get(poll).json()
    assert reply["url"] == f"{school.url}/courses/biology/picked"
    assert school.take_pick(biology.course, reply["token"])


def test_namesakes_on_the_list_are_never_matched_by_guessing(school):
    teaching = linked(school, teacher := new_teacher())
    teaching.course.enrol("id-ada2", "Ada Okoye")
    room = teacher.classrooms.create(name="8B")
    room.students.create(name="Ada Okoye", on_roster=True)
    visit = teaching.come_to_pick().press(existing="", classes=room.pk)
    assert [chosen for name, *_rest, chosen in choices_on(visit.page) if name == "Ada Okoye"] == ["", ""]
    assert visit.says.count("several of this name") == 2


def test_a_changed_name_is_followed_and_a_teachers_own_stays_until_then(biology):
    ada = biology.pupil("id-ada")
    corrections.rename(biology.student("id-ben"), "Benny")
    for name in ("Ada Okoye-Smit", "Ada Okoye", "Cem Yilmaz"):
        biology.course.enrol("id-ada", name)
        biology.read_list()
        assert (ada.player.name.removesuffix(" (2)"), biology.student("id-ben").name) == (name, "Benny")
    corrections.rename(biology.student("id-ada"), "Ada")
    biology.course.enrol("id-ben", "Robin Visser")
    biology.read_list()
    assert biology.names == ["Ada", "Cem Yilmaz", "Robin Visser"]


def test_a_roster_that_has_expired_does_not_come_back(biology):
    long_ago = timezone.now() - timedelta(days=40)
    Teacher.objects.update(keeps_days=30, keeps_since=long_ago)
    Season.objects.update(created_at=long_ago)
    Student.objects.update(added_at=long_ago)
    Course.objects.update(read_at=long_ago)
    expiry.expire_student_data()
    biology.launch("id-teacher")
    assert (Student.objects.count(), Course.objects.count(), Classroom.objects.count()) == (0, 0, 1)


@pytest.mark.parametrize(
    "goes", [deleting.delete_class, lambda room: courses.unlink(Course.objects.get(), room)]
)
def test_the_students_of_a_section_that_goes_are_not_added_to_another(biology, goes):
    biology.change(name="8C")
    later = Classroom.objects.get(name="8C")
    members.place(Member.objects.get(user_id="id-ben"), later)
    goes(later)
    biology.read_list()
    assert biology.names == ["Ada Okoye", "Cem Yilmaz"]
