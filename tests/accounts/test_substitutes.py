from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from classrooms.live.consumer import REFUSED
from classrooms.models import Link, Season
from tests.accounts.browsers import browser_of, expire_links, link_in
from tests.classroom import Desk, Pupil, new_season, new_teacher
from tests.site.sockets import first_word, open_socket, until_closed

pytestmark = pytest.mark.django_db


def cover(desk, client=None, days=3):
    """A desk for the same season, whose browser has nothing but a new link."""
    substitute = Desk(desk.season)
    substitute.client, substitute.link = client or Client(), link_in(desk.press("substitute", days=days))
    assert substitute.client.get(substitute.link).url == desk.path
    return substitute


def status(desk):
    return desk.client.get(desk.path).status_code


def test_a_substitute_runs_a_season_from_the_lobby_to_its_results():
    season = new_season()
    substitute, _ada = cover(Desk(season)), Pupil(season, "Ada")
    assert "Ada" in substitute.view()["parts"]["people"]
    assert "You are the substitute" in substitute.client.get(substitute.path).text
    assert substitute.press("start").status_code == 204
    substitute.finish()
    assert Season.objects.get().ended_at
    assert substitute.client.get(f"{substitute.path}results/").status_code == 200


def test_the_link_lasts_as_long_as_was_chosen_and_no_longer_than_is_offered():
    desk = Desk(new_season())
    cover(desk, days=7)
    assert abs(Link.objects.get().expires_at - timezone.now() - timedelta(7)) < timedelta(minutes=5)
    assert desk.press("substitute", days=365).status_code == 400


ENDINGS = {
    "expires": lambda desk: expire_links(),
    "withdrawn": lambda desk: desk.press("substitute/withdraw"),
    "replaced": lambda desk: desk.press("substitute", days=1),
    "its maker leaves the class": lambda desk: desk.season.classroom.teachers.set([new_teacher()]),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_that_has_ended_opens_nothing_and_says_why(ending):
    desk = Desk(new_season())
    substitute = cover(desk)
    ENDINGS[ending](desk)
    page = substitute.client.get(desk.path)
    assert (page.status_code, "expired, or was withdrawn" in page.text) == (403, True)
    assert substitute.press("start").status_code == 403
    assert Client().get(substitute.link).status_code == 404


def test_one_browser_covers_several_seasons_and_signing_out_ends_them_all():
    first = cover(Desk(new_season()))
    second = cover(Desk(new_season()), first.client)
    assert (status(first), status(second)) == (200, 200)
    assert first.path in first.client.get("/teach/", follow=True).text, "the sign-in page leads back"
    first.client.post("/sign-out/")
    assert (status(first), status(second)) == (302, 302)


def test_a_colleague_covers_without_leaving_their_own_account_or_getting_the_class():
    desk = Desk(new_season())
    colleague = cover(desk, browser_of(new_teacher()))
    assert (status(colleague), colleague.client.get("/teach/").status_code) == (200, 200)
    assert colleague.client.get(f"/teach/classes/{desk.season.classroom_id}/").status_code == 404
    assert colleague.press("substitute", days=14).status_code == 404


def test_a_teacher_who_tries_their_own_link_stays_the_teacher():
    desk = Desk(new_season())
    cover(desk, desk.client)
    assert "You are the substitute" not in desk.client.get(desk.path).text
    desk.press("substitute/withdraw")
    assert status(desk) == 200


@pytest.mark.parametrize("audience", ["dashboard", "projector"])
def test_a_socket_ends_with_its_link_and_shows_nothing_newer(server, audience):
    desk = Desk(new_season())
    with open_socket(server, f"/ws/{audience}/{desk.season.code}/", cover(desk).client) as socket:
        assert "parts" in first_word(socket)
        expire_links()
        desk.press("start")
        assert until_closed(socket) == ([], REFUSED)


def test_withdrawing_ends_the_socket_of_an_idle_projector(server):
    desk = Desk(new_season())
    with open_socket(server, f"/ws/projector/{desk.season.code}/", cover(desk).client) as socket:
        assert "parts" in first_word(socket)
        desk.press("substitute/withdraw")
        assert until_closed(socket) == ([], REFUSED)


SIGNED_OUT = {
    "they sign out": lambda desk: desk.client.post("/sign-out/"),
    "their password changes": lambda desk: desk.season.classroom.teachers.update(password="another"),
    "their session lapses": lambda desk: Session.objects.update(expire_date=timezone.now()),
}


@pytest.mark.parametrize("when", SIGNED_OUT)
def test_a_teachers_socket_ends(server, when):
    desk = Desk(new_season())
    with open_socket(server, f"/ws/dashboard/{desk.season.code}/", desk.client) as socket:
        assert "parts" in first_word(socket)
        SIGNED_OUT[when](desk)
        assert until_closed(socket) == ([], REFUSED)
