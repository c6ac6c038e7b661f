"""Corners of the site in which a press once did nothing, or too much."""

import pytest
from playwright.sync_api import expect

from tests.accounts.browsers import new_administrator
from tests.browser.audit import audit
from tests.browser.pages import button, choose_language, dashboard, expect_round, expect_scripts, join
from tests.classroom import new_season, new_teacher
from tests.race.races import friend_of, goes_quiet, without_teacher


@pytest.mark.parametrize("in_the_lobby", [False, True])
def test_the_tutorial_is_played_with_the_games_keys(device, in_the_lobby):
    page = join(device(), new_season().code, "Ada") if in_the_lobby else device("/tutorial/")
    if in_the_lobby:
        page.get_by_role("button", name="Learn to play").click()
    steps = [
        (["ArrowDown", "ArrowDown", "ArrowRight", "Enter"], "A fine home"),
        (["ArrowRight"], "walked to c2"),
        (["ArrowRight"], "eggs"),
        (["Space"], "life"),
    ]
    for number, (keys, told) in enumerate(steps, 1):
        expect(page.locator("#lesson")).to_contain_text(f"step {number} of 5")
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#lesson-lines")).to_contain_text(told)
        expect(button(page, "Next")).to_be_focused()
        page.keyboard.press("Enter")


def test_a_preset_says_which_ticked_events_it_turned_off_and_puts_them_back(device):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    page = device("/teach/seasons/new/", teacher=teacher)
    note = page.locator("#cleared")
    for preset in ("A wild year", "First lesson"):
        page.get_by_role("button", name=preset).click()
    expect(note).to_be_hidden()
    for event in ("Poaching", "Outbreak", "Drought"):
        page.get_by_label(event, exact=True).check()
    page.get_by_label("Outbreak", exact=True).uncheck()
    expect(note).to_be_hidden()
    page.get_by_role("button", name="Predators").click()
    expect(note.locator("strong")).to_have_text("Poaching, Drought")
    audit(page, "preset-cleared")
    button(page, "Turn them on again").click()
    expect(note).to_be_hidden()
    expect(page.locator("[name=events]:checked")).to_have_count(2)
    expect(page.get_by_label("Poaching", exact=True)).to_be_checked()


def test_a_reset_link_stays_through_a_reload_and_a_change_of_language(device):
    page = device(f"/teach/teachers/{new_teacher().pk}/", teacher=new_administrator())
    button(page, "Make a reset link").click()
    link = page.locator("#secret-link").input_value()
    page.reload()
    expect(page.locator("#secret-link")).to_have_value(link)
    choose_language(page, "Nederlands")
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    expect(page.locator("#secret-link")).to_have_value(link)
    expect(device(link).locator("[name=new_password1]")).to_be_visible()


def test_the_language_menu_on_a_refusal_leads_back_to_the_page(device):
    room = new_teacher().classrooms.create(name="Year 8")
    page = device(f"/teach/classes/{room.pk}/", teacher=room.teachers.get())
    type(room).objects.update(archived=True)
    button(page, "New race: Save the Turtle").click()
    expect(page.get_by_text("This class is archived. Bring it back first.")).to_be_visible()
    choose_language(page, "Nederlands")
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Year 8")


def test_the_language_menu_asks_before_it_loses_a_substitutes_link(device):
    page, asked = dashboard(device, new_season()), []
    page.get_by_text("Link for a substitute").click()
    button(page, "Make a link").click()
    link = page.locator("#secret-link").input_value()
    page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    choose_language(page, "Nederlands")
    assert asked == ["The link for your substitute is shown only once. Have you copied it?"]
    expect(page.locator("#secret-link")).to_have_value(link)


def test_a_friend_finds_the_race_again_and_starts_it_without_its_host(device):
    host = without_teacher("/race/friends/")
    page = device("/", client=friend_of(host).client)
    audit(page, "home-games", full_page=True)
    page.get_by_role("link", name="The race with friends").click()
    expect_scripts(page)
    audit(page, "race-guest")
    goes_quiet(host, 31)
    button(page, "Has the host left? Start without them").click()
    expect_round(page, 1)
