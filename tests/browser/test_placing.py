"""A placing of culverts, through Back, a lost connection and edits of the form."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.pages import button, dashboard
from tests.classroom import new_season
from tests.home_range.legs import ROAD


def test_the_ticks_the_odds_and_the_form_stay_together(device):
    desk = dashboard(device, new_season({"calls": 4}, sequence=ROAD), "review/lab/culverts/")
    pipes, ticks = desk.locator("#culvert-odds use[href='#pipe']"), desk.locator("[name=at]:checked")
    for count, place in enumerate(("d3 to e3", "d6 to e6"), 1):
        desk.get_by_label(f"A culvert from {place}").check()
        expect(pipes).to_have_count(count)
    odds = desk.locator("#culvert-figures > table").inner_text()
    desk.context.set_offline(True)
    desk.get_by_label("A culvert from d4").click()
    expect(desk.locator("#toast")).not_to_be_empty()
    expect(ticks).to_have_count(2)
    desk.context.set_offline(False)

    desk.get_by_role("link", name="Play these culverts as a fair test").click()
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

    desk.go_back()
    expect(ticks).to_have_count(2)
    expect(pipes).to_have_count(2)
    assert desk.locator("#culvert-figures > table").inner_text() == odds
    desk.go_forward()
    expect(desk.locator("[name=culverts]")).to_have_value("3")
    expect(desk.locator("#preview .world-banner")).to_have_text(["With 0 culverts", "With 3 culverts"])
