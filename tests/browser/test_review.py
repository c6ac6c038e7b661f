"""The review, the debrief and the lab, as a teacher and a student use them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.review import played_season
from classrooms.models.review import Answer
from games.home_range.presets import PRESETS
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, choose, dashboard, expect_phase, join
from tests.lessons import Desk, new_season, new_teacher
from tests.review.known import known_season

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def inspect(page, name):
    """Its images have come, it fits the screen's width, and axe finds nothing."""
    page.wait_for_load_state()
    for image in page.locator("main img").all():
        expect(image).to_have_js_property("naturalWidth", 1280)
    audit(page, f"review-{name}", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page, options=WCAG)
    assert found.violations_count == 0, found.generate_report()


def test_a_teacher_walks_through_the_review(device):
    desk, _pupils = known_season()
    page = dashboard(device, desk.season)
    link(page, "Open the review").click()
    expect(page.locator("[data-total=survived]")).to_have_text("3 survived")
    assert "Zoë" not in page.content()
    inspect(page, "summary")

    link(page, "Show real names").click()
    link(page, "What happened").click()
    names = page.locator("#counted tbody th")
    button(page, "Calls survived").press("Enter")
    expect(names).to_have_text(["Fay", "=Ben", "#Cem <b>", "Zoë", "Dee", "Eva"])
    button(page, "Calls survived").press("Enter")
    expect(names.last).to_have_text("Fay")
    expect(page.locator("[aria-sort=descending]")).to_have_text("Calls survived")
    inspect(page, "turtles")
    with page.expect_download() as saved:
        link(page, "Save the image").first.click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    link(page, "Replay").click()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("[data-frame='1']")).to_contain_text("5 turtles are in play")
    page.get_by_role("slider").press("End")
    expect(page.locator("#told")).to_contain_text("3 turtles are in play")
    button(page, "Play").click()
    expect(page.locator("[data-frame='4']")).to_have_count(0)

    page.emulate_media(media="print")
    expect(link(page, "Downloads")).to_be_hidden()
    expect(page.locator(".board")).to_be_visible()


def test_a_student_predicts_plays_and_looks_back_on_a_phone(device):
    season = new_season({"calls": 4, "lives": 5}, auto_close=False)
    desk, page = Desk(season), join(device(**PHONE), season.code, "Ada")
    page.get_by_label("About half").check()
    expect(page.locator(".prediction")).to_contain_text("Saved.")
    desk.press("start")
    expect_phase(page, "place")
    expect(page.get_by_label("About half")).to_be_checked()
    audit(page, "review-prediction", full_page=True)
    choose(page)
    desk.next_call()
    expect_phase(page, "play")
    expect(page.locator("#review-card")).to_be_hidden()
    choose(page)
    desk.finish()

    link(page, "Luck or judgement?").click()
    expect(page.locator("#truth")).to_be_hidden()
    page.get_by_label("In nature too").check()
    expect(page.locator("#truth")).to_be_visible()
    inspect(page, "debrief-phone")

    link(page, "Answer your teacher's questions").click()
    expect(page.get_by_text("You predicted: About half")).to_be_visible()
    page.get_by_label("What made a place a good home").fill("All four habitats")
    button(page, "Save my answers").click()
    expect(page.locator("form [role=status]")).to_have_text("Saved.")
    assert [answer.text for answer in Answer.objects.all()] == ["About half", "All four habitats"]

    link(page, "Back to the game").click()
    link(page, "What if").click()
    page.get_by_label("Change one thing").select_option(label="Give one life fewer")
    button(page, "Let the bots play").click()
    # The bots have the lowest priority, so a busy machine keeps them waiting.
    expect(page.locator("[data-finding]")).to_contain_text("1000 bots played each version", timeout=240_000)
    inspect(page, "lab-phone")


def test_a_teacher_edits_the_questions_and_sees_the_odds_of_a_new_season(device):
    season = new_season()
    page = dashboard(device, season)
    page.get_by_text("Prediction and questions").click()
    page.get_by_label("Prediction before play").fill("Will the fox matter?")
    button(page, "Save the questions").click()
    expect(page.locator("#toast")).to_have_text("Saved.")
    assert season.questions.prediction == "Will the fox matter?"

    page.goto("/teach/seasons/new/")
    expect(page.locator("#preview text.odds")).to_have_count(72)
    expect(page.locator("#preview text.odds").first).to_have_css("font-size", "38px")
    audit(page, "review-preview")


@pytest.mark.parametrize("lesson", ["predators", "build"])
def test_why_reads_well_for_a_whole_class(device, lesson):
    season = played_season(new_teacher().classrooms.create(name="8b"), PRESETS[lesson].to_json(), 9)
    page = dashboard(device, season, "review/why/")
    expect(page.get_by_text("They leave out predators, parasites and events")).to_be_visible()
    inspect(page, f"why-{lesson}")
