"""A fair test and generations, from the form to the result, with the server killed on the way."""

import re

import pytest
from playwright.sync_api import expect

from classrooms.models import Season
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, choose, dashboard, expect_phase, join, screen
from tests.classroom import Desk, Pupil, assert_replays, new_teacher
from tests.home_range import legs as classes

pytestmark = pytest.mark.long
BOTS_WAIT = 90_000
SAFE = "[data-move]:not([data-move^='cross'])"


def set_up(device, preset):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    desk = device("/teach/seasons/new/", teacher=teacher)
    desk.get_by_role("button", name=preset).click()
    expect(desk.locator("#preview .world")).to_have_count(2)
    return desk


def create(desk, **fields):
    desk.get_by_text("All other settings").click()
    for name, value in {
        "calls": 4,
        "place_seconds": 0,
        "call_seconds": 0,
        "seed": "meadow",
        **fields,
    }.items():
        desk.fill(f"[name={name}]", str(value))
    button(desk, "Create season").click()
    expect_phase(desk, "lobby")
    return Season.objects.get()


def play_leg(desk, pages, others, look=lambda round: None):
    """Those without a browser choose first, so that a click on a page closes each round."""
    button(desk, "Start").click()
    season = Desk(Season.objects.get())
    for round in range(5):
        for page in pages:
            page.wait_for_selector(f"[data-round='{round}']" if round else "[data-phase=place]")
        look(round)
        before = [(match.pk, match.round) for match in classes.open_matches(season.season)]
        movers = [page for page in pages if page.locator(SAFE).count()]
        for pupil in [one for one in others if one.choices() or "dash:" in one.text]:
            classes.choose(pupil)
        for page in movers:
            choose(page, page.locator(SAFE).first.get_attribute("data-move") if round else "settle:e2")
        if before == [(match.pk, match.round) for match in classes.open_matches(season.season)]:
            classes.next_call(season)


def test_a_class_plays_both_halves_and_sees_what_the_road_did(device, server):
    desk = set_up(device, "The road test")
    expect(desk.locator("#crossing-rule")).to_contain_text("departs from the printed rule")
    audit(desk, "fair-form")
    button(desk, "Use the printed rule").click()
    expect(desk.locator("#crossing-rule")).to_contain_text("a road can seem to help")
    button(desk, "Cross only at the roadside").click()
    expect(desk.locator("#crossing-rule")).to_contain_text("25 in 100 succeed")
    season = create(desk, lives=1)
    wall = dashboard(device, season, "projector/", size=(1024, 768))
    pages = [join(device(), season.code, "Sam"), join(device(**PHONE), season.code, "Ada")]
    others = [Pupil(season, f"Student {number}") for number in range(10)]
    worlds = []

    def look(round):
        if round == 3:
            worlds.append([screen(page).get_attribute("data-world") for page in pages])
            for page in pages:
                expect(screen(page)).to_have_attribute("data-half", str(len(worlds)))
            expect(wall.locator("[data-tally]")).to_have_text([re.compile("Trapped on")] * 2)
        if round == 3 and len(worlds) == 1:
            for part in (*wall.locator(".world").all(), wall.locator(".code"), button(wall, "Next call")):
                expect(part).to_be_in_viewport(ratio=0.99)
            for name, page in (("wall", wall), ("desk", desk), ("student", pages[1])):
                audit(page, f"fair-play-{name}")

    play_leg(desk, pages, others, look)
    expect(pages[1].get_by_text("Now the groups swap worlds")).to_be_visible()
    audit(pages[1], "fair-between-student")
    audit(wall, "fair-between-wall")
    server.kill()
    server.start()
    play_leg(desk, pages, others, look)
    assert all(first != second for first, second in zip(*worlds, strict=True))

    expect(pages[1].locator(".own-results li")).to_have_count(2)
    audit(pages[1], "fair-over-student")
    expect(wall.locator(".finding")).to_contain_text("With the road, turtles were trapped on")
    expect(wall.locator(".chart img")).to_be_in_viewport(ratio=1)
    wall.wait_for_function("() => document.querySelector('.chart img').naturalWidth")
    audit(wall, "fair-over-wall")
    desk.get_by_role("link", name="Open the review").click()
    expect(desk.locator("#chance")).to_contain_text("1,000 times")
    desk.wait_for_load_state()
    audit(desk, "fair-result", full_page=True)
    assert_replays(season)


def test_two_generations_with_a_latecomer_and_a_restart(device, server):
    desk = set_up(device, "Generations Two")
    season = create(desk, generations=2)
    wall = dashboard(device, season, "projector/", size=(1024, 768))
    sam, others = join(device(), season.code, "Sam"), [Pupil(season, f"Student {n}") for n in range(17)]
    play_leg(desk, [sam], others)
    expect(screen(sam)).to_have_attribute("data-generation", "2")
    expect(sam.locator("[data-parent]")).to_contain_text("Its parent was")
    sam.get_by_label("Shyer").check()
    expect(sam.locator(".prediction")).to_contain_text("Saved.")
    audit(sam, "generations-between-student")
    expect(wall.locator(".young li")).to_have_count(18)
    wall.wait_for_function("() => document.querySelector('.chart img')?.naturalWidth")
    expect(wall.locator(".chart img")).to_be_in_viewport(ratio=1)
    audit(wall, "generations-between-wall")
    audit(desk, "generations-between-desk")

    server.kill()
    server.start()
    late = join(device(**PHONE), season.code, "Lou")
    expect(late.locator("[data-parent]")).to_be_visible()
    play_leg(desk, [sam, late], others, lambda round: round == 2 and audit(late, "generations-play-student"))
    expect(wall.locator(".finding")).to_contain_text("With predators: mean boldness")
    wall.wait_for_function("() => document.querySelector('.chart img').naturalWidth")
    audit(wall, "generations-over-wall")
    desk.get_by_role("link", name="Open the review").click()
    desk.wait_for_load_state()
    audit(desk, "generations-result", full_page=True)
    desk.get_by_role("link", name="Try a what-if in the lab").click()
    desk.get_by_label("Without selection").check()
    button(desk, "Carry them on").click()
    expect(desk.locator("[data-finding=selection]")).to_contain_text("that is drift", timeout=BOTS_WAIT)
    desk.wait_for_function("() => document.querySelector('.chart img').naturalWidth")
    audit(desk, "generations-lab", full_page=True)
    assert_replays(season)
