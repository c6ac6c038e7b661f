"""A student finishes an answer after the class has moved on, and plays a part that they missed."""

import pytest
from playwright.sync_api import expect

from classrooms.coursework import seasons
from tests.browser.audit import audit, photograph
from tests.browser.pages import PHONE, button, choose, expect_phase, expect_round, screen
from tests.home_range import legs as classes
from tests.lessons import classes as guided

GO_ON = "Go on with the lesson"


def expect_step(page, number):
    expect(page.locator("[data-step]")).to_have_attribute("data-step", str(number))


def test_next_step_leaves_a_box_that_is_being_typed_in_and_they_can_come_back_to_it(device):
    desk, pupils = guided.in_lesson(names=guided.NAMES[:2])
    guided.play(desk, pupils)
    guided.go(desk, "road-discuss")
    page = device(pupils[0].path, client=pupils[0].client)
    box, claim = page.get_by_label("Your answer"), page.get_by_label("Claim", exact=True)
    box.click()
    page.keyboard.type("Homes bes")
    guided.go(desk, "road-write")
    expect_step(page, guided.number_of(desk, "road-write"))
    expect(claim).to_be_visible()
    page.keyboard.type("ide the road")
    expect(box).to_have_value("Homes beside the road")
    expect(page.locator("#own-question")).to_contain_text("Which homes did it change")
    expect(page.locator(".held [role=status]")).to_have_text("Saved.")
    audit(page, "finishing")

    button(page, GO_ON).click()
    expect(page.locator("#question")).to_be_focused()
    expect(box).to_have_count(0)
    assert "Homes beside the road" in guided.listed(desk, "road-discuss")
    claim.fill("It harms them.")
    photograph(page, "finishing-gone-on")

    # Nobody is typing now, so the screen follows at once.
    claim.blur()
    guided.go(desk, "road-look")
    expect(page.locator("#question")).to_contain_text("What did the road do?")
    expect(claim).to_have_count(0)
    button(page, f"{guided.number_of(desk, 'road-write')}. Write").click()
    expect(claim).to_have_value("It harms them.")
    expect(page.locator(".held rect.dot").first).to_be_visible()
    claim.fill("It traps them.")
    photograph(page, "finishing-reopened")
    guided.go(desk, "road-write")
    expect(button(page, GO_ON)).to_have_count(0)
    expect(claim).to_have_value("It traps them.")


@pytest.mark.parametrize("kind", [{}, PHONE], ids=["laptop", "phone"])
def test_a_game_that_starts_shows_at_once_and_takes_neither_the_box_nor_its_keys(device, kind):
    desk, pupils = guided.in_lesson(names=guided.NAMES[:2])
    guided.go(desk, "road-discuss")
    page = device(pupils[0].path, client=pupils[0].client, **kind)
    box = page.get_by_label("Your answer")
    box.click()
    page.keyboard.type("Roads")
    guided.go(desk, "road-play")
    desk.press("start")
    expect_phase(page, "place")
    page.keyboard.type(" cut homes")
    expect(box).to_have_value("Roads cut homes")
    photograph(page, "finishing-in-play")
    expect(page.locator(".task .call")).to_be_in_viewport(ratio=1)
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.6 if kind else 1)
    expect(box).to_be_in_viewport(ratio=0.5)
    choose(page, "settle:e2")
    box.press("End")
    classes.choose(pupils[1])
    expect_round(page, 1)
    page.keyboard.type(" in two")
    expect(screen(page)).to_have_attribute("data-progress", "choose")
    audit(page, f"finishing-at-a-call-{len(kind)}")
    button(page, "Close").click()
    expect(page.locator("main.guided")).to_be_hidden()
    expect(box).to_have_count(0)
    assert "Roads cut homes in two" in guided.listed(desk, "road-discuss")


def test_an_event_card_waits_until_the_answer_beside_the_board_is_left(device):
    desk, (ada, _ben) = guided.in_lesson(names=guided.NAMES[:2])
    seasons.change(desk.season.pk, {**desk.season.settings, "lives": 5, "events": ["drought"]}, "meadow")
    guided.go(desk, "road-discuss")
    page = device(client=ada.client)
    page.add_init_script("WebSocket = null")
    page.goto(ada.path)
    box = page.get_by_label("Your answer")
    box.click()
    # The new step and the card come in one picture, as after a gap in the Wi-Fi.
    page.route("**/view/", lambda route: route.abort())
    guided.go(desk, "road-play")
    desk.press("start")
    while "data-event" not in ada.text:
        classes.next_call(desk)
    page.keyboard.type("Roads")
    page.unroute("**/view/")
    expect_round(page, ada.marks["round"])
    page.keyboard.type(" cut homes")
    expect(box).to_have_value("Roads cut homes")
    box.blur()
    expect(page.locator("dialog[data-event=drought]")).to_be_visible()


def test_someone_who_missed_a_half_is_taken_from_the_last_step_to_the_other_world(device):
    desk, (ada, zoe) = guided.in_lesson(names=guided.NAMES[:2])
    guided.go(desk, "road-play")
    classes.play_leg(desk, [ada, zoe])
    classes.play_leg(desk, [ada])
    page = device(zoe.path, client=zoe.client)
    photograph(page, "missed-in-play")
    guided.go(desk, "road-write")
    expect(page.get_by_label("Claim", exact=True)).to_be_visible()
    audit(page, "missed")
    button(page, "Play the other world").click()
    expect_step(page, guided.number_of(desk, "road-play"))
    choose(page, "settle:e2")
    expect_round(page, 1)
    expect(button(page, "Play the other world")).to_have_count(0)
    photograph(page, "missed-playing")
