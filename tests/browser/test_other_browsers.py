"""A lesson in Firefox, and the style sheets as they are rewritten for old browsers."""

import json
from contextlib import suppress
from itertools import zip_longest

import pytest
from django.test import Client

from tests.browser.firefox import firefox
from tests.browser.pages import HOST, PHONE, SAFE
from tests.classroom import Desk, Pupil, new_season
from tests.server import eventually
from tests.site.school import School

pytestmark = pytest.mark.long
CHROMEBOOK = (1366, 657)
BOXES = """() => JSON.stringify(
  [...document.querySelectorAll('body *:not(svg *, .connection *, .timer *)')].map(element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return [element.localName + '.' + element.getAttribute('class'), x, y, width, height];
}))"""
REWRITTEN = "[...document.styleSheets].every(sheet => sheet.cssRules.length === 1)"
RULES = "[...document.styleSheets].map(sheet => sheet.cssRules[0].cssText).join()"


def test_a_lesson_in_firefox(server, tmp_path):
    season, teacher = new_season({"calls": 4, "lives": 5, "foxes": 1}), Client()
    teacher.force_login(season.classroom.teachers.get())
    site, desk = f"http://localhost:{server.port}", f"/teach/seasons/{season.code}/"
    with firefox(tmp_path) as browser:
        dashboard = browser.open(f"{site}/check/", CHROMEBOOK)
        browser.wait_for("[data-check=socket][data-state=good]")
        browser.ask("AddCookie", cookie={"name": "sessionid", "value": teacher.cookies["sessionid"].value})
        browser.ask("Navigate", url=site + desk)
        wall = browser.open(f"{site}{desk}projector/", CHROMEBOOK)
        eventually(lambda: browser.evaluate("document.querySelector('.code').offsetWidth > 300"))
        browser.expect_in_view("#lead", "projector-lobby")
        student = browser.open(f"http://{HOST}:{server.port}/join/{season.code}/", CHROMEBOOK)
        browser.type("[name=name]", "Ada")
        browser.click("form .big")
        browser.wait_for("[data-phase=lobby] [data-connection=socket]")
        browser.turn_to(dashboard)
        browser.expect_in_view("#lead", "dashboard")
        browser.click("#lead")
        for step in ("[data-phase=place]", *(f"[data-round='{round}']" for round in range(1, 5))):
            for window, name in ((wall, "projector"), (student, "student")):
                browser.turn_to(window)
                browser.expect_in_view(f"{step} .board", name)
            browser.click(SAFE)
        browser.expect_in_view("[data-phase=over] .task", "end")
        browser.turn_to(wall)
        eventually(lambda: browser.evaluate("document.querySelector('.opening img')?.naturalWidth"), 60)
        browser.expect_in_view(".opening .chart", "projector-end")
        browser.ask("Navigate", url=f"{site}{desk}review/turtles/")
        browser.evaluate("document.querySelector('.sort').scrollIntoView()")
        browser.click(".sort")
        browser.expect_in_view("[aria-sort=ascending]", "review")
        browser.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert season.matches.get().moves.count() == 5
    assert "JavaScript error: http" not in (tmp_path / "log").read_text(errors="replace")


def differences(page, other):
    boxes = [json.loads(one.evaluate(BOXES)) for one in (page, other)]
    pairs = zip_longest(*boxes, fillvalue=["missing", -9, -9, -9, -9])
    return [(a, b) for a, b in pairs if any(abs(x - y) > 1 for x, y in zip(a[1:], b[1:], strict=True))]


def test_the_rewritten_style_sheets_lay_pages_out_as_the_originals_do(device):
    school, building = School(), new_season({"mode": "build"})
    builder, *_others = [Pupil(building, f"Builder {letter}") for letter in "abcdef"]
    Desk(building).press("start")
    teacher, student = school.visitors["teacher"], school.visitors["student"]
    paths = [(builder.client, builder.path), (Desk(building).client, f"{Desk(building).path}projector/")]
    for code in (school.things[name] for name in ("season", "finished", "lobby", "race")):
        paths += [(teacher, f"/teach/seasons/{code}/projector/"), (student, f"/play/{code}/")]
    paths += [(teacher, f"/teach/seasons/{school.things['finished']}/{page}") for page in ("", "review/")]
    pairs = {client: (device(client=client), device(client=client)) for client in dict(paths)}
    for _new, old in pairs.values():
        old.add_init_script("CSS.supports = () => false")
    for client, path in paths:
        new, old = pairs[client]
        for page in (new, old):
            page.set_viewport_size({"width": CHROMEBOOK[0], "height": CHROMEBOOK[1]})
            page.goto(path)
        eventually(lambda old=old: old.evaluate(REWRITTEN))
        assert not any(feature in old.evaluate(RULES) for feature in (":has(", "container", "dvh", "0cq"))
        for width, height in (CHROMEBOOK, PHONE["size"]):
            for page in (new, old):
                page.set_viewport_size({"width": width, "height": height})
            with suppress(AssertionError):
                eventually(lambda new=new, old=old: not differences(new, old))
            assert differences(new, old)[:3] == [], path
