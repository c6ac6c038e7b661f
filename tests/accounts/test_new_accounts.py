from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client

from classrooms.accounts import teachers
from classrooms.accounts.forms import AccountForm
from classrooms.common.limits import SIGN_UPS
from classrooms.models import Link, Teacher
from classrooms.models.accounts import SignUp
from tests.accounts.browsers import (
    browser_of,
    create_account,
    expire_links,
    is_signed_in,
    link_in,
    new_administrator,
    sign_in,
)
from tests.classroom import new_teacher

pytestmark = pytest.mark.django_db


def first_link():
    return f"/setup/{Link.issue(Link.Purpose.FIRST_ACCOUNT, timedelta(days=1))}/"


def invitation(note="Ms de Wit"):
    desk = browser_of(Teacher.objects.filter(administrator=True).first() or new_administrator())
    return link_in(desk.post("/teach/teachers/invite/", {"note": note}))


def test_the_first_teacher_administers_the_site_and_a_sample_teacher_is_not_the_first():
    Teacher.objects.create(username="sample-1", sample=True)
    links, client = [first_link(), first_link()], Client()
    assert create_account(links[0], "ada", client=client).url == "/teach/"
    assert is_signed_in(client)
    assert [create_account(link, "ben").status_code for link in links] == [404, 404]
    assert list(Teacher.objects.filter(administrator=True).values_list("username", flat=True)) == ["ada"]


def test_an_invitation_makes_one_ordinary_account():
    link = invitation()
    assert Client().get(link).status_code == 200, "a mail program's preview must not use it up"
    assert create_account(link, "wit").url == "/teach/"
    assert not Teacher.objects.get(username="wit").administrator
    assert create_account(link, "another").status_code == 404


def test_of_two_who_send_one_invitation_at_once_only_one_gets_an_account(monkeypatch):
    link, save = invitation(), AccountForm.save

    def overtaken(form, commit):
        monkeypatch.undo()
        assert create_account(link, "quick").status_code == 302
        return save(form, commit)

    monkeypatch.setattr(AccountForm, "save", overtaken)
    assert create_account(link, "slow").status_code == 404
    assert not Teacher.objects.filter(username="slow").exists()


@pytest.mark.parametrize(
    ("username", "password", "cause"),
    [
        ("HEAD", "a long password", "already has that username"),
        ("ÉLISE", "a long password", "already has that username"),
        ("de wit", "a long password", "without spaces"),
        ("w" * 151, "a long password", "at most 150"),
        ("wit", "short", "too short"),
        ("wit", "password123", "too common"),
    ],
)
def test_a_mistake_is_named_and_keeps_the_invitation(username, password, cause):
    link = invitation()
    new_teacher("élise")
    assert cause in create_account(link, username, password).text
    assert create_account(link, "wit").status_code == 302


def test_an_invitation_expires_and_can_be_withdrawn():
    withdrawn, desk = invitation("<b>Wit</b>"), browser_of(Teacher.objects.get())
    assert "&lt;b&gt;Wit" in desk.get("/teach/teachers/").text
    desk.post(f"/teach/teachers/invitations/{Link.objects.get().pk}/withdraw/")
    assert create_account(withdrawn, "wit").status_code == 404
    late = invitation()
    expire_links()
    assert create_account(late, "wit").status_code == 404


def test_open_invitations_have_a_limit(monkeypatch):
    monkeypatch.setattr(teachers, "OPEN_INVITATIONS", 1)
    invitation()
    assert "Withdraw one first" in browser_of(Teacher.objects.get()).post("/teach/teachers/invite/").text


def test_a_link_serves_only_its_own_purpose_and_is_not_stored():
    secret = invitation().split("/")[2]
    for route in ("setup", "reset", "demo", "substitute"):
        assert Client().get(f"/{route}/{secret}/").status_code == 404
    assert secret not in str(list(Link.objects.values()))


def test_sign_up_is_off_until_the_administrator_opens_it():
    desk = browser_of(new_administrator())
    assert create_account("/sign-up/", "ada").status_code == 403
    assert "/sign-up/" not in Client().get("/sign-in/").text
    desk.post("/teach/teachers/sign-up/", {"state": "on"})
    assert "/sign-up/" in Client().get("/sign-in/").text
    assert create_account("/sign-up/", "ada").status_code == 302
    assert not Teacher.objects.get(username="ada").administrator
    desk.post("/teach/teachers/sign-up/", {"state": "off"})
    assert create_account("/sign-up/", "ben").status_code == 403


def test_sign_up_never_makes_the_first_account():
    SignUp.set_open(True)
    assert create_account("/sign-up/", "ada").status_code == 403


def test_sign_ups_have_a_limit(monkeypatch):
    monkeypatch.setattr("classrooms.common.counting.time", SimpleNamespace(monotonic=lambda: 0))
    new_administrator()
    SignUp.set_open(True)
    for _ in range(SIGN_UPS.per_address):
        SIGN_UPS.count("", "127.0.0.1")
    assert create_account("/sign-up/", "ada").status_code == 429


@pytest.mark.parametrize("typed", ["Élise", " élise ", "ÉLISE", "e\u0301lise"])
def test_a_username_is_found_however_a_phone_types_it(typed):
    new_teacher("élise")
    assert sign_in(typed).status_code == 302


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/teach/account/?a=1", "/teach/account/?a=1"),
        *(
            (elsewhere, "/teach/")
            for elsewhere in ("https://x.test/", "//x.test", "/\\x.test", "home", "/a\nb")
        ),
    ],
)
def test_signing_in_leads_on_only_within_the_site(wanted, reached):
    new_teacher("ada")
    assert sign_in("ada", next=wanted).url == reached
