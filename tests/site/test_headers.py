"""What follows from the public URL, and what every page gets."""

import json
import subprocess
import sys

import pytest
from django.test import Client

from classrooms.models import Season
from tests.accounts.browsers import browser_of, sign_in
from tests.classroom import new_teacher
from tests.server import MANAGE, environment

PUBLIC = "https://turtles.example.org"
BEHIND_A_PROXY = """
import json, sys, django
django.setup()
from django.core.management import call_command
from django.test import Client
from classrooms.models import Link
from datetime import timedelta

call_command("check", deploy=True, fail_level="WARNING", stdout=sys.stderr)
call_command("migrate", verbosity=0)
proxy = Client(enforce_csrf_checks=True, headers={"X-Forwarded-Proto": "https", "Host": "127.0.0.1:8000"})
link = f"/setup/{Link.issue(Link.Purpose.FIRST_ACCOUNT, timedelta(1))}/"
home = proxy.get("/")
form = {"username": "ada", "password1": "a long password", "password2": "a long password"}
form["csrfmiddlewaretoken"] = proxy.cookies["csrftoken"].value
print(json.dumps({
    "posts": [proxy.post(link, form, headers={"Origin": origin}).status_code for origin in sys.argv[1:]],
    "secure": {name[:12]: bool(cookie["secure"]) for name, cookie in proxy.cookies.items()},
    "hsts": home.headers.get("Strict-Transport-Security"),
    "plain": Client().get("/join/?a=1").headers.get("Location"),
    "health": Client().get("/healthz").status_code,
}))
"""


def test_an_https_site_passes_the_deployment_check_and_works_behind_its_proxy(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", BEHIND_A_PROXY, PUBLIC.replace("https", "http"), PUBLIC],
        env=environment(tmp_path, TURTLES_PUBLIC_URL=PUBLIC),
        cwd=MANAGE[1].removesuffix("manage.py"),
        capture_output=True,
        text=True,
    )
    assert done.stderr.strip() == "System check identified no issues (1 silenced)."
    assert json.loads(done.stdout) == {
        "posts": [403, 302],
        "secure": dict.fromkeys(["csrftoken", "sessionid", "turtle_brows", "turtle_known"], True),
        "hsts": "max-age=15552000; includeSubDomains",
        "plain": f"{PUBLIC}/join/?a=1",
        "health": 200,
    }


@pytest.mark.django_db
def test_a_laptop_on_plain_http_sets_nothing_that_needs_https():
    new_teacher("ada")
    client = Client(headers={"Host": "laptop.test:8000", "X-Forwarded-Proto": "https"})
    home = client.get("/")
    assert sign_in("ada", client=client).status_code == 302
    assert "Strict-Transport-Security" not in home.headers
    assert not any(cookie["secure"] for cookie in client.cookies.values())
    assert [name for name, cookie in client.cookies.items() if not cookie["httponly"]] == ["csrftoken"]


@pytest.mark.django_db
def test_every_refusal_is_a_friendly_page_under_the_strict_policy(monkeypatch):
    monkeypatch.setattr(Season.objects, "exists", lambda: 1 / 0)
    answers = {
        400: (Client().get("/join/%00/"), "could not be read"),
        403: (browser_of(new_teacher()).get("/teach/teachers/"), "not for your account"),
        404: (Client().get("/nowhere/"), "nothing at this address"),
        405: (Client().get("/sign-out/"), "belongs to a button"),
        500: (Client(raise_request_exception=False).get("/healthz"), "went wrong on our side"),
    }
    for status, (answer, cause) in answers.items():
        way_on = "To my classes" if status == 403 else "To the home page"
        assert (answer.status_code, cause in answer.text, way_on in answer.text) == (status, True, True)
        assert "default-src 'self'" in answer["Content-Security-Policy"]
        assert "unsafe" not in answer["Content-Security-Policy"]
