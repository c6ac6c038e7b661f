"""Walks every route as every kind of visitor, and holds each to its stated rule."""

import pytest
from django.conf import settings

from classrooms.accounts.access import SUBSTITUTE_ROUTES
from tests.site.routes import EVERYONE, RULES, all_routes, ruled_routes, socket_names
from tests.site.school import STUDENT, School, leaks

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def school(file_db):
    return School()


def turned_away(answer):
    sent_to = answer.headers.get("Location", "")
    return answer.status_code in (403, 404, 405) or sent_to.startswith(("/sign-in/?", "/join/"))


def test_every_route_and_socket_has_a_rule_and_every_rule_a_route():
    assert {route.name for route in all_routes()} | set(socket_names()) == set(RULES), "see rules.txt"
    assert {route.name for route in ruled_routes() if route.rule == "runner"} == SUBSTITUTE_ROUTES


def faults_of(school, route, path, visitor, methods):
    answers = {method: school.ask(visitor, method, path) for method in methods}
    for method, answer in answers.items():
        if answer.status_code >= 500:
            yield f"{method} fails"
        if leaks(visitor, answer.body) or ("projector" in route.name and leaks("stranger", answer.body)):
            yield f"{method} shows a real name or an answer"
        if "default-src 'self'" not in answer.headers.get("Content-Security-Policy", ""):
            yield f"{method} has no content security policy"
        if STUDENT in answer.body and "no-store" not in answer.headers.get("Cache-Control", ""):
            yield f"{method} lets a real name be cached"
        if visitor not in route.let_in and (answer.changed or not turned_away(answer)):
            yield f"{method} gets in ({answer.status_code}, changing {answer.changed or 'nothing'})"
    # Without this, an address that leads nowhere would pass for one that is well guarded.
    is_meant = visitor in route.let_in and path == route.path(school.things)
    if is_meant and all(turned_away(answer) for answer in answers.values()):
        yield "is turned away"


def test_each_route_lets_in_whom_its_rule_names_and_nobody_else(school):
    assert set(school.visitors) == EVERYONE
    walked = [(route, route.path(school.things)) for route in ruled_routes()] + school.race_twins()
    faults = [
        f"{route.name} at {path}, {visitor}: {fault}"
        for route, path in walked
        for methods in [school.methods(max(route.let_in or EVERYONE), path)]
        for visitor in school.visitors
        for fault in faults_of(school, route, path, visitor, methods)
    ]
    assert not faults, "\n".join(faults)


def test_a_wrong_secret_opens_nothing(school):
    for route in [route for route in ruled_routes() if route.rule == "link"]:
        path = route.path(school.things, **dict.fromkeys(route.parts, "a-guess"))
        for method in ("GET", "POST"):
            answer = school.ask("teacher", method, path)
            assert (turned_away(answer), answer.changed) == (True, set()), route.name


def test_an_id_of_ours_behind_their_own_season_or_class_gives_nothing(school):
    nested = [
        route for route in ruled_routes() if len(route.parts) > 1 and route.rule in ("teacher", "runner")
    ]
    assert nested
    for route in nested:
        outer = route.parts[0]
        path = route.path(school.things, **{outer: school.theirs[outer if outer == "code" else "classroom"]})
        for method in ("GET", "POST"):
            answer = school.ask("another teacher", method, path, data={"on": "on", "name": "Mine"})
            assert not leaks("another teacher", answer.body), route.name
            assert answer.changed <= {"classrooms_season"}, f"{route.name} may only raise their own revision"


def test_every_unsafe_method_needs_the_token_and_this_sites_origin(school):
    """But for those that a school's system posts to, which trust a signature or a secret, and no cookie."""
    for route in ruled_routes():
        if route.name in ("lti-login", "lti-launch", "lti-register"):
            continue
        visitor, path = max(route.let_in or EVERYONE), route.path(school.things)
        token = school.visitors[visitor].cookies[settings.CSRF_COOKIE_NAME].value
        forged = [(method, {}) for method in ("POST", "PUT", "PATCH", "DELETE")]
        for method, headers in [*forged, ("POST", {"X-CSRFToken": token, "Origin": "http://elsewhere.test"})]:
            answer = school.ask(visitor, method, path, csrf=True, headers={**headers, "HX-Request": "true"})
            assert (answer.status_code, "out of date" in answer.body) == (403, True), f"{method} {route.name}"


def test_a_get_changes_nothing_so_it_needs_no_token(school):
    """Signing in by a link notes the time, and a review may start its bots.

    A step keeps a copy of the results that it shows, in which the request has no say.
    """
    harmless = {"classrooms_teacher", "classrooms_trial"}
    for route in ruled_routes():
        answer = school.ask(max(route.let_in or EVERYONE), "GET", route.path(school.things))
        changed = answer.changed - (
            {"classrooms_keptevidence"} if route.name in ("own-step", "step-evidence") else set()
        )
        assert changed <= (harmless if route.rule == "link" else {"classrooms_trial"}), route.name
