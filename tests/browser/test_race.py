"""Save the Turtle in a browser: on one device, with friends, as a class, and on paper."""

import re

import pytest
from playwright.sync_api import expect

from classrooms.models import Season
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, dashboard, expect_phase, expect_round, join, screen
from tests.classroom import Pupil, assert_replays, new_teacher
from tests.race.races import SHORT_RACES, class_in_race, new_race, play_out, state_at

pytestmark = pytest.mark.long
SQUARES_PASSED = """pawn => {
  const [swim] = pawn.getAnimations();
  const squares = [...document.querySelectorAll("[data-square]")];
  const place = ({ dataset }) => `translate(${dataset.x}px, ${dataset.y}px)`;
  const under = ({ transform }) => squares.find((square) => transform === place(square));
  return swim ? swim.effect.getKeyframes().map((frame) => Number(under(frame).dataset.square)) : null;
}"""

LINES = """e => {
  const range = new Range();
  range.selectNodeContents(document.evaluate(".//text()[normalize-space()]", e).iterateNext());
  return range.getClientRects().length;
}"""


def start_on_one_device(page, *pawns, typed=False):
    for pawn in pawns:
        page.get_by_label(pawn, exact=True).check()
    if typed:
        page.get_by_label("We throw real dice").check()
    button(page, "Start the race").click()
    expect_round(page, 1)


def type_dice(page, first, second):
    """By keyboard alone: the focus moves on by itself."""
    round = int(screen(page).get_attribute("data-round"))
    page.keyboard.type(f"{first}{second}\n")
    page.wait_for_selector(f"[data-round='{round + 1}'], [data-phase=over]")


def last_said(page):
    return page.locator("#account p").last


def test_a_shared_device_plays_a_whole_race_with_typed_dice(device):
    page = device("/race/", **PHONE)
    page.get_by_label("Shell", exact=True).check()
    button(page, "Start the race").click()
    expect(page.get_by_role("alert").first).to_contain_text("A race needs at least two")
    audit(page, "race-start", full_page=True)
    start_on_one_device(page, "Cork", typed=True)
    first = re.search(r"(\w+) begins\.", page.locator("#opening").inner_text())[1]
    second = {"Shell": "Cork", "Cork": "Shell"}[first]

    page.get_by_label("First die").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("from 1 to 6")
    page.get_by_label("First die").fill("")
    type_dice(page, 5, 4)
    expect(last_said(page)).to_contain_text(f"{first} threw 5 and 4. Square 53: A nine from the start")
    type_dice(page, 3, 3)
    expect(last_said(page)).to_contain_text("Swim on to 12.")
    type_dice(page, 3, 4)
    type_dice(page, 6, 2)
    type_dice(page, 3, 4)
    expect(last_said(page)).to_contain_text(
        "Too far! The rest is counted backwards from 63. Square 59: A turtle"
    )
    expect(page.locator("[data-part=story]")).to_contain_text("All seven species")
    expect(page.locator("[data-part=story] img").last).to_have_attribute("src", re.compile("soup"))
    expect(page.locator("[data-skip]")).to_have_text("Misses 2 turns")
    audit(page, "race-typed")
    type_dice(page, 1, 1)
    expect(page.locator("[data-skip]")).to_have_text("Misses 1 turn")
    expect(last_said(page)).to_contain_text(
        f"{first} misses a turn, and has 1 more to miss. {second} has the"
    )
    type_dice(page, 1, 1)
    expect(page.locator("[data-skip]")).to_have_count(0)
    type_dice(page, 1, 1)
    page.reload()
    expect(screen(page)).to_have_attribute("data-at", "52")
    page.get_by_label("First die").focus()
    type_dice(page, 6, 5)
    expect(page.locator("#task")).to_have_text(f"{first} wins!")
    expect(page.locator("#task")).to_be_focused()
    button(page, "The board in words").click()
    audit(page, "race-words")
    button(page, "Close").click()
    button(page, "Rematch").click()
    expect_round(page, 1)
    expect(page.locator("[data-pawn][data-on='0']")).to_have_count(2)
    expect(last_said(page)).to_contain_text("Who begins?")


def test_a_pawn_swims_square_by_square_unless_motion_is_reduced(device):
    page = device("/race/", reduced_motion="no-preference")
    start_on_one_device(page, "Shell", "Cork", typed=True)
    # Time stands still, so that a slow machine sees the same.
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.get_by_label("First die").focus()
    type_dice(page, 3, 2)
    # It waits for the dice at the start, and for its story on the turtle.
    assert page.locator("[data-on='10']").evaluate(SQUARES_PASSED) == [0, 0, 1, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10]
    expect(page.locator("[data-part=story] p[data-stroke]").last).to_have_css("opacity", "0")
    page.emulate_media(reduced_motion="reduce")
    type_dice(page, 1, 2)
    assert page.locator("[data-on='3']").evaluate(SQUARES_PASSED) is None
    expect(page.locator("[data-part=story] p[data-stroke]").last).to_have_css("opacity", "1")


