"""Switching between our class, all classes and computer classes, in the middle of an answer."""

import pytest
from playwright.sync_api import expect

from classrooms.models.coursework import Answer
from tests.browser.audit import audit
from tests.browser.pages import button, dashboard
from tests.browser.test_guided_lesson import expect_charts, expect_fit, expect_saved
from tests.lessons.classes import assigned, go, play

pytestmark = pytest.mark.long


def test_a_student_and_the_projector_look_at_more_classes(device):
    (desk, ours), (other, theirs) = assigned("predators", 4, 3, own_chart=False)
    play(desk, ours)
    play(other, theirs)
    go(desk, "predators-look")
    page = device(ours[0].path, client=ours[0].client)
    wall = dashboard(device, desk.season, "projector/", size=(1024, 768))
    for one in (page, wall):
        expect(one.locator("[data-verdict]")).to_contain_text(
            "Look at all classes, or at 20 computer classes."
        )
    expect_charts(page, wall)
    audit(page, "pooling-look")
    button(wall, "Computer classes").click()
    expect(wall.locator("[data-whose]")).to_have_text("20 computer classes", timeout=120_000)
    expect_charts(wall)
    expect_fit(wall)
    audit(wall, "pooling-wall")

    page.locator("#work textarea").fill("The bold")
    desk.press(f"people/{ours[3].player.pk}/leave-out", on="on")
    expect(page.locator(".chart tbody td").first).to_have_text("3")
    expect(page.locator("#work textarea")).to_be_focused()
    page.locator("#question").focus()

    go(desk, "predators-write")
    page.get_by_label("Claim", exact=True).fill("Bold turtles get hurt")
    button(page, "All classes").press("Enter")
    expect(page.locator("[data-whose]")).to_have_text("2 classes together")
    expect(button(page, "All classes")).to_be_focused()
    page.locator(".exhibit:not([hidden])").get_by_label("Attach this chart").check()
    expect_saved(page)
    expect_charts(page)
    audit(page, "pooling-write")
    button(page, "Every turtle").click()
    expect(page.locator("[data-table] tbody tr")).to_have_count(6)
    button(page, "Our class").click()
    expect(page.locator("[data-table] tbody tr")).to_have_count(3)
    expect(page.locator("[data-attached]")).to_contain_text("(2 classes together)")
    value = Answer.objects.get(prompt__key="predators-write").value
    assert (value["claim"], value["chart"][:8]) == ("Bold turtles get hurt", "attacks@")

    # A change to the class's results fetches the step again, which opens as it was left.
    button(page, "All classes").click()
    expect(page.locator("[data-table] tbody tr")).to_have_count(6)
    page.locator("#question").focus()
    desk.press(f"people/{ours[1].player.pk}/leave-out", on="on")
    expect(page.locator("[data-table] tbody tr")).to_have_count(5)
