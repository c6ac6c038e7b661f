"""Nothing is left to a teacher who can't sign in."""

import pytest

from classrooms.accounts import teachers
from classrooms.models import Teacher
from tests.accounts.browsers import browser_of
from tests.lessons import new_teacher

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
