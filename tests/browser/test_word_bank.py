"""Filling in a frame, and a choice that only its button sends."""

from playwright.sync_api import expect

from classrooms.models.coursework import Answer
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, dashboard
from tests.lessons import classes as guided


def test_a_student_who_is_given_a_word_bank_fills_a_frame_by_words_and_by_typing(device):
    desk, [ada] = guided.in_lesson(names=["Ada"])
    guided.go(desk, "road-write")
    page = device(ada.path, client=ada.client)
    box = page.get_by_label("Reasoning", exact=True)
    expect(box).to_be_visible()
    teacher = dashboard(device, desk.season)
    teacher.goto(f"/teach/classes/{desk.season.classroom_id}/")
    teacher.get_by_role("link", name="Word bank").click()
    teacher.get_by_label("Ada").check()
    audit(teacher, "word-bank-form")
    button(teacher, "Save").click()

    for _ in range(2):
        page.get_by_role("button", name="A turtle needs to reach").click()
    page.locator("[data-bank-word]", has_text="habitat").first.click()
    page.keyboard.type("is in the way")
    expect(box).to_have_value("A turtle needs to reach habitat, but the road is in the way.")
    expect(page.locator(".work")).to_have_attribute("data-state", "saved")
    assert Answer.objects.get().value == {"reasoning": box.input_value()}
    audit(page, "word-bank", full_page=True)


def test_a_choice_is_sent_only_by_its_button_and_gets_through_bad_wifi_and_an_old_tab(device):
    desk, [ada] = guided.in_lesson(names=["Ada"])
    guided.go(desk, "road-check")
    page, old = (device(ada.path, client=ada.client, **size) for size in ({}, PHONE))
    old.route("**/answers/road-check/?*", lambda route: route.abort())
    old.get_by_label("only the ones").check()
    button(page, "Check my answer").click()
    page.get_by_role("radio").first.focus()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_label("and also those")).to_be_checked()
    page.route("**/answers/road-check/", lambda route: route.abort())
    assert not Answer.objects.exists()
    button(page, "Check my answer").click()
    expect(page.locator(".work")).to_contain_text("Not saved yet")
    page.unroute("**/answers/road-check/")
    expect(page.locator("[data-verdict=right]")).to_be_focused()
    audit(page, "check-right")

    button(old, "Check my answer").click()
    expect(old.locator("[data-verdict=right]")).to_be_visible()
    assert Answer.objects.get().revision == 1
