"""The lesson editor, as a teacher uses it."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from classrooms.lessons.document import Lesson
from classrooms.models import Season
from tests.browser.audit import audit
from tests.browser.pages import button, expect_phase, expect_scripts
from tests.classroom import new_teacher

pytestmark = pytest.mark.long


def photo():
    file = io.BytesIO()
    Image.linear_gradient("L").resize((900, 500)).convert("RGB").save(file, "JPEG")
    return {"name": "culvert.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def add(page, kind, after):
    button(page, "Add a step").click()
    page.get_by_label("After", exact=True).select_option(after)
    page.locator(f"[data-kind={kind}]").click()
    expect(page.locator("#edit-prompt")).to_be_focused()
    expect(page.locator("#edit-prompt")).to_be_empty()


def expect_saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def test_a_picture_question_and_an_exit_ticket_are_added_to_the_road_lesson(device):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    page = device("/teach/lessons/road/", teacher=teacher)
    expect(button(page, "Create the lesson")).to_be_in_viewport(ratio=1)
    audit(page, "editor-set-up")
    button(page, "Edit a copy").click()
    student = page.frame_locator("iframe")
    expect(student.locator("#question")).to_contain_text("Why would so many turtles")

    add(page, "discuss", "road-wonder")
    expect(page.locator("[data-problems]")).to_have_text("Write its question.")
    page.keyboard.type("Would a turtle use this tunnel?")
    page.locator("[type=file]").set_input_files(photo())
    page.get_by_label("What the picture shows").fill("A culvert under a road")
    expect(student.get_by_alt_text("A culvert under a road").first).to_be_visible()
    expect(page.get_by_label("What the picture shows")).to_be_focused()
    audit(page, "editor-picture")

    add(page, "check", "road-check")
    page.keyboard.type("What helps turtles most?")
    page.get_by_label("Choice 1", exact=True).focus()
    page.context.set_offline(True)
    page.keyboard.type("A sign\nFences and a culvert\nA wider road\nNothing")
    page.get_by_label("Choice 2 is right").check()
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect_saved(page)
    expect(student.get_by_label("Nothing")).to_be_visible(timeout=20_000)
    audit(page, "editor-check")

    button(page, "Move up").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#panel-title")).to_have_text("9. Check")
    expect(button(page, "Move up")).to_be_focused()
    expect(page.locator("[data-minutes]")).to_have_text("50 min")

    page.locator("#edit-prompt").fill("x" * 201)
    page.locator("#show-road-play").click()
    expect(page.locator("[data-error=prompt]")).to_contain_text("room for 200")
    page.locator("#edit-prompt").fill("What helps most?")
    page.locator("#show-road-play").click()
    page.locator("#play-calls").fill("4")
    expect_saved(page)
    audit(page, "editor-play")

    button(page, "Try it as a student").click()
    for number in range(2, 5):
        button(page, "Next step").click()
        expect(page.locator("[data-step]")).to_have_attribute("data-step", str(number))
    button(page, "Start").click()
    expect_phase(page, "place")
    audit(page, "editor-trying")
    button(page, "Next step").click()
    expect(page.locator("chart-maker")).to_be_visible()
    page.get_by_role("link", name="Back to the editor").click()
    expect_scripts(page)

    page.locator("#edit-minutes").fill("10")
    page.get_by_role("link", name="Set up this lesson").click()
    button(page, "Create the lesson").click()
    expect(button(page, "Next step")).to_be_visible()
    steps = Lesson.of(Season.objects.get(classroom__isnull=False)).steps
    assert (steps[1].picture_shows, steps[3].minutes) == ("A culvert under a road", 10)
    assert (steps[8].prompt, steps[8].choices[steps[8].right - 1]) == (
        "What helps most?",
        "Fences and a culvert",
    )
