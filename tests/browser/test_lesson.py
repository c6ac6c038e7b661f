"""A whole lesson, as its teacher and students meet it."""

import re

from playwright.sync_api import expect

from classrooms.models import Result, Season
from tests.browser.audit import audit
from tests.browser.pages import (
    PHONE,
    button,
    choose,
    dashboard,
    expect_phase,
    expect_round,
    join,
    play_out,
    screen,
)
from tests.classroom import Desk, Pupil, new_season, new_teacher, state_of


def test_a_teacher_creates_a_season_and_three_students_finish_it_in_step(device):
    new_teacher("robin")
    teacher = device("/teach/")
    teacher.fill("[name=username]", "Robin")
    teacher.fill("[name=password]", "a long password")
    button(teacher, "Sign in").click()
    teacher.get_by_role("link", name="New season").click()
    teacher.get_by_label("Class name").fill("Year 8")

    first = teacher.locator("#preview svg").first.inner_html()
    button(teacher, "Another landscape").click()
    expect(teacher.locator("#preview svg").first).not_to_have_js_property("innerHTML", first)
    button(teacher, "Surprise me").click()
    expect(teacher.locator("[name=events]:checked")).to_have_count(3)
    teacher.get_by_role("button", name=re.compile("^Roads")).click()
    expect(teacher.locator("#crossing-rule")).to_be_visible()
    for control in teacher.locator(".presets:visible, .toggles, [name=first_class], button.big").all():
        expect(control).to_be_in_viewport(ratio=1)
    teacher.get_by_role("button", name=re.compile("A wild year")).click()
    expect(teacher.locator("#about-wildfire")).to_be_visible()
    expect(teacher.locator("#about-underpass")).to_be_hidden()
    teacher.get_by_label("Underpass", exact=True).check()
    expect(teacher.locator("#preview")).to_contain_text("needs the north–south road")
    teacher.get_by_text("All other settings").click()
    teacher.get_by_label("A north–south road").check()
    teacher.get_by_label("Calls", exact=True).fill("4")
    teacher.get_by_label("Lives").fill("5")
    teacher.get_by_label("Parasites that kill").fill("9")
    audit(teacher, "form-open", full_page=True)
    button(teacher, "Create season").click()

    code = teacher.locator(".code").inner_text()
    expect(teacher.locator("svg.qr")).to_be_visible()
    students = [join(device(), code, "Ada"), join(device(), code, "Ben"), join(device(**PHONE), code, "Cem")]
    expect(teacher.locator(".people li")).to_have_count(3)
    button(teacher, "Start").click()
    seen = play_out(*students)

    record = Result.objects.get().record
    cards = [(call, e["name"]) for call, round in enumerate(record["rounds"], 1) for e in round["events"]]
    assert seen == [{"calls": record["calls"], "cards": cards}] * 3
    assert len(cards) == 4
    for name, (_, turtle) in zip(
        ["Ada", "Ben", "Cem"], sorted(record["rounds"][-1]["turtles"].items()), strict=True
    ):
        row = teacher.locator("[data-part=results] tr", has_text=name)
        # A wildfire and a miss at every call take all five lives, at the last call.
        fate = {"survived": r"Survived\s+4", "trapped": r"Died\s*Trapped\s+3"}[turtle["end"]]
        expect(row).to_contain_text(re.compile(rf"{fate}\s+{turtle['eggs']}"))
    students[0].close()

    teacher.get_by_role("link", name="Again, with one change").click()
    teacher.get_by_label("Foxes").fill("1")
    button(teacher, "Create season").click()
    button(students[2], "Join the next season").click()
    expect_phase(students[2], "lobby")
    expect(teacher.locator(".people")).to_contain_text("Cem")
    assert len({season.seed for season in Season.objects.all()}) == 1


def test_a_student_plays_by_keyboard_and_a_crossing_asks_first(device):
    desk = Desk(new_season({"road": True, "lives": 5, "crossing_chance": 100}))
    ada = join(device(), desk.season.code, "Ada")
    desk.press("start")
    expect_phase(ada, "place")
    for key in ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]:
        ada.keyboard.press(key)
    expect(screen(ada)).to_have_attribute("data-at", "b2")

    for round in range(1, 4):
        expect_round(ada, round)
        key, move = ada.locator("[data-key]").last.evaluate(
            "button => [button.dataset.key, button.dataset.move]"
        )
        ada.keyboard.press(key if key == "Space" else f"Arrow{key}")
        expect_round(ada, round + 1)
        expect(screen(ada)).to_have_attribute("data-at", move[-2:])

    crossing = ada.locator("[data-move^=cross]").last
    beyond = crossing.get_attribute("data-move")[-2:]
    crossing.click()
    expect(ada.locator("#crossing")).to_contain_text("however many lives")
    audit(ada, "crossing")
    button(ada, "Cancel").click()
    expect(screen(ada)).to_have_attribute("data-progress", "choose")
    crossing.click()
    button(ada, "Cross").click()
    expect(screen(ada)).to_have_attribute("data-at", beyond)


def test_a_student_chooses_a_temperament_and_learns_to_play_in_the_lobby(device):
    desk = Desk(new_season({"temperament": "chosen", "foxes": 1}))
    ada = join(device(), desk.season.code, "Ada")
    for name in ("bold", "shy"):
        choose(ada, f"temperament:{name}")
        expect(ada.locator(".identity")).to_contain_text(name.title())
    button(ada, "Rules").click()
    expect(ada.locator("#sheet")).to_contain_text("Predators")
    audit(ada, "rules")
    button(ada, "Close").click()

    ada.get_by_role("button", name="Learn to play").click()
    for step in range(1, 6):
        expect(ada.locator("#sheet")).to_contain_text(f"step {step} of 5")
        ada.locator("[data-try]").last.click()
        expect(ada.locator("#lesson-lines")).to_be_visible()
        audit(ada, f"tutorial-{step}")
        if step < 5:
            button(ada, "Next").click()
    desk.press("start")
    expect(ada.locator("#sheet")).to_be_hidden()
    choose(ada)
    assert state_of(desk.season).turtles[1].temperament == "shy"


def test_the_timer_closes_rounds_with_no_teacher_page_open_and_a_pause_freezes_every_screen(device):
    season = new_season()
    season.code = "WMWWMW"  # The widest that must fit a phone.
    season.save()
    ada, _ = join(device(), season.code, "Ada"), Pupil(season, "Ben")
    teacher = dashboard(device, season, **PHONE)
    button(teacher, "Start").tap()
    button(teacher, "Pause").tap()
    expect(ada.locator(".notice")).to_contain_text("Paused")
    expect(ada.locator("[data-move]").first).to_be_disabled()
    audit(ada, "paused")
    audit(teacher, "dashboard-phone", full_page=True)
    teacher.get_by_text("Pace and timer").tap()
    teacher.get_by_label("Seconds for placing").fill("5")
    button(teacher, "Save").tap()
    with teacher.expect_response("**/pause/"):
        button(teacher, "Resume").tap()
    teacher.close()
    expect(ada.get_by_role("timer")).to_contain_text("0:0")
    choose(ada)
    expect_round(ada, 1)


def test_the_check_page_says_what_works(device):
    page = device("/check/")
    for words in ("The server answers", "calls arrive at once", "Cookies work"):
        expect(page.get_by_text(words)).to_be_visible()
    audit(page, "check")
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    page.reload()
    expect(page.get_by_text("Websockets are blocked here")).to_be_visible()
    expect(page.get_by_text("isolates devices")).to_be_visible()
