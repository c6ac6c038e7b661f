"""What a student writes is saved as they go, and never lost without a word."""

import pytest
from playwright.sync_api import expect

from classrooms.models import Move
from classrooms.models.coursework import Answer
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, expect_phase, expect_round, expect_scripts
from tests.classroom import Desk, Pupil, class_in_play, new_season
from tests.race.races import class_in_lobby, state_at

CUT = """{ const real = fetch;
  window.fetch = (url, how) => (how?.body && sessionStorage.cut ? Promise.reject() : real(url, how)) }"""
OWN = {"prediction": "What will happen?", "reflections": "Why?\nWhat next?"}


def saved():
    return [text for answer in Answer.objects.all() for text in answer.value.values()]


def status(page):
    return page.locator("[data-keeps] [role=status]").first


def drafts(page):
    return page.evaluate("Object.keys(sessionStorage).filter(key => key.startsWith('unsaved'))")


def cut(page):
    """Not by `route`, which the last request of a page that is being left gets past."""
    page.add_init_script(CUT)
    page.evaluate(f"{CUT}; sessionStorage.cut = 'yes'")


def mend(page):
    page.evaluate("delete sessionStorage.cut")


def reload(page):
    page.once("dialog", lambda warning: warning.accept())
    page.reload()


@pytest.fixture
def predicting(device):
    desk = Desk(new_season({"calls": 4, "lives": 5}, auto_close=False))
    desk.press("questions", **OWN)
    ada = Pupil(desk.season, "Ada")
    desk.press("start")
    page = device(ada.path, client=ada.client)
    page.get_by_label(OWN["prediction"]).click()
    return desk, page


@pytest.fixture
def reflecting(device):
    desk, ada, ben = class_in_play("Ada Ben", {"calls": 4})
    desk.press("questions", **OWN)
    desk.finish()
    return device(f"{ada.path}reflect/", client=ada.client, **PHONE), ada, ben


def test_a_prediction_is_saved_while_it_is_typed_and_can_be_finished_during_the_first_call(predicting):
    desk, page = predicting
    page.keyboard.type("The shy")
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_have_text("Saved.")
    assert saved() == ["The shy"]

    desk.next_call()
    expect(page.get_by_text("Finish your prediction now")).to_be_visible()
    page.keyboard.type(" ones live")
    expect(status(page)).to_have_text("Saved.")
    assert saved() == ["The shy ones live"]
    assert not Move.objects.filter(round=1).exists()
    audit(page, "prediction-overtaken")

    desk.next_call()
    expect(page.locator("#toast")).to_contain_text("Your prediction is saved as you left it")
    expect(page.locator("#review-card")).to_be_hidden()
    expect(page.locator("#task")).to_be_focused()


def test_a_prediction_survives_a_cut_and_a_reload_across_the_first_call(predicting):
    desk, page = predicting
    cut(page)
    page.keyboard.type("Most will live")
    expect(status(page)).to_contain_text("Not saved yet")
    desk.next_call()
    expect_round(page, 1)
    reload(page)
    expect(page.get_by_label(OWN["prediction"])).to_have_value("Most will live")
    mend(page)
    expect(page.locator("#toast")).to_contain_text("Your prediction is saved")
    assert saved() == ["Most will live"]
    assert drafts(page) == []


def test_words_that_come_too_late_stay_on_the_screen_with_the_reason(predicting):
    desk, page = predicting
    page.keyboard.type("Few")
    expect(status(page)).to_have_text("Saved.")
    cut(page)
    page.keyboard.type(" or none")
    expect(status(page)).to_contain_text("Not saved yet")
    desk.finish()
    expect_phase(page, "over")
    mend(page)
    expect(status(page)).to_contain_text(
        "Not saved. Play has begun, so your prediction stays as it was: “Few”"
    )
    expect(page.get_by_label(OWN["prediction"])).to_have_value("Few or none")
    expect(page.get_by_role("link", name="Questions")).to_be_visible()
    audit(page, "prediction-too-late")
    button(page, "Close").click()
    expect(page.locator(".prediction")).to_have_count(0)
    assert (saved(), drafts(page)) == (["Few"], [])


