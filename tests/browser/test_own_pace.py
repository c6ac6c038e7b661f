"""Homework and practice."""

from playwright.sync_api import expect

from classrooms.models import Season
from tests.browser.audit import audit
from tests.browser.pages import (
    button,
    choose,
    dashboard,
    expect_phase,
    expect_round,
    join,
    play_out,
    screen,
)
from tests.classroom import assert_replays, new_season


def test_a_self_paced_season_resumes_after_a_restart(device, server):
    season = new_season({"calls": 4, "lives": 5}, pace="own", more_tries=True)
    ada = join(device(), season.code, "Ada")
    for round in (1, 2, 3):
        choose(ada)
        expect_round(ada, round)
    stood, context = screen(ada).get_attribute("data-at"), ada.context
    ada.close()
    server.kill()
    server.start()

    teacher = dashboard(device, season)
    expect(teacher.locator(".people")).to_contain_text("Call 3 of 4")
    audit(teacher, "homework")
    ada = join(context.new_page(), season.code, "Ada")
    expect_round(ada, 3)
    expect(screen(ada)).to_have_attribute("data-at", stood)
    choose(ada)
    expect_round(ada, 4)
    choose(ada)
    expect(teacher.locator(".counter")).to_have_text("1 of 1 have finished")
    audit(ada, "homework-over")
    ada.get_by_role("button", name="Try again").click()
    expect_phase(ada, "place")
    expect(teacher.locator(".people")).to_contain_text("Try 2")
    assert_replays(season)


def test_two_practice_browsers_get_the_same_season_from_one_word(device):
    one = device("/")
    one.get_by_role("link", name="Practise").first.click()
    one.get_by_label("any word").fill("Mulberry")
    audit(one, "practice")
    one.get_by_text("Events and all other settings").click()
    one.get_by_label("Calls", exact=True).fill("4")
    one.get_by_label("Lives").fill("5")
    one.get_by_label("Badgers").fill("1")
    one.get_by_label("Drought").check()
    button(one, "Play").click()

    other = device(one.locator("#share").input_value())
    expect(other.get_by_label("any word")).to_have_value("mulberry")
    button(other, "Play").click()
    seen = [play_out(page) for page in (one, other)]
    assert seen[0] == seen[1]
    assert (len(seen[0][0]["calls"]), len(seen[0][0]["cards"])) == (4, 1)
    assert one.locator(".board").inner_html() == other.locator(".board").inner_html()
    assert Season.objects.count() == 2

    button(one, "Practise this with another deck").click()
    expect_phase(one, "place")
    expect(one.locator("#share")).to_have_count(0)
