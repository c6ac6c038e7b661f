"""Addresses as people really type and paste them."""

import pytest

from tests.accounts.browsers import browser_of, link_in, new_administrator
from tests.classroom import new_season

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "typed",
    [
        *("/CD2HJK", "/cd2hjk/", "/CD2-HJK", "/cdz hjk", "/CD2HJK.", "/JOIN/cd2hjk", "/Join/CD2HJK/"),
        *("/join/CD2HJK.", "/join/CD2HJK/).", "/join/CD2HJK/,", "/join/CD2HJK/ ", "/play/cd2hjk/"),
    ],
)
def test_a_code_in_any_address_leads_to_its_season(client, typed):
    season = new_season()
    season.code = "CD2HJK"
    season.save()
    page = client.get(typed, follow=True)
    assert (page.status_code, page.resolver_match.url_name) == (200, "join")
    joined = client.post("/join/", {"code": page.context["form"]["code"].value(), "name": "Ada"})
    assert joined.url == "/play/CD2HJK/"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/Join/", "/join/"),
        ("/JOIN", "/join/"),
        ("/join.", "/join/"),
        ("/.", "/"),
        ("/Rules/Race.?download", "/rules/race/?download"),
        ("/race/join/cd2hjk.", "/race/join/CD2HJK/"),
    ],
)
def test_case_and_a_full_stop_do_not_matter(client, typed, meant):
    assert client.get(typed).url == meant


def test_a_link_at_the_end_of_a_sentence_keeps_its_secret(client):
    link = link_in(browser_of(new_administrator()).post("/teach/teachers/invite/"))
    assert client.get(f"{link.rstrip('/')}.").url == link
    assert client.get("/Reset/aB-c_D.").url == "/reset/aB-c_D/"


@pytest.mark.parametrize(
    "typed", ["/nothing/", "/favicon.ico", "/join/a/b/c.", "/%2Fexample.org/", "/play/x"]
)
def test_any_other_address_is_still_not_found(client, typed):
    assert client.get(typed).status_code == 404


def test_a_form_is_never_sent_on_to_a_guessed_address(client):
    assert client.post("/Join/").status_code == 404


@pytest.mark.parametrize(
    ("button", "page"),
    [("/teach/classes/{}/share/", "/teach/classes/{}/"), ("/race/friends/", "/race/"), ("/sign-out/", "/")],
)
def test_the_language_link_on_a_buttons_answer_leads_to_the_buttons_page(button, page):
    room = new_season().classroom
    client, here = browser_of(room.teachers.get()), f"http://testserver{button.format(room.pk)}"
    shown = client.post("/language/", {"language": "nl"}, headers={"Referer": here}, follow=True)
    assert (shown.status_code, shown.request["PATH_INFO"]) == (200, page.format(room.pk))
    assert '<html lang="nl">' in shown.text
