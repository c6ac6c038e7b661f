import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from classrooms.common.limits import PASSWORD_CHECKS
from classrooms.models import Link, Teacher
from tests.accounts.browsers import (
    PASSWORD,
    browser_of,
    choose_password,
    expire_links,
    is_signed_in,
    link_in,
    new_administrator,
    sign_in,
)
from tests.classroom import new_teacher

pytestmark = pytest.mark.django_db
NEW = "otter canal ladder"


@pytest.fixture
def head():
    return browser_of(new_administrator())


def reset_link(desk, teacher):
    return link_in(desk.post(f"/teach/teachers/{teacher.pk}/reset/"))


def printed_link(*arguments):
    call_command("password", *arguments, stdout=(output := StringIO()))
    return re.search(r"http://localhost:8000(/\S+)", output.getvalue())[1]


def test_changing_the_password_signs_out_every_other_browser_and_ends_reset_links(head):
    ada = new_teacher("ada")
    here, elsewhere, link = browser_of(ada), browser_of(ada), reset_link(head, ada)
    assert "incorrectly" in choose_password("/teach/account/", NEW, here, old_password="wrong").text
    assert choose_password("/teach/account/", NEW, here, old_password=PASSWORD).status_code == 302
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert (sign_in("ada").status_code, sign_in("ada", NEW).status_code) == (200, 302)
    assert Client().get(link).status_code == 404


def test_the_old_password_cannot_be_guessed_from_a_browser_that_was_left_open(monkeypatch):
    monkeypatch.setattr("classrooms.common.counting.time", SimpleNamespace(monotonic=lambda: 0))
    desk = browser_of(new_teacher())
    for _ in range(PASSWORD_CHECKS.per_browser):
        assert choose_password("/teach/account/", NEW, desk, old_password="wrong").status_code == 200
    assert choose_password("/teach/account/", NEW, desk, old_password=PASSWORD).status_code == 429


def test_a_reset_link_works_once_and_changes_nothing_before(head):
    ada, client = new_teacher("ada"), Client()
    elsewhere, older, link = browser_of(ada), reset_link(head, ada), reset_link(head, ada)
    assert client.get(older).status_code == 404
    assert "too short" in choose_password(link, "x").text
    assert is_signed_in(elsewhere)
    assert choose_password(link, NEW, client).url == "/teach/"
    assert (is_signed_in(client), is_signed_in(elsewhere)) == (True, False)
    assert choose_password(link, "something else").status_code == 404
    assert sign_in("ada", NEW).status_code == 302


def test_a_reset_link_expires(head):
    link = reset_link(head, new_teacher())
    expire_links()
    assert choose_password(link, NEW).status_code == 404


def test_a_teacher_who_is_locked_out_keeps_their_classes_and_a_reset_link_lets_them_back(head):
    ada = new_teacher("ada")
    ada.classrooms.create(name="Year 8")
    desk, earlier = browser_of(ada), reset_link(head, ada)
    head.post(f"/teach/teachers/{ada.pk}/lock/")
    assert not is_signed_in(desk)
    assert (sign_in("ada").status_code, Client().get(earlier).status_code) == (200, 404)
    choose_password(reset_link(head, ada), NEW, desk)
    assert "Year 8" in desk.get("/teach/").text


def test_a_former_administrator_keeps_no_way_back(head):
    ada = new_teacher("ada")
    head.post(f"/teach/teachers/{ada.pk}/role/", {"state": "on"})
    desk = browser_of(ada)
    kept = [
        reset_link(desk, Teacher.objects.get(username="head")),
        link_in(desk.post("/teach/teachers/invite/")),
    ]
    head.post(f"/teach/teachers/{ada.pk}/role/", {"state": "off"})
    assert [Client().get(link).status_code for link in kept] == [404, 404]
    assert desk.get("/teach/teachers/").status_code == 403


@pytest.mark.parametrize("action", ["reset", "role", "lock"])
def test_the_administrator_acts_neither_on_themselves_nor_on_a_sample_teacher(head, action):
    me, sample = Teacher.objects.get(), Teacher.objects.create(username="sample-1", sample=True)
    assert head.post(f"/teach/teachers/{me.pk}/{action}/", {"state": "off"}).status_code == 409
    assert head.post(f"/teach/teachers/{sample.pk}/{action}/", {"state": "on"}).status_code == 404
    assert list(Teacher.objects.filter(administrator=True)) == [me]
    assert not Link.objects.exists()


def test_the_command_prints_the_administrators_own_link():
    new_teacher("ada")
    new_administrator("head")
    choose_password(printed_link(), NEW)
    assert sign_in("head", NEW).status_code == 302


def test_the_command_can_name_a_new_administrator():
    new_teacher("ada")
    printed_link("ADA", "--administrator")
    assert Teacher.objects.get().administrator


def test_the_command_names_what_is_wrong():
    Teacher.objects.create(username="sample-1", sample=True)
    with pytest.raises(CommandError, match="no accounts"):
        printed_link()
    new_administrator("ada")
    new_administrator("ben")
    with pytest.raises(CommandError, match=r"name the teacher; choose from ada, ben$"):
        printed_link()
    with pytest.raises(CommandError, match="nobody has the username 'sample-1'"):
        printed_link("sample-1", "--administrator")
