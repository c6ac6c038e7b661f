"""Two tabs, two markers, and long words: nothing that is typed is lost, and nothing is marked unseen."""

import re

import pytest
from playwright.sync_api import expect

from classrooms.models.coursework import Answer, Mark
from tests.browser.audit import audit, photograph
from tests.browser.pages import PHONE, button, dashboard, expect_scripts
from tests.classroom import Desk, new_teacher
from tests.coursework.work import mark, set_points, write
from tests.lessons.classes import NAMES, go, in_lesson

pytestmark = pytest.mark.long
WRITE = "road-write"
# A page that has heard nothing of the others, as on a device that has just woken up.
DEAF = """{ const real = fetch;
  window.fetch = (url, how) => window.deaf && !how?.body ? Promise.reject() : real(url, how) }"""
# The save arrives, and the answer to it does not.
ANSWER_LOST = """{ const real = fetch;
  window.fetch = async (url, how) => { const answer = await real(url, how);
    if (window.lossy && how?.body) throw new Error("lost"); return answer } }"""


def deafen(page):
    page.evaluate(f"{DEAF}; window.deaf = true")


def expect_state(form, state):
    expect(form).to_have_attribute("data-state", state)


def given():
    return list(Mark.objects.order_by("player").values_list("points", flat=True))


@pytest.fixture
def writing(device):
    desk, [ada] = in_lesson(names=["Ada"])
    go(desk, WRITE)
    write(ada, WRITE, claim="Roads")
    page = device(ada.path, client=ada.client)
    expect(page.get_by_label("Claim")).to_have_value("Roads")
    return page


@pytest.fixture
def marking(device):
    desk, pupils = in_lesson(names=NAMES[:3])
    go(desk, WRITE)
    for pupil in pupils:
        write(pupil, WRITE, claim="Roads harm turtles.", evidence="23 against 14.")
    page = dashboard(device, desk.season, "marks/")
    expect(page.locator(".paper").first).to_be_focused()
    return desk, pupils, page


def test_an_old_tab_catches_up_and_the_words_of_both_are_kept(writing):
    first, second = writing, writing.context.new_page()
    second.goto(first.url)
    expect(second.get_by_label("Claim")).to_have_value("Roads")
    deafen(second)
    for page, typed in ((first, " harm turtles"), (second, ".")):
        page.get_by_label("Claim").press("End")
        page.keyboard.type(typed)
        expect_state(page.locator(".work"), "saved")
    expect(second.get_by_label("Claim")).to_have_value("Roads harm turtles.")
    assert Answer.objects.get().value == {"claim": "Roads harm turtles."}
    first.get_by_label("Reasoning").click()
    expect(first.get_by_label("Claim")).to_have_value("Roads harm turtles.")


def test_a_save_whose_answer_was_lost_adds_no_word_twice(writing):
    writing.evaluate(f"{ANSWER_LOST}; window.lossy = true")
    writing.get_by_label("Claim").fill("Roads hrm")
    expect_state(writing.locator(".work"), "failing")
    expect(writing.locator("#connection > :visible")).to_have_text("Not sent: trying again")
    assert Answer.objects.get().value == {"claim": "Roads hrm"}
    writing.get_by_label("Claim").fill("Roads harm turtles")
    writing.once("dialog", lambda warning: warning.accept())
    writing.reload()
    expect_state(writing.locator(".work"), "saved")
    assert Answer.objects.get().value == {"claim": "Roads harm turtles"}


def test_a_box_grows_counts_near_its_limit_and_never_cuts(writing):
    box, form = writing.get_by_label("Reasoning"), writing.locator(".work")
    box.click()
    writing.keyboard.insert_text(pasted := "A turtle needs food. " * 59 + "Yes")
    expect_state(form, "saved")
    assert (len(pasted), Answer.objects.get().value["reasoning"]) == (1242, pasted)
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(writing.locator(".count")).to_have_count(0)
    writing.keyboard.insert_text("龟" * 3759)
    expect(writing.locator(".count")).to_have_text("5,001 of 5,000 characters")
    with writing.expect_response(lambda answer: "Still+saved" in (answer.request.post_data or "")):
        writing.get_by_label("Claim").fill("Still saved")
    expect(form).to_contain_text("Not saved: this is too long")
    assert len(box.input_value()) == 5001
    assert Answer.objects.get().value == {"claim": "Still saved", "reasoning": pasted}
    audit(writing, "too-long", full_page=True)
    box.press("Control+End")
    writing.keyboard.press("Backspace")
    expect_state(form, "saved")
    # Together, more than a browser will send for a page that may close.
    writing.evaluate("""() => { for (const box of document.querySelectorAll(".work textarea")) {
      box.value = "龟".repeat(5000); box.dispatchEvent(new Event("input", { bubbles: true })) } }""")
    expect_state(form, "saved")
    assert set(Answer.objects.get().value.values()) == {"龟" * 5000}


