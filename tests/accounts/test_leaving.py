"""Nothing is left to a teacher who can't sign in."""

import pytest

from classrooms.accounts import teachers
from classrooms.models import Teacher
from tests.accounts.browsers import PASSWORD, browser_of, new_administrator
from tests.classroom import new_teacher

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    room = new_teacher("ada").classrooms.create(name="Year 8")
    room.teachers.add(gone := new_teacher("gone"))
    teachers.lock(gone)
    return room


def usernames(room):
    return sorted(room.teachers.values_list("username", flat=True))


def test_a_class_is_not_left_to_a_teacher_who_is_locked_out(room):
    ada = Teacher.objects.get(username="ada")
    leave = f"/teach/classes/{room.pk}/teachers/{ada.pk}/remove/"
    assert "“Year 8” are locked out: gone" in browser_of(ada).post(leave, follow=True).text
    assert usernames(room) == ["ada", "gone"]
    room.teachers.add(new_teacher("ben"))
    browser_of(ada).post(leave)
    assert usernames(room) == ["ben", "gone"]


def test_an_account_is_not_deleted_from_under_such_a_class(room):
    client = browser_of(Teacher.objects.get(username="ada"))
    assert "“Year 8” are locked out: gone" in client.post("/teach/data/delete/", {"password": PASSWORD}).text
    assert usernames(room) == ["ada", "gone"]
    room.teachers.add(new_teacher("ben"))
    assert client.post("/teach/data/delete/", {"password": PASSWORD}).url == "/"
    assert usernames(room) == ["ben", "gone"]


def test_the_site_is_not_left_to_a_teacher_who_is_locked_out(room):
    client = browser_of(new_administrator())
    ada, gone = room.teachers.order_by("username")
    assert client.post("/teach/data/delete/", {"password": PASSWORD, "successor": gone.pk}).status_code == 200
    assert client.post("/teach/data/delete/", {"password": PASSWORD, "successor": ada.pk}).url == "/"
    assert Teacher.objects.get(administrator=True) == ada


def test_an_administrator_can_still_delete_locked_out_teachers_who_share_a_class(room):
    teachers.lock(ada := Teacher.objects.get(username="ada"))
    browser_of(new_administrator()).post(f"/teach/teachers/{ada.pk}/delete/", {"password": PASSWORD})
    assert usernames(room) == ["gone"]
