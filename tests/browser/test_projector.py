"""A lesson as it is led from the front: by a clicker, with long answers, and by a substitute."""

from django.template.loader import render_to_string
from playwright.sync_api import expect

from bench.classroom.server import eventually
from classrooms.accounts import substitutes
from classrooms.models import Season
from tests.browser.audit import audit
from tests.browser.pages import button, dashboard, expect_phase, expect_round
from tests.browser.test_guided_lesson import expect_fit, expect_step
from tests.classroom import Pupil, new_season
from tests.coursework.work import write
from tests.home_range import legs
from tests.lessons import classes as guided

SPILLS = "cards => cards.map(card => card.scrollHeight - card.clientHeight)"
IN_VIEW = "e => [e.scrollTop, e.scrollTop + e.clientHeight + 1].map(y => y / e.scrollHeight)"


def click(wall, key):
    expect(wall.locator(".stepping [aria-disabled]")).to_have_count(0)
    wall.keyboard.press(key)


def warn_of_address(wall):
    warning = render_to_string("room/only_here.html", {"address": {"only_this_computer": True}})
    wall.locator(".invite").evaluate("(e, html) => e.insertAdjacentHTML('afterend', html)", warning)


def test_a_clicker_goes_through_the_steps_and_leaves_the_game_alone(device):
    desk, pupils = guided.in_lesson()
    wall = dashboard(device, desk.season, "projector/")
    wall.wait_for_load_state()
    large = wall.locator(".qr").bounding_box()["width"]
    for key, step in (("PageDown", 2), ("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowDown", 3)):
        click(wall, key)
        expect_step(step, wall)
    click(wall, "PageDown")
    expect(wall.locator("#toast")).to_contain_text("still a game to start")
    wall.wait_for_timeout(700)
    click(wall, "PageDown")
    expect_step(4, wall)
    click(wall, "PageUp")
    button(wall, "Start").click()
    expect_phase(wall, "place")
    legs.play_round(desk, pupils)
    expect_round(wall, 1)

    button(wall, "Next call").focus()
    sent = []
    wall.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    for key in ("PageDown", "PageDown", "PageUp"):
        click(wall, key)
    expect(wall.locator("#toast")).to_contain_text("The game is on")
    assert not sent
    assert wall.locator(".qr").bounding_box()["width"] < large / 3
    assert [board.bounding_box()["width"] > 520 for board in wall.locator(".world .board").all()] == [
        True
    ] * 2
    step, call = (button(wall, name).bounding_box()["y"] for name in ("Next step", "Next call"))
    assert call - step > 400
    expect_fit(wall)
    stalled = render_to_string("room/stalled.html", {"front": True})
    wall.locator("[data-part=stalled]").evaluate("(e, html) => e.innerHTML = html", stalled)
    warn_of_address(wall)
    assert min(board.bounding_box()["width"] for board in wall.locator(".world .board").all()) > 420
    assert wall.locator(".address").evaluate("e => e.getClientRects().length") == 1
    expect_fit(wall)

    button(wall, "End early").click()
    button(wall, "End the season").click()
    expect_phase(wall, "over")
    assert Season.objects.get().ended_at
    click(wall, "PageDown")
    expect_step(4, wall)


def test_a_clicker_starts_a_plain_season_and_makes_its_calls(device):
    season = new_season()
    Pupil(season, "Ada")
    wall = dashboard(device, season, "projector/")
    wall.wait_for_load_state()
    for phase in ("lobby", "place"):
        expect_phase(wall, phase)
        expect(wall.locator("#lead")).to_be_enabled()
        wall.keyboard.press("PageDown")
    expect_round(wall, 1)


def test_the_longest_answers_can_be_read_and_a_substitute_is_told_how_to_do_without(device):
    desk, pupils = guided.in_lesson()
    guided.go(desk, "road-discuss")
    for pupil, text in zip(pupils, ("Roads cut. " * 454, "W" * 5000, "a\n" * 99), strict=False):
        write(pupil, "road-discuss", reflection=text)
        assert guided.pick(desk, "road-discuss", pupil, "show").status_code == 204
    wall = dashboard(device, desk.season, "projector/")
    cards = wall.locator("[data-pick]")
    expect(cards).to_have_count(3)
    for width, height in ((1024, 768), (1366, 657)):
        wall.set_viewport_size({"width": width, "height": height})
        eventually(lambda: not any(cards.evaluate_all(SPILLS)))
        expect_fit(wall)
    audit(wall, "long-answers")
    expect(wall.locator("h1")).to_have_text(desk.season.title, use_inner_text=True)
    foot = wall.locator(".side").bounding_box()
    warn_of_address(wall)
    assert wall.locator(".side").bounding_box() == foot
    number, seen = guided.number_of(desk, "road-discuss"), [wall.locator(".picks").evaluate(IN_VIEW)]
    while seen[-1][1] < 1:
        expect(wall.get_by_text("More below")).to_be_visible()
        wall.keyboard.press("PageDown")
        seen.append(wall.locator(".picks").evaluate(IN_VIEW))
        assert seen[-2][0] < seen[-1][0] < seen[-2][1]
    expect(wall.get_by_text("More below")).to_be_hidden()
    expect_step(number, wall)
    click(wall, "PageDown")
    expect_step(number + 1, wall)
    guided.go(desk, "road-discuss")

    link = substitutes.issue(desk.season, desk.season.classroom.teachers.first(), 1)
    page = device(f"/substitute/{link}/")
    expect(page.get_by_text("ask two or three students to read theirs aloud")).to_be_visible()
    expect(page.locator(".notes")).not_to_contain_text("show", ignore_case=True)
    guided.go(desk, "road-play")
    expect(page.locator(".unread")).to_be_hidden()