def test_half_points_are_typed_with_a_point_or_a_comma_and_others_are_refused(marking):
    desk, _pupils, page = marking
    page.keyboard.type("2.")
    expect(page.locator("#all-saved")).to_have_text("Saved.")
    page.keyboard.type("53,501.7")
    expect(page.locator(".paper").last).to_contain_text("Not saved. Points: Give whole or half points")
    button(page, "Return the marks").click()
    expect(page.locator("#toast")).to_contain_text("Nothing was returned")
    audit(page, "marking-refused")
    page.locator(".paper").last.get_by_role("button", name="4", exact=True).click()
    button(page, "Return the marks").click()
    expect(page.locator("#handed-back")).to_contain_text("3 marks are with their students")
    assert given() == [2.5, 3.5, 4]

    set_points(desk, WRITE, most=20)
    page.reload()
    expect_scripts(page)
    expect(page.locator("#handed-back")).to_contain_text("3 changes wait to be returned")
    page.keyboard.type("12,5\n20\n")
    expect(page.locator("#all-saved")).to_have_text("Saved.")
    assert given() == [12.5, 20, 4]


def test_two_markers_see_each_other_and_neither_replaces_the_other_unseen(marking, device):
    desk, _pupils, first = marking
    desk.season.classroom.teachers.add(colleague := new_teacher("ms-second"))
    second = device(f"{desk.path}marks/", teacher=colleague, **PHONE)
    expect(second.locator(".paper").first).to_be_focused()
    deafen(second)
    mine, theirs = first.locator(".paper").first, second.locator(".paper").first
    first.keyboard.type("\nGood start.\n3")
    expect(first.locator("#all-saved")).to_have_text("Saved.")
    second.keyboard.type("\nToo short.\n1")
    expect(theirs).to_contain_text("These points were changed on another page")
    expect(theirs.get_by_label("Points")).to_have_value("3")
    expect(button(second, "Not saved: 1. Show me")).to_be_visible()
    photograph(second, "two-markers")
    assert given() == [3]
    theirs.get_by_label("Points").fill("1")
    expect(mine.get_by_label("Points")).to_have_value("1")
    expect(mine.get_by_label("Comment")).to_have_value("Good start. Too short.")
    expect(mine).to_contain_text("Marked by ms-second")


def test_an_answer_that_changes_is_shown_before_it_can_be_marked(marking):
    _desk, (ada, ben, _cem), page = marking
    deafen(page)
    write(ada, WRITE, reasoning="They cannot reach their food.")
    page.keyboard.press("1")
    papers = page.locator(".paper")
    expect(papers.first).to_contain_text(re.compile("cannot reach their food.*This answer has changed", re.S))
    assert given() == []
    button(page, "Not saved: 1. Show me").click()
    page.keyboard.press("4")
    expect(page.locator("#all-saved")).to_have_text("Saved.")
    assert given() == [4]
    write(ben, WRITE, reasoning="Cars are fast.")
    page.evaluate("window.deaf = false")
    expect(papers.nth(1)).to_contain_text(re.compile("Changed while this page was open.*Cars are fast", re.S))
    photograph(page, "changed-answer")


def test_the_page_counts_the_changes_that_wait_and_a_marked_answer_closes(marking, device):
    desk, (ada, ben, _cem), page = marking
    own = device(ada.path, client=ada.client)
    expect(own.get_by_label("Claim")).to_be_editable()
    page.keyboard.press("3")
    button(page, "Return the marks").click()
    expect(own.get_by_role("link", name="has marked your work")).to_be_visible()
    own.get_by_label("Claim").click()
    expect(own.get_by_label("Claim")).not_to_be_editable()
    photograph(own, "closed")
    page.locator(".paper").first.focus()
    page.keyboard.press("Delete")
    page.keyboard.press("2")
    mark(Desk(desk.season), WRITE, ben, points=1)
    expect(page.locator("#handed-back")).to_contain_text("2 changes wait to be returned")
    expect(page.locator(".paper").first).to_contain_text("Changed since it was returned")
    photograph(page, "changes-wait")
    button(page, "Return the marks").click()
    own.get_by_role("link", name="has changed a mark").click()
    expect(own.locator("main")).to_contain_text(re.compile("Mark changed.*2 of 4 points", re.S))
    photograph(own, "mark-changed")