def test_a_space_in_a_prediction_throws_no_dice(device):
    desk, pupils = class_in_lobby(2)
    desk.press("questions", **OWN)
    pages = [device(pupil.path, client=pupil.client) for pupil in pupils]
    for page in pages:
        page.get_by_label(OWN["prediction"]).fill("I")
    desk.press("start")
    thrower = pages[state_at(desk.season).actor - 1]
    expect_round(thrower, 1)
    thrower.keyboard.type(" win")
    expect(status(thrower)).to_have_text("Saved.")
    assert "I win" in saved()
    assert state_at(desk.season).round == 1


def test_an_answer_typed_during_a_cut_survives_a_reload_and_is_sent_by_itself(reflecting):
    page, _ada, _ben = reflecting
    cut(page)
    page.get_by_label("Why?").fill("It had shade")
    expect(status(page)).to_contain_text("Not saved yet")
    audit(page, "answers-unsaved")
    reload(page)
    expect(page.get_by_label("Why?")).to_have_value("It had shade")
    expect(status(page)).to_contain_text("Not saved yet")
    mend(page)
    expect(status(page)).to_have_text("Saved.")
    assert (saved(), drafts(page)) == (["It had shade"], [])
    page.reload()
    expect(status(page)).to_have_text("Saved.")


def test_a_filters_page_is_not_taken_for_a_save(reflecting):
    page, _ada, _ben = reflecting
    page.route(
        "**/answers/*/", lambda asked: asked.fulfill(content_type="text/html", body="Sign in to Wi-Fi")
    )
    page.get_by_label("Why?").fill("Luck")
    expect(status(page)).to_contain_text("Not saved yet")


def test_a_second_tab_leaves_the_first_ones_answers_alone(reflecting):
    page, _ada, _ben = reflecting
    other = page.context.new_page()
    other.goto(page.url)
    for tab, question, text in ((page, "Why?", "Shade"), (other, "What next?", "Culverts")):
        tab.get_by_label(question).fill(text)
        expect(tab.locator("form", has_text=question)).to_have_attribute("data-state", "saved")
    assert saved() == ["Shade", "Culverts"]


def test_unsaved_words_never_pass_to_the_next_student_on_a_device(reflecting):
    page, _ada, ben = reflecting
    cut(page)
    page.get_by_label("Why?").fill("Ada's own words")
    expect(status(page)).to_contain_text("Not saved yet")
    cookies = [
        {"name": name, "value": c.value, "url": page.url[: page.url.index("/play/")]}
        for name, c in ben.client.cookies.items()
    ]
    page.context.add_cookies(cookies)
    mend(page)
    expect(status(page)).to_contain_text("Someone else is playing on this device")
    page.reload()
    expect(page.get_by_label("Why?")).to_have_value("")
    assert (saved(), drafts(page)) == ([], [])


def test_a_press_before_the_scripts_says_so_and_the_words_are_saved_when_they_come(reflecting):
    page, _ada, _ben = reflecting
    held = []
    page.route("**/coursework/answers.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    page.wait_for_function("() => document.readyState == 'interactive'")
    page.get_by_label("Why?").fill("Early words")
    button(page, "Save my answers").click()
    expect(page.locator("#toast")).to_contain_text("still loading")
    audit(page, "still-loading")
    held[0].continue_()
    expect_scripts(page)
    expect(page.locator("#toast")).to_contain_text("ready now")
    expect(status(page)).to_have_text("Saved.")
    assert saved() == ["Early words"]


def test_a_button_whose_script_never_came_says_so(device):
    desk = Desk(new_season())
    page = device(client=desk.client)
    page.route("**/htmx-2.min.js", lambda route: route.abort())
    page.goto(desk.path)
    button(page, "Start").click()
    expect(page.locator("#toast")).to_contain_text("did not arrive")
