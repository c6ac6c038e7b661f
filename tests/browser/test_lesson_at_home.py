"""A lesson as homework, and one that is finished at home."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from classrooms.lessons.document import Lesson
from classrooms.lessons.library import shelf
from classrooms.models import Season
from classrooms.models.coursework import Answer
from tests.browser.audit import audit
from tests.browser.pages import (
    button,
    choose,
    dashboard,
    expect_phase,
    expect_round,
    expect_scripts,
    join,
    screen,
)
from tests.browser.test_guided_lesson import expect_charts, expect_saved, expect_step
from tests.classroom import new_teacher
from tests.home_range.legs import play_round
from tests.lessons.classes import UNIT, adapted, go, in_lesson

pytestmark = pytest.mark.long


def play_to_the_end(page):
    expect_phase(page, "place")
    choose(page)
    for round in range(1, Season.objects.get().settings["calls"] + 2):
        page.wait_for_selector(f"[data-round='{round}'], [data-phase=over]")
        if screen(page).get_attribute("data-phase") == "over":
            return
        choose(page)


def test_generations_as_homework_from_the_form_to_an_explanation(device):
    teacher, usual = new_teacher(), UNIT["generations"]
    room = teacher.classrooms.create(name="Year 8")
    short = usual.model_copy(
        update={"settings": {**usual.settings, "calls": 4}, "sequence": {"generations": 2}}
    )
    own = shelf.create(
        teacher, adapted(short, wording={usual.steps[0].id: "Why are some turtles bold?"}).to_json()
    )
    desk = device(f"/teach/library/{own.pk}/set/", teacher=teacher)
    expect(desk.get_by_label("Closing date")).to_be_hidden()
    desk.get_by_label("Homework, at their own pace").check()
    desk.get_by_label("Closing date").fill(f"{timezone.now() + timedelta(days=3):%Y-%m-%d}T18:00")
    audit(desk, "homework-form", full_page=True)
    button(desk, "Create the lesson").click()
    expect(desk.locator(".closes")).to_contain_text("Closes:")

    season = Season.objects.get()
    ada, steps = join(device(), season.code, "Ada Lovelace"), Lesson.of(season).taught
    last = [step.kind for step in steps].index("write")
    for number, step in enumerate(steps[:last], 1):
        expect_step(number, ada)
        expect(desk.locator(".people")).to_contain_text(f"Step {number} of {len(steps)}")
        while step.is_play and not button(ada, "Next step").count():
            if button(ada, "Hatch the young").count():
                audit(ada, "homework-generation-over")
                button(ada, "Hatch the young").click()
                expect(ada.locator(".between")).to_contain_text("Its parent was")
                audit(ada, "homework-young")
                button(ada, "Start").click()
            expect(ada.get_by_text("14 computer turtles play with you")).to_be_visible()
            play_to_the_end(ada)
        if "tree" in step.shows and len(step.shows) == 1:
            expect_charts(ada)
            audit(ada, "homework-tree", full_page=True)
        button(ada, "Next step").click()
    expect_step(last + 1, ada)
    expect_charts(ada)
    ada.get_by_label("Claim").fill("They got shyer.")
    expect_saved(ada)
    audit(desk, "homework-dashboard")

    home = device(f"/class/{room.link_key}/")
    home.get_by_role("link", name="key").click()
    home.get_by_label("Your key").fill(ada.locator("[data-student-key]").text_content())
    button(home, "Join").click()
    expect(home.get_by_label("Claim")).to_have_value("They got shyer.")
    assert Answer.objects.get(prompt__key=steps[last].id).value["claim"] == "They got shyer."


def test_the_bell_rings_in_a_round_and_the_class_link_leads_back_to_it(device):
    front, (ben,) = in_lesson("predators", ["Ben Okri"])
    season = front.season
    ada, desk = join(device(), season.code, "Ada Lovelace"), dashboard(device, season)
    go(front, next(step.id for step in Lesson.of(season).taught if step.is_play))
    front.press("start")
    expect_phase(ada, "place")
    choose(ada)
    play_round(front, [ben])
    expect_round(ada, 1)
    choose(ada)
    expect_scripts(desk)
    button(desk, "Finish at home").click()
    audit(desk, "at-home-dialog")
    button(desk, "Let them go on alone").click()
    expect_round(ada, 2)
    expect(desk.locator(".step-bar")).to_contain_text("2 here")
    audit(ada, "at-home-playing")

    in_lesson("road", [], season.classroom)
    home = device(f"/class/{season.classroom.link_key}/")
    home.get_by_text("Find my work with my key").click()
    home.get_by_label("Your key").fill(ada.locator("[data-student-key]").text_content())
    button(home, "Show my work").click()
    audit(home, "class-link", full_page=True)
    button(home, "Finish playing").click()
    expect_round(home, 2)
