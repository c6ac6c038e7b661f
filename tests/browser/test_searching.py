"""Searching by keyboard and by touch, and the form's forecast as it arrives."""

from playwright.sync_api import expect

from classrooms.home_range.review.lab.recipes import REHEARSALS
from classrooms.models.review import Trial
from tests.browser.audit import audit
from tests.browser.pages import PHONE, choose, expect_phase, expect_round, join, screen
from tests.classroom import Desk, new_season, new_teacher


def test_a_trapped_student_searches_by_arrow_key_or_by_touch(device):
    """Around j1 there is only Refuge, and the deck begins with Refuge, then Basking."""
    season = new_season({"searching": True}, seed="meadow", play_seed="meadow")
    ada, ben = pages = join(device(), season.code, "Ada"), join(device(**PHONE), season.code, "Ben")
    Desk(season).press("start")
    for page in pages:
        expect_phase(page, "place")
        choose(page, "settle:j1")
    for page in pages:
        expect_round(page, 1)
        choose(page, "step:i1")
    for page in pages:
        expect_round(page, 2)
    audit(ben, "searching")
    ada.keyboard.press("ArrowDown")
    ben.get_by_role("button", name="Search east to j1, and lose a life").tap()
    for page, at in ((ada, "i2"), (ben, "j1")):
        expect(screen(page)).to_have_attribute("data-at", at)


def test_the_form_follows_its_change_with_a_forecast(device):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    desk = device("/teach/seasons/new/", teacher=teacher)
    forecast = desk.locator("#forecast")
    desk.get_by_text("All other settings").click()
    desk.get_by_label("Fair test", exact=True).check()
    desk.get_by_role("button", name="No second chance").click()
    expect(desk.locator("#preview")).to_contain_text("With 1 life")
    with desk.expect_response(lambda answer: "forecast" in answer.url and answer.status == 204):
        expect(forecast).to_contain_text("Will a class of 28 see this change?")
    # The bots themselves would take ten seconds.
    Trial.objects.update(finished=True, decks=[{"gap": -0.1}] * 52 + [{"gap": 0}] * (REHEARSALS - 52))
    expect(forecast).to_contain_text("With 1 life, fewer turtles survived in 52 of 100")
    audit(desk, "forecast")
    desk.get_by_label("One season", exact=True).check()
    expect(forecast).to_be_empty()