def test_a_class_plays_at_two_tables_and_one_table_by_keyboard_alone(device):
    season = new_race(2, play_seed=SHORT_RACES, call_seconds=600)
    desk, wall = dashboard(device, season), dashboard(device, season, "projector/")
    ada = join(device(**PHONE), season.code, "Ada")
    assert ada.locator(".pawn-choices").get_by_text("Driftwood").evaluate(LINES) == 1
    ben, cem = (join(device(), season.code, name) for name in ("Ben", "Cem"))
    dov = Pupil(season, "Dov")
    expect(desk.locator("[data-table='2']")).to_contain_text("Cem")
    expect(cem.locator("#task")).to_contain_text("You sit at table 2.")
    free = ada.locator("[data-move^=pawn]").first.get_attribute("id")
    ada.focus(f"#{free}")
    ada.keyboard.press("Enter")
    expect(ada.locator(f"#{free}")).to_have_attribute("aria-pressed", "true")
    expect(ada.locator(f"#{free}")).to_be_focused()
    expect(ben.locator(f"#{free}")).to_contain_text("(taken)")
    audit(ada, "race-lobby")
    audit(wall, "race-projector-lobby")

    button(desk, "Start").click()
    expect(last_said(ada)).to_contain_text("A tie! Those with the highest throw again.")
    audit(ben, "race-opening")
    for page in (ada, ben):
        button(page, "Throw the dice").focus()
    while (state := state_at(season)).actor:
        page = (ada, ben)[state.actor - 1]
        expect_round(page, state.round)
        expect(last_said(page)).to_contain_text("Your turn!")
        expect(page.locator("#throw")).to_be_focused()
        page.keyboard.press("Enter")
        page.wait_for_selector(f"[data-round='{state.round + 1}'], [data-phase=over]")
    expect(last_said(ben)).to_contain_text("You win!")
    expect(ada.locator("#account")).to_contain_text("You are caught in a net")
    audit(ben, "race-won")

    dov.send("throw")
    expect(desk.locator("[data-table='2']")).to_contain_text("Dov threw")
    button(desk, "Pause").click()
    expect(cem.locator("[data-move=throw]")).to_have_attribute("aria-disabled", "true")
    button(desk, "Resume").click()
    cem.locator("[data-move=throw]").click()
    expect(desk.locator("[data-table='2']")).to_contain_text("Cem threw")
    button(desk, "Throw for them").click()
    expect(wall.locator("[data-table='2']")).to_contain_text("The app threw")
    expect(wall.locator("[data-table='1']")).to_contain_text("Winner")
    assert not re.search(r"\b(Ada|Ben|Cem|Dov)\b", wall.content())
    audit(wall, "race-projector")
    audit(desk, "race-dashboard")

    play_out(season, 2)
    expect_phase(desk, "over")
    desk.get_by_role("link", name="Open the review").click()
    desk.get_by_role("link", name="Show real names").click()
    expect(desk.get_by_role("group", name="Winners")).to_contain_text(re.compile("Ben.*Cem", re.S))
    audit(desk, "race-review", full_page=True)
    assert_replays(season)


def test_a_teacher_makes_a_race_and_moves_a_student(device):
    desk, _pupils = class_in_race(9, 3)
    page = dashboard(device, desk.season)
    page.locator("[data-table='1']").get_by_role("button", name="Ada").click()
    page.get_by_label("Table", exact=True).select_option("2")
    audit(page, "race-person")
    button(page, "Save").click()
    expect(page.locator("[data-table='2']")).to_contain_text("Ada")

    teacher = new_teacher()
    classroom = teacher.classrooms.create(name="Year 9")
    page = device(f"/teach/classes/{classroom.pk}/", teacher=teacher)
    button(page, "New race: Save the Turtle").click()
    page.get_by_label("Players at a table").fill("5")
    button(page, "Save").first.click()
    expect(page.locator("#toast")).to_have_text("Saved.")
    assert classroom.seasons.get().table_size == 5
    audit(page, "race-dashboard-empty")
    page.goto(f"{page.url}races/")
    audit(page, "race-review-empty")


def test_friends_play_by_a_link(device):
    host = device("/race/")
    button(host, "Host a race").click()
    button(host, "Start").click()
    expect(host.locator("#toast")).to_contain_text("at least 2 players")
    friend = device(host.locator("#share").input_value(), **PHONE)
    audit(friend, "race-invitation")
    button(friend, "Join the race").click()
    expect(friend.locator("#task")).to_contain_text("Waiting for the host")
    expect(host.locator("[data-pawn]")).to_have_count(2)
    audit(host, "race-host")
    button(host, "Start").click()
    expect_round(friend, 1)
    expect_round(host, 1)
    thrower = (host, friend)[state_at(Season.objects.get()).actor - 1]
    thrower.locator("#task").focus()
    thrower.keyboard.press("Space")
    expect_round(host, 2)
    expect_round(friend, 2)


def test_the_board_for_paper_has_every_square_and_its_tip(device):
    page = device("/paper/race-board/")
    expect(page.locator(".leaf")).to_contain_text("Weigh the corners down")
    assert page.locator("#ocean text").all_text_contents() == ["63", "Start", *map(str, range(1, 63))]
