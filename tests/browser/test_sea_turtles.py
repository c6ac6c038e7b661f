"""The sea turtles lesson, from a race at a table to a trial in the teacher's marking."""

import pytest
from playwright.sync_api import expect

from classrooms.models.coursework import Answer
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, dashboard, join
from tests.lessons.classes import go
from tests.race.races import play_out
from tests.race.sea_lesson import in_lesson

pytestmark = pytest.mark.long


def try_out(page, control, survival, guess):
    page.get_by_label(control).fill(survival)
    button(page, guess).click()
    page.get_by_label(control).press("Enter")
    expect(page.locator("[data-found]")).to_be_focused()


def test_a_student_races_tries_both_kinds_of_help_in_two_tabs_and_attaches_one(device):
    desk, _ = in_lesson(1)
    ada = join(device(**PHONE), desk.season.code, "Zoe")
    go(desk, "sea-play")
    desk.press("start")
    play_out(desk.season)
    expect(ada.locator("[data-phase=over]")).to_be_visible()
    expect(ada.locator("[data-step]")).to_have_count(1)

    go(desk, "sea-try")
    button(ada, "Run 50 years").click()
    expect(ada.get_by_role("alert").filter(has_text="Change a survival first.")).to_be_visible()
    old_tab = ada.context.new_page()
    old_tab.goto(ada.url)
    expect(button(old_tab, "Run 50 years")).to_be_enabled()
    try_out(ada, "Guard the nests", "100", "It stops shrinking")
    expect(ada.locator("[data-found]")).to_contain_text("the population shrinks")
    expect(ada.locator("form.work")).to_have_attribute("data-state", "saved")
    audit(ada, "try-it")
    try_out(old_tab, "escape hatches", "77", "It stops shrinking")
    expect(old_tab.locator("[data-show]")).to_have_count(2)
    expect(old_tab.locator("form.work")).to_have_attribute("data-state", "saved")
    old_tab.close()

    go(desk, "sea-write")
    ada.get_by_role("button", name="What does “Claim” mean?").click()
    expect(ada.locator("#word [data-term=claim]")).to_be_visible()
    ada.keyboard.press("Escape")
    expect(ada.locator(".race .word")).to_have_count(0)
    ada.get_by_role("button", name="Large juveniles 77%").click()
    expect(ada.locator("[data-found]")).to_contain_text("the population grows")
    button(ada, "Attach this trial to my answer").click()
    expect(ada.locator("[data-own-attached]")).to_have_text("Large juveniles 77%")
    expect(ada.locator("form.work")).to_have_attribute("data-state", "saved")
    ada.reload()
    expect(button(ada, "Attached. Take it off")).to_be_enabled()
    assert Answer.objects.get(prompt__key="sea-try").value["trials"].count("guess") == 2
    marking = dashboard(device, desk.season, "marks/?prompt=sea-write")
    expect(marking.locator(".trials [data-trend=grows]")).to_be_visible()
