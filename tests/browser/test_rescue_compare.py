"""A class's proposals on the projector and on a phone, the one that it plays, and the same on paper."""

import re

import pytest
from playwright.sync_api import expect

from games.home_range.suggestion import suggest
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, dashboard, join
from tests.home_range.rescue.teams import BRIEF, FOODS, field_test, in_rescue
from tests.lessons.classes import go

pytestmark = pytest.mark.long
TEAMS = 26


def test_a_class_compares_its_proposals_and_the_teacher_chooses_one_to_play(device):
    desk, *teams = in_rescue([f"Kid {chr(65 + number)}" for number in range(TEAMS)])
    strong = suggest(BRIEF)
    for n, team in enumerate(teams):
        plantings = {FOODS[n % len(FOODS)]: "B", **dict(strong.plantings[n % 4 :])}
        field_test(team, BRIEF.proposal(strong.culverts[: 1 + n % 3], [*plantings.items()][-5:]).projects)
    go(desk, "rescue-compare")
    wall, front = dashboard(device, desk.season, "projector/"), dashboard(device, desk.season)
    ada = join(device(**PHONE), desk.season.code, "Ada Lovelace")
    for page in (wall, front, ada):
        expect(page.locator(".proposals button")).to_have_count(TEAMS)
    audit(ada, "compare-student")
    expect(wall.locator(".proposals button").last).to_be_in_viewport(ratio=1)

    ada.locator("textarea").fill("Culverts")
    for page in (front, ada):
        first = page.locator(".proposals button").first
        first.press("Enter")
        expect(first).to_have_attribute("aria-pressed", "true")
        expect(first).to_be_focused()
        page.locator(".proposals button").last.click()
    for page in (wall, ada):
        expect(page.locator("[data-proposal]")).to_have_count(2)
    expect(ada.locator("textarea")).to_have_value("Culverts")
    audit(wall, "compare-pair")
    button(wall, "What the good ones share").click()
    expect(wall.locator("[data-shared]")).to_contain_text("Culvert")
    button(ada, "The maps").click()
    expect(ada.locator(".proposals button")).to_have_count(TEAMS)
    ada.locator("textarea").focus()
    wall.once("dialog", lambda asked: asked.accept())
    wall.locator("#reveal").click()
    expect(wall.locator(".comparison")).to_contain_text("It is strong, but")
    expect(ada.locator(".proposals button").last).to_contain_text("The computer's suggestion")
    expect(ada.locator("textarea")).to_be_focused()

    go(desk, "rescue-prove")
    front.get_by_label("Proposal", exact=True).select_option("culverts")
    expect(wall.locator(".proof")).to_contain_text("With the rescue: Culverts alone")
    audit(wall, "prove-projector")
    button(front, "Start").click()
    expect(wall.locator(".world-banner")).to_have_text(["Without the rescue", "With the rescue"])
    expect(wall.locator(".proof")).to_have_count(0)
    expect(wall.locator("[data-side=changed] use[href='#pipe']")).to_have_count(len(BRIEF.sites))

    front.get_by_role("link", name="The rescue on paper").click()
    audit(front, "rescue-paper", full_page=True)
    for format in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", front.pdf(format=format))) == 2
    front.get_by_role("link", name="Score a proposal").click()
    front.get_by_label("Basking").fill(FOODS[0])
    button(front, "Score it").click()
    expect(front.locator("#score")).to_contain_text(f"Basking on {FOODS[0]}")
    audit(front, "rescue-score")
