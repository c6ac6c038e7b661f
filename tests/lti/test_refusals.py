"""Launches that must not get in. The platform signs each, and the test then spoils one thing."""

import time
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.utils import timezone

from classrooms.lti import launches
from classrooms.lti.wire import keys
from classrooms.models import Player, Teacher
from classrooms.models.lti import Launch, Platform
from tests.accounts.browsers import browser_of, new_administrator
from tests.lti.people import Teaching, Visit, words
from tests.lti.platform import CLIENT, LEARNER, MENTOR, key_pair

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
AT_SCHOOL = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#"
GONE = object()


def spoilt(biology, changes, key=None, algorithm="RS256", user="id-ada"):
    visit = Visit(biology.school, biology.course, user, biology.link)
    token = visit.form["id_token"]
    claims = jwt.decode(token, options={"verify_signature": False}) | changes
    claims = {name: value for name, value in claims.items() if value is not GONE}
    header = {"kid": jwt.get_unverified_header(token)["kid"]}
    visit.form["id_token"] = jwt.encode(
        claims, key_pair(0)[0] if key is None else key or None, algorithm, header
    )
    return visit.arrive()


def test_each_fault_in_a_token_is_refused_with_its_own_sentence(biology):
    now = int(time.time())
    faults = [
        ({"iss": "https://elsewhere.test"}, "another system"),
        ({"iss": biology.school.url[:-1]}, "another system"),
        ({"aud": "another-tool"}, "meant for another site"),
        ({"azp": "another-tool"}, "meant for another site"),
        ({"aud": [CLIENT, "another-tool"], "azp": GONE}, "meant for another site"),
        ({CORE + "deployment_id": "other"}, "not allowed the deployment other"),
        ({"exp": now - 120}, "has expired"),
        ({"exp": GONE}, "can't be used"),
        ({"iat": now + 600}, "clocks"),
        ({"nonce": "another"}, "not asked for here"),
        ({CORE + "roles": [MENTOR]}, "Your role is neither"),
        ({CORE + "roles": []}, "Your role is neither"),
        ({CORE + "roles": [AT_SCHOOL + "Instructor", AT_SCHOOL + "Administrator"]}, "Your role is neither"),
        ({CORE + "version": "1.1"}, "can't be used"),
        ({CORE + "message_type": "LtiSubmissionReviewRequest"}, "can't be used"),
        ({CORE + "context": GONE}, "inside a course"),
        ({CORE + "resource_link": "a word"}, "can't be used"),
        ({"sub": GONE}, "can't be used"),
        ({"sub": "a\0b"}, "can't be used"),
    ]
    for changes, sentence in faults:
        visit = spoilt(biology, changes)
        assert (visit.page.status_code, sentence in visit.says) == (403, True), (changes, visit.says)
    for key, algorithm in ((key_pair(1)[0], "RS256"), ("x" * 32, "HS256"), ("", "none")):
        assert "does not have the signature" in spoilt(biology, {}, key, algorithm).says
    assert not Player.objects.exists()
    harmless = {
        "iat": now + 30,
        "aud": ["another-tool", CLIENT],
        CORE + "roles": [AT_SCHOOL + "Instructor", LEARNER],
    }
    assert spoilt(biology, harmless).goes_to == f"/play/{biology.season.code}/"


def test_a_launch_works_once_and_not_for_long(biology, monkeypatch):
    visit = biology.launch("id-ada")
    assert "has been used" in words(visit.deliver())
    assert "has been used" in words(visit.browser.get(visit.path))
    slow = Visit(biology.school, biology.course, "id-ben", biology.link)
    path = slow.deliver().url
    Launch.objects.update(expires_at=timezone.now())
    assert "has expired" in words(slow.browser.get(path))
    monkeypatch.setattr(launches, "STATE_LASTS", timedelta(seconds=-1))
    assert "has expired" in biology.launch("id-ben").says
    assert Player.objects.count() == 1


def test_a_launch_opens_only_in_the_browser_that_began_it(biology):
    other = biology.launch("id-cem").browser
    path = Visit(biology.school, biology.course, "id-ada", biology.link).deliver().url
    for browser in (other, Client()):
        assert "began in another browser" in words(browser.get(path))
    assert [one.name for one in Player.objects.all()] == ["Cem Yilmaz"]


def test_a_rotated_key_is_followed_and_forgeries_fetch_no_more(biology, monkeypatch):
    school = biology.school
    school.use_key(1)
    for known in keys.fetched.values():
        known.tried_at -= keys.SOONEST_SECONDS
    biology.pupil("id-ada")
    monkeypatch.setattr(keys, "SOONEST_SECONDS", 3600)
    for _again in range(2):
        assert "does not have the signature" in spoilt(biology, {}, key_pair(0)[0]).says
    assert school.calls.count("GET /keys") == 2


def test_keys_that_cannot_be_had_are_said_so(school):
    school.faults.append(("/keys", (200, "<html>")))
    assert "could not be read" in Teaching(school).come_to_pick().says


def test_an_unknown_issuer_is_refused_where_its_frame_can_show_it(school):
    for asked in ({"iss": "https://elsewhere.test"}, {"iss": school.url, "client_id": "another"}):
        page = Client().get("/lti/login/", asked)
        assert (page.status_code, "does not know" in page.text) == (403, True)
        assert "X-Frame-Options" not in page


def test_only_the_platform_may_frame_its_door_and_nobody_the_rest(biology):
    door = Client().get(biology.school.begin(biology.course, "id-ada", biology.link))
    assert f"frame-ancestors {biology.school.url};" in door["Content-Security-Policy"] + ";"
    assert not door.cookies
    assert "frame-ancestors 'none'" in biology.come_to_pick().page["Content-Security-Policy"]


def test_a_student_cannot_pick_and_a_pick_goes_only_to_the_platform(biology):
    biology.link = None
    assert "Only a teacher" in biology.launch("id-ada").says
    settings = {
        "deep_link_return_url": "https://elsewhere.test/",
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["window"],
    }
    changes = {"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings": settings}
    assert "not one of the school's system" in spoilt(biology, changes, user="id-teacher").says


@pytest.mark.parametrize("allowed", [True, False])
def test_the_administrator_allows_a_refused_deployment_with_one_press(school, allowed):
    Platform.objects.update(deployments=[])
    teaching, head = Teaching(school), browser_of(new_administrator())
    assert "has not allowed" in teaching.come_to_pick().says
    assert "deployment-1 was refused" in words(head.get("/teach/systems/"))
    if allowed:
        head.post(f"/teach/systems/{Platform.objects.get().pk}/", {"allow": "deployment-1"})
    teaching.come_to_pick()
    assert Teacher.objects.filter(username="rivers").exists() == allowed
