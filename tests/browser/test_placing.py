"""A stored placing of culverts, through edits of the form."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.pages import button, dashboard
from tests.classroom import new_season
from tests.home_range.legs import PLACING, ROADSIDE_ROAD


def test_the_form_keeps_a_stored_placing_until_it_is_told_to_drop_it(device):
    desk = dashboard(device, new_season(ROADSIDE_ROAD, sequence=PLACING), "again/")
    expect(desk.locator("#placing")).to_contain_text("You placed culverts at d3, d6.")
    button(desk, "Another landscape").click()
    expect(desk.locator("#preview")).to_contain_text("but this is another")
    desk.select_option("[name=change]", "predators")
    expect(desk.locator("#preview")).to_contain_text("the change is no longer")
    audit(desk, "placing")
    button(desk, "Go back to that test").click()
    expect(desk.locator("#preview .world-banner")).to_have_text(["With 0 culverts", "With 2 culverts"])
    expect(desk.locator("#preview .error")).to_have_count(0)
    desk.fill("[name=culverts]", "3")
    desk.locator("[name=culverts]").blur()
    expect(desk.locator("#preview")).to_contain_text("no longer the number that you placed")
    button(desk, "Go on without my placing").click()
    expect(desk.locator("#placing")).to_have_count(0)
    expect(desk.locator("#preview .world-banner")).to_have_text(["With 0 culverts", "With 3 culverts"])
