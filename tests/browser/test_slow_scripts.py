"""On bad Wi-Fi a page is on the screen well before its scripts have arrived."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import button, expect_scripts

TEMPLATES = Path(__file__).parents[2] / "templates"


def test_dice_typed_before_the_scripts_arrive_are_kept(device):
    page, held = device("/race/"), []
    page.route("**/room/outbox.js", lambda route: held.append(route))
    for choice in ("Shell", "Cork"):
        page.get_by_label(choice, exact=True).check()
    page.get_by_label("We throw real dice").check()
    button(page, "Start the race").click()
    page.get_by_label("First die").fill("3")
    page.get_by_label("Second die").fill("4")
    button(page, "Swim").click()
    assert "?" not in page.url

    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect_scripts(page)
    button(page, "Swim").click()
    expect(page.locator("#account")).to_contain_text("threw 3 and 4")


def test_every_form_says_what_the_browser_does_with_it_when_no_script_steps_in():
    """Left unsaid, it reloads the page: what was typed is gone from the form, and stands in the address."""
    forms = [form for path in TEMPLATES.rglob("*.html") for form in re.findall("<form.*", path.read_text())]
    assert len(forms) > 20
    assert [form for form in forms if not re.match('<form[^>]* method="(get|post|dialog)"', form)] == []
