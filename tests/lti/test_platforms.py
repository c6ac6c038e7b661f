"""Adding a platform, what may be called, and a site that has none."""

import json
import re
import stat
import subprocess
import sys
import threading

import pytest
from django.conf import settings as site
from django.test import Client

from classrooms.lti import addresses
from classrooms.lti.failures import Cause, Failure
from classrooms.lti.wire import calls, keys, services
from classrooms.models.lti import Platform
from tests.accounts.browsers import browser_of, new_administrator
from tests.lti.people import Teaching, words
from tests.lti.platform import TOOL, School
from tests.server import MANAGE, environment


def registration_link(head, school):
    page = head.post("/teach/systems/", {"by_link": "", "link-address": f"{school.url}/my/courses"})
    return school.registering(re.search('id="registration"[^>]* value="([^"]+)"', page.text)[1])


def test_a_registration_link_adds_a_platform_once_and_asks_for_no_address(stranger):
    link = registration_link(browser_of(new_administrator()), stranger)
    frame = Client(enforce_csrf_checks=True)
    assert f"frame-ancestors {stranger.url}" in frame.get(link)["Content-Security-Policy"]
    assert not stranger.calls
    assert "has been added" in frame.post(link).text
    assert Platform.objects.values(*stranger.details).get() == stranger.details
    assert "email" not in json.dumps(stranger.tool)
    assert stranger.tool[TOOL]["https://canvas.instructure.com/lti/privacy_level"] == "name_only"
    assert "has been used" in frame.post(link).text


def test_a_configuration_is_checked_before_anything_is_registered(stranger):
    link = registration_link(browser_of(new_administrator()), stranger)
    with School() as other:
        faults = [
            ({"issuer": other.url}, "does not come from the issuer"),
            ({"registration_endpoint": f"{other.url}/register"}, "was not called"),
            ({"jwks_uri": "keys"}, "was not called"),
            ({"https://purl.imsglobal.org/spec/lti-platform-configuration": None}, "could not be read"),
        ]
        for stranger.configuration, sentence in faults:
            assert sentence in words(Client().post(link))
        assert (other.calls, stranger.tool, Platform.objects.count()) == ([], None, 0)


def test_pasted_details_work_and_removing_them_keeps_the_class(stranger):
    head = browser_of(new_administrator())
    pasted = {name: f" {value}\n" for name, value in stranger.details.items()}
    pasted |= {"deployments": "deployment-0,\r\ndeployment-1\r\n", "by_hand": ""}
    assert "begins with https" in head.post("/teach/systems/", {**pasted, "token_url": "token"}).text
    assert head.post("/teach/systems/", pasted).status_code == 302
    assert "added already" in head.post("/teach/systems/", pasted).text
    room = Teaching(stranger).with_link().room
    head.post(f"/teach/systems/{Platform.objects.get().pk}/", {"remove": ""})
    assert (Platform.objects.count(), room.students.count(), room.seasons.count()) == (0, 3, 1)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://School.test:443/a?b", "https://school.test"),
        ("https://school.test:8443", "https://school.test:8443"),
        ("http://127.0.0.1:8000/a", "http://127.0.0.1:8000"),
        ("http://school.test/", ""),
        ("https://school.test@other.test/", ""),
        ("https://school.test\\@other.test/", ""),
        ("https://school.test; script-src *", ""),
        ("https://[:]/", ""),
        ("file:///a", ""),
    ],
)
def test_what_counts_as_an_address(url, origin, settings):
    assert addresses.origin(url) == origin
    settings.HTTPS = True
    assert addresses.origin(url) == (origin if origin.startswith("https") else "")


def cause_of_failing(school):
    with pytest.raises(Failure) as raised:
        services.people(Platform.objects.get(), f"{school.url}/courses/biology/members")
    return raised.value.cause


def test_no_redirect_or_next_page_leads_away_from_the_platform(school):
    with School() as other:
        school.faults.append(("members", (302, "", {"Location": f"{other.url}/keys"})))
        assert cause_of_failing(school) is Cause.REFUSED
        school.faults.append(("members", (200, {"members": []}, {"Link": f'<{other.url}/keys>; rel="next"'})))
        assert cause_of_failing(school) is Cause.FOREIGN
        assert other.calls == []


def test_an_answer_is_bounded_in_size_pages_and_time(school, monkeypatch):
    school.faults.append(("members", (200, " " * (calls.ANSWER_BYTES + 1))))
    assert cause_of_failing(school) is Cause.TOO_LARGE
    monkeypatch.setattr(calls, "TASK_CALLS", 4)
    school.faults += [("members", (200, {"members": []}, {"Link": '<members>; rel="next"'}))] * 4
    assert cause_of_failing(school) is Cause.TOO_LARGE
    for unreadable in ("<html>", {}, [], {"members": [{"name": "No id"}]}):
        school.faults.append(("members", (200, unreadable)))
        assert cause_of_failing(school) is Cause.UNREADABLE
    monkeypatch.setattr(calls, "SECONDS", 0.05)
    over = threading.Event()
    school.faults.append(("members", lambda _usual: over.wait(30) and None))
    assert cause_of_failing(school) is Cause.UNREACHABLE
    over.set()


def test_a_token_is_kept_for_its_own_client_and_replaced_when_refused(school):
    Teaching(school)
    platform, url = Platform.objects.get(), f"{school.url}/courses/biology/members"

    def tokens_after_reading():
        assert len(services.people(platform, url)) == 4
        return school.calls.count(f"POST /token {services.LIST}")

    assert [tokens_after_reading(), tokens_after_reading()] == [1, 1]
    school.faults.append(("members", (401, {})))
    assert tokens_after_reading() == 2
    platform.client_id = "another school on the same Canvas"
    assert tokens_after_reading() == 3


def test_the_private_key_lies_beside_the_secret_key_and_is_never_served(school):
    [served] = Client().get("/lti/keys/").json()["keys"]
    assert set(served) == {"kty", "kid", "n", "e", "alg", "use"}
    assert keys.own_set() == {"keys": [served]}
    assert sys.platform == "win32" or stat.S_IMODE((site.DATA_DIR / "lti-key").stat().st_mode) == 0o600


@pytest.mark.django_db
def test_a_laptop_shows_nothing_of_it(settings):
    head = browser_of(new_administrator())
    assert "school's system" not in words(head.get("/teach/account/")) + words(head.get("/privacy/"))
    assert head.get("/lti/keys/").status_code == 404
    settings.PUBLIC_URL = "http://turtles.test"
    assert "school's system" in words(head.get("/teach/account/"))


def test_starting_up_loads_no_cryptography(tmp_path):
    script = (
        "import sys, turtlesite.asgi, django.urls, django.template.loader as pages\n"
        "django.urls.reverse('lti-login'); pages.get_template('site/class.html')\n"
        "print(*{'classrooms.lti.sending', 'cryptography', 'jwt', 'pylti1p3', 'requests'} & set(sys.modules))"
    )
    folder = MANAGE[1].removesuffix("manage.py")
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment(tmp_path), cwd=folder, capture_output=True
    )
    assert done.stdout.split() == [b"classrooms.lti.sending"], done.stderr
