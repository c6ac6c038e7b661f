"""The review, the debrief and the lab, as a teacher and a student use them."""

import re

import pytest
from playwright.sync_api import expect

from bench.review import played_season
from classrooms.coursework.questions import questions_of
from classrooms.models.coursework import Answer
from games.home_range.presets import PRESETS
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, choose, dashboard, expect_phase, join
from tests.classroom import Desk, new_season, new_teacher
from tests.coursework.work import keys, write
from tests.home_range.known import known_season

pytestmark = pytest.mark.long
BOTS_WAIT = 240_000


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def inspect(page, name):
    """Its images have come, it fits the screen's width, and axe finds nothing."""
    page.wait_for_load_state()
    for image in page.locator("main img").all():
        expect(image).to_have_js_property("naturalWidth", 1280)
    audit(page, f"review-{name}", full_page=True)


def test_a_teacher_walks_through_the_review(device):
    desk, pupils = known_season(rounds=3)
    page = dashboard(device, desk.season)
    desk.next_call()
    expect(page.locator("[data-total=survived]")).to_have_text("3 survived")
    inspect(page, "dashboard")
    link(page, "Open the review").click()
    expect(page.locator("[data-total=survived]")).to_have_text("3 survived")
    assert "Zoë" not in page.content()
    inspect(page, "summary")

    link(page, "Show real names").click()
    link(page, "What happened").click()
    names = page.locator("#counted tbody th")
    button(page, "Calls survived").press("Enter")
    expect(names).to_have_text(["Fay", "=Ben", "#Cem <b>", "Dee", "Eva", "Zoë"])
    button(page, "Calls survived").press("Enter")
    expect(names.last).to_have_text("Fay")
    expect(page.locator("[aria-sort=descending]")).to_have_text("Calls survived")
    inspect(page, "turtles")
    with page.expect_download() as saved:
        link(page, "Save the image").first.click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("[data-frame='1']")).to_contain_text("5 turtles are in play")
    page.get_by_role("slider").press("End")
    expect(page.locator("#told")).to_contain_text("3 turtles are in play")
    button(page, "Play").click()
    expect(page.locator("[data-frame='4']")).to_have_count(0)

    write(pupils["Zoë"], keys(desk.season)[0], reflection="Sun and shade")
    for tab in ("Downloads", "Summary"):
        link(page, tab).click()
        inspect(page, tab.lower())
    page.get_by_text("Show 1 answer").click()
    expect(page.locator(".replies")).to_have_text("ZoëSun and shade")

    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1
    page.emulate_media(media="print")
    expect(link(page, "Downloads")).to_be_hidden()
    expect(page.locator(".board")).to_be_visible()


def test_a_teacher_compares_seasons_beside_the_bots_and_reads_the_gradebook(device):
    room = new_teacher().classrooms.create(name="8b")
    first = played_season(room, {"calls": 4, "lives": 1}, 10)
    again = played_season(room, {"calls": 4, "lives": 2}, 10, parent=first)
    page = dashboard(device, again, "review/compare/")
    expect(page.get_by_text("For bots, survival went from")).to_be_visible(timeout=BOTS_WAIT)
    inspect(page, "compare")
    page.goto(f"/teach/classes/{room.pk}/gradebook/")
    expect(page.get_by_text("Finished", exact=True)).to_have_count(20)
    inspect(page, "gradebook")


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
    expect(page.locator("form [role=status]")).to_have_text(["Saved.", "", ""])
    inspect(page, "questions-phone")
    assert [text for answer in Answer.objects.all() for text in answer.value.values()] == [
        "About half",
        "All four habitats",
    ]

    link(page, "Back to the game").click()
    link(page, "What if").click()
    page.get_by_label("Change one thing").select_option(label="Give one life fewer")
    button(page, "Let the bots play").click()
    expect(page.locator("[data-finding]")).to_contain_text("1000 bots played each version", timeout=BOTS_WAIT)
    inspect(page, "lab-phone")


def test_a_teacher_edits_the_questions_and_sees_the_odds_of_a_new_season(device):
    season = new_season()
    page = dashboard(device, season)
    page.get_by_text("Prediction and questions").click()
    page.get_by_label("Prediction before play").fill("Will the fox matter?")
    button(page, "Save the questions").click()
    expect(page.locator("#toast")).to_have_text("Saved.")
    assert questions_of(season).prediction == "Will the fox matter?"

    page.goto("/teach/seasons/new/")
    # Many teachers mirror their screen, so the odds wait to be asked for.
    expect(page.locator("#preview .board")).to_be_visible()
    expect(page.locator("#preview text.odds")).to_have_count(0)
    page.get_by_text("All other settings").click()
    page.get_by_label("Show the odds of each starting tile").check()
    expect(page.locator("#preview text.odds")).to_have_count(72)
    expect(page.locator("#preview text.odds").first).to_have_css("font-size", "38px")
    audit(page, "review-preview")


def test_home_ranges_are_ranked_and_replayed(device):
    season = played_season(new_teacher().classrooms.create(name="8b"), PRESETS["build"].to_json(), 6)
    page = dashboard(device, season, "review/turtles/")
    expect(page.get_by_text("They leave out predators, parasites and events")).to_be_visible()
    inspect(page, "ranges")
    page.get_by_role("slider").press("End")
    expect(page.locator("[data-frame='12'] .ranges li")).to_have_count(6)
    inspect(page, "replay-ranges")
