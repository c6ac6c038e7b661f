"""Walks every route and socket as every kind of visitor, and holds each to its line of rules.txt."""

from contextlib import ExitStack

import pytest
from django.conf import settings

from classrooms.live.consumer import REFUSED
from classrooms.views.access import SUBSTITUTE_ROUTES
from tests.guards.routes import EVERYONE, LET_IN, RULES, RUNNERS, all_routes, ruled_routes, socket_names
from tests.guards.school import CLASSMATE, STUDENT, School
from tests.guards.sockets import first_word, open_socket

MAY_READ = {STUDENT: {"student", *RUNNERS}, CLASSMATE: RUNNERS}


@pytest.fixture
def school(db):
    return School()


def turned_away(answer):
    sent_to = answer.headers.get("Location", "")
    return answer.status_code in (403, 404, 405) or sent_to.startswith(("/sign-in/?", "/join/"))


def leaks(visitor, text):
    return [name for name, readers in MAY_READ.items() if name in text and visitor not in readers]


def test_every_route_and_socket_has_a_rule_and_every_rule_a_route():
    assert {route.name for route in all_routes()} | set(socket_names()) == set(RULES), "see rules.txt"
    assert {route.name for route in ruled_routes() if route.rule == "runner"} == SUBSTITUTE_ROUTES


def faults_of(school, route, visitor):
    answers = {method: school.ask(visitor, method, route.path(school.things)) for method in ("GET", "POST")}
    for method, answer in answers.items():
        if answer.status_code >= 500:
            yield f"{method} fails"
        if leaks(visitor, answer.body) or ("projector" in route.name and leaks("stranger", answer.body)):
            yield f"{method} shows a real name"
        if "default-src 'self'" not in answer.headers.get("Content-Security-Policy", ""):
            yield f"{method} has no content security policy"
        if STUDENT in answer.body and "no-store" not in answer.headers.get("Cache-Control", ""):
            yield f"{method} lets a real name be cached"
        if visitor not in route.let_in and (answer.changed or not turned_away(answer)):
            yield f"{method} gets in ({answer.status_code}, changing {answer.changed or 'nothing'})"
    # Without this, an address that leads nowhere would pass for one that is well guarded.
    if visitor in route.let_in and all(turned_away(answer) for answer in answers.values()):
        yield "is turned away"


def test_each_route_lets_in_whom_its_rule_names_and_nobody_else(school):
    assert set(school.visitors) == EVERYONE
    faults = [
        f"{route.name}, {visitor}: {fault}"
        for route in ruled_routes()
        for visitor in school.visitors
        for fault in faults_of(school, route, visitor)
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
    for route in ruled_routes():
        visitor, path = max(route.let_in or EVERYONE), route.path(school.things)
        token = school.visitors[visitor].cookies[settings.CSRF_COOKIE_NAME].value
        forged = [(method, {}) for method in ("POST", "PUT", "PATCH", "DELETE")]
        for method, headers in [*forged, ("POST", {"X-CSRFToken": token, "Origin": "http://elsewhere.test"})]:
            answer = school.ask(visitor, method, path, csrf=True, headers={**headers, "HX-Request": "true"})
            assert (answer.status_code, "out of date" in answer.body) == (403, True), f"{method} {route.name}"


def test_a_get_changes_nothing_so_it_needs_no_token(school):
    """Signing in by a link notes the time, and a review may start its bots."""
    harmless = {"classrooms_teacher", "classrooms_trial"}
    for route in ruled_routes():
        answer = school.ask(max(route.let_in or EVERYONE), "GET", route.path(school.things))
        assert answer.changed <= (harmless if route.rule == "link" else {"classrooms_trial"}), route.name


def test_each_socket_lets_in_whom_its_rule_names_and_only_from_this_site(server):
    school, origins = School(), [server.url, "http://elsewhere.test", "null", f"{server.url}.elsewhere.test"]
    for name in socket_names():
        path, let_in = "/" + name.replace("CODE", school.things["season"]), LET_IN[RULES[name][0]]
        tries = [(visitor, origins[0]) for visitor in EVERYONE]
        tries += [(max(let_in or EVERYONE), origin) for origin in origins[1:]]
        with ExitStack() as stack:
            opened = [
                stack.enter_context(open_socket(server, path, school.visitors[visitor], origin=origin))
                for visitor, origin in tries
            ]
            for (visitor, origin), word in zip(tries, map(first_word, opened), strict=True):
                assert (word != REFUSED) == (visitor in let_in and origin == server.url), (
                    name,
                    visitor,
                    origin,
                )
                assert not leaks("stranger" if "projector" in name else visitor, str(word)), (name, visitor)
