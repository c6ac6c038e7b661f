"""A rescue in the browser: by mouse, keyboard and touch, on bad Wi-Fi, up to the marking."""

import pytest
from playwright.sync_api import expect

from classrooms.models.rescue import Draft, FieldTest
from tests.browser.audit import audit, photograph
from tests.browser.pages import PHONE, button, dashboard, join
from tests.home_range.rescue.teams import ADVISE, BRIEF, DESIGN, FOODS, IMPROVE, in_rescue
from tests.lessons.classes import go

pytestmark = pytest.mark.long
SITES = ["-".join(ends) for ends in BRIEF.sites]


def place(page, name):
    return page.locator(f"[data-place='{name}']")


def expect_left(page, count):
    expect(page.locator("[data-left]")).to_have_text(f"{count} of 8 projects left")


def expect_saved(page):
    expect(page.locator("[data-status]")).to_have_text("Saved.")


def guess(page, way, reason):
    page.get_by_role("radio", name=way).check()
    page.get_by_role("textbox", name="Why?").fill(reason)


def test_a_team_designs_tests_goes_back_and_advises_with_its_map(device):
    desk, *_ = in_rescue((), at="")
    ada, wall = join(device(), desk.season.code, "Ada Lovelace"), dashboard(device, desk.season, "projector/")
    expect(ada.locator(".two-maps .board")).to_have_count(2)
    expect(wall.locator(".two-maps .board")).to_have_count(2)
    audit(wall, "rescue-brief-projector")

    go(desk, DESIGN)
    for site in SITES[1:4]:
        place(ada, site).click()
    ada.get_by_role("radio", name="Basking").check()
    place(ada, FOODS[0]).press("Enter")
    expect(ada.locator("[data-said]")).to_contain_text(f"{FOODS[0]}, Basking, planted in place of Food")
    ada.keyboard.press("Home")
    ada.keyboard.press("ArrowRight")
    expect(place(ada, f"b{FOODS[0][1]}")).to_be_focused()
    expect_left(ada, 4)
    button(ada, "Undo").click()
    expect_left(ada, 5)
    guess(ada, "Better", "They can cross")
    button(ada, "Run a field test").dblclick()
    expect(ada.locator("[data-latest]")).to_contain_text("as you expected")
    expect(ada.locator("[data-latest]")).to_be_focused()
    expect(wall.get_by_text("1 of 1 teams have tested")).to_be_visible()

    # Chromium's offline mode lets through what a page sends as it closes.
    ada.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    place(ada, SITES[1]).click()
    place(ada, FOODS[1]).click()
    guess(ada, "Worse", "One culvert fewer")
    button(ada, "Run a field test").click()
    expect(ada.locator("[data-refusal]")).to_contain_text("never spent twice")
    expect(ada.locator("[data-status]")).to_contain_text("No connection")
    ada.goto("about:blank")
    assert Draft.objects.get().projects["plantings"] == {}
    ada.goto(f"/play/{desk.season.code}/")
    expect(place(ada, FOODS[1])).to_have_class("planted")
    expect(ada.get_by_role("textbox", name="Why?")).to_have_value("One culvert fewer")
    button(ada, "Run a field test").click()
    expect(ada.locator("[data-test]")).to_have_count(2)
    assert [one.projects["plantings"] for one in FieldTest.objects.all()] == [{}, {FOODS[1]: "B"}]
    button(ada, "Go back to test 1").click()
    expect(ada.locator("[data-numbers]")).to_contain_text("in test 1.")
    expect_saved(ada)
    assert "rescue" not in ada.evaluate("Object.keys({...localStorage, ...sessionStorage}).join()")
    photograph(wall, "rescue-design-projector")
    teacher = dashboard(device, desk.season)
    expect(teacher.locator("[data-team]")).to_contain_text("One culvert fewer")
    audit(teacher, "rescue-design-dashboard")

    go(desk, IMPROVE)
    expect(ada.locator("[data-tests-left]")).to_have_text("4 field tests left")
    ada.get_by_text("See the other teams' maps").click()
    for page in (ada, wall):
        expect(page.locator(".proposals li")).to_have_count(1)
    audit(ada, "rescue-improve", full_page=True)
    photograph(wall, "rescue-improve-projector")

    go(desk, ADVISE)
    expect(ada.locator("[data-best]")).to_be_checked()
    ada.get_by_role("radio", name="Test 2").check()
    ada.get_by_label("Claim", exact=True).fill("Dig two culverts")
    button(ada, "Save").click()
    expect(teacher.get_by_text("1 of 1 have written")).to_be_visible()
    photograph(ada, "rescue-advise")
    teacher.goto(f"{desk.path}marks/?prompt={ADVISE}")
    expect(teacher.locator(".proposal-figure")).to_contain_text("Test 2")
    audit(teacher, "rescue-marking")

    late = join(device(**PHONE), desk.season.code, "Zoe Late")
    place(late, SITES[0]).tap()
    guess(late, "Better", "A way across")
    button(late, "Run a field test").tap()
    expect(late.locator("[data-best]")).to_be_checked()
    audit(late, "rescue-latecomer", full_page=True)


def test_practice_on_a_phone_has_room_for_a_finger(device):
    page = device("/practice/", **PHONE)
    button(page, "Rescue the prairie").tap()
    expect(page.locator(".two-maps .board")).to_have_count(2)
    audit(page, "rescue-practice-brief", full_page=True)
    button(page, "Next step").tap()
    gap = page.locator(".has-room").first
    assert min(gap.bounding_box()[side] for side in ("width", "height")) >= 30
    gap.tap()
    expect_left(page, 7)
    expect_saved(page)
    audit(page, "rescue-practice", full_page=True)
