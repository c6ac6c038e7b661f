"""Home Range without a mouse, without sight, without colour, enlarged and without motion."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from classrooms.models import Result
from tests.browser.audit import audit, violations
from tests.browser.pages import PHONE, button, choose, dashboard, expect_phase, expect_round, join, screen
from tests.classroom import EVERYTHING, Desk, Pupil, new_season, state_of

ZOOMED = {"size": (683, 328), "device_scale_factor": 2}
"""A Chromebook's window at 200%."""
FILL = r"tile => getComputedStyle(tile).fill.match(/\d+/g).map(Number)"
# What a screen reader would speak: the text of each live region whose content changes.
LISTEN = """() => {
    window.heard = [];
    for (const region of document.querySelectorAll("[aria-live], [role=status]")) {
        new MutationObserver(() => heard.push(region.textContent))
            .observe(region, {childList: true, subtree: true});
    }
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, control):
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        press(page, "Tab")
    pytest.fail(f"the Tab key never reaches {control}")


def test_a_student_who_cannot_see_plays_a_whole_season_by_keyboard_alone(device):
    rules = {"calls": 4, "lives": 5, "foxes": 1, "road": True, "events": ["spring_rain"]}
    desk, ada = Desk(new_season(rules)), device("/join/")
    tab_to(ada, ada.locator("[name=code]"))
    ada.keyboard.type(desk.season.code)
    press(ada, "Tab")
    ada.keyboard.type("Ada\n")
    expect_phase(ada, "lobby")
    audit(ada, "lobby")
    ada.evaluate(LISTEN)
    desk.press("start")
    expect_phase(ada, "place")

    tab_to(ada, button(ada, "The map in words"))
    press(ada, "Enter")
    expect(ada.locator("#word-a1")).to_be_focused()
    press(ada, "ArrowDown", "ArrowRight")
    expect(ada.locator(":focus")).to_have_accessible_name(re.compile(r"^b2: .*One step away: \w+"))
    audit(ada, "map-in-words")
    press(ada, "Enter")

    cards, around = 0, ""
    for round in range(1, 5):
        expect_round(ada, round)
        state = state_of(desk.season)
        heard = " ".join(ada.evaluate("heard.splice(0)"))
        assert f"Call {round} of 4: {state.call.title()}" in heard
        # Surroundings that have not changed are not read out again.
        around = "".join(re.findall(r"You are on .*? North: .*? West: ", heard)[-1:]) or around
        assert around.startswith(f"You are on {state.turtles[1].at}: ")
        assert round == 1 or re.search(rf"Last round.*The fox .* {state.predators[0].at}\.", heard, re.S)
        if state.news:
            expect(ada.get_by_role("dialog")).to_have_accessible_description(re.compile("Warm rain.*turtle"))
            audit(ada, "card")
            press(ada, "Enter")
            cards += 1
        tab_to(ada, ada.locator("[data-for]").first)
        press(ada, "Enter")
    expect_phase(ada, "over")
    assert "Your turtle survived!" in " ".join(ada.evaluate("heard"))
    expect(ada.locator("#task")).to_be_focused()
    moves = [move for round in Result.objects.get().record["rounds"] for move in round["moves"]]
    assert ([move["auto"] for move in moves], cards) == ([False] * 4, 1)


def test_focus_survives_every_push(device):
    desk = Desk(new_season({"lives": 5}))
    ada, ben = join(device(), desk.season.code, "Ada"), Pupil(desk.season, "Ben")
    teacher = dashboard(device, desk.season)
    desk.press("start")
    ada.locator("[data-move='settle:c2']").focus()
    button(teacher, "Ben").focus()
    ben.move()
    for page in (ada, teacher):
        expect(page.locator(".counter")).to_have_text("1 of 2 have settled")
    expect(ada.locator("[data-move='settle:c2']")).to_be_focused()
    expect(button(teacher, "Ben")).to_be_focused()

    # A control that is drawn afresh keeps the focus, and one that is gone hands it to the call.
    button(teacher, "Next call").focus()
    desk.next_call()
    for page in (ada, teacher):
        expect_round(page, 1)
    expect(button(teacher, "Next call")).to_be_focused()
    assert ada.evaluate("document.activeElement.matches('#task, #move-c2')")


@pytest.mark.parametrize("screen_of", [PHONE, ZOOMED], ids=["phone", "zoomed"])
def test_a_small_or_zoomed_screen_reaches_the_call_the_board_and_the_turtle(device, screen_of):
    desk = Desk(new_season({**EVERYTHING, "events": [], "lives": 5}))
    ada = join(device(**screen_of), desk.season.code, "Ada")
    desk.press("start")
    choose(ada, "settle:c2")
    expect_round(ada, 1)
    choose(ada)
    expect_round(ada, 2)
    audit(ada, f"play-{screen_of['size'][0]}")
    for part in (".call", ".board", ".turtle", ".deck", ".story .line", "[data-for]", "#sound"):
        ada.locator(part).first.scroll_into_view_if_needed()
        expect(ada.locator(part).first).to_be_in_viewport(ratio=0.95)


def test_in_greyscale_each_habitat_has_its_own_shape_and_lightness_and_danger_is_hatched(device):
    desk = Desk(new_season({"foxes": 1}))
    ada = join(device(), desk.season.code, "Ada")
    desk.press("start")
    expect(ada.locator("#danger path")).to_have_css("fill", re.compile("#stripes"))
    expect(ada.locator(".board [href='#danger']").first).to_be_visible()
    shapes = {ada.locator(f"#t{letter} > use").last.get_attribute("href") for letter in "FRBM"}
    assert len(shapes) == 4
    fills = [ada.locator(f"#t{letter} > use").first.evaluate(FILL) for letter in "FRBM"]
    greys = sorted(0.2126 * red + 0.7152 * green + 0.0722 * blue for red, green, blue in fills)
    assert min(lighter - darker for darker, lighter in pairwise(greys)) > 20
    ada.context.new_cdp_session(ada).send("Emulation.setEmulatedVisionDeficiency", {"type": "achromatopsia"})
    choose(ada, "settle:c2")
    expect_round(ada, 1)
    expect(ada.locator(".choices [data-key]").first).to_have_css("border-top-width", "4px")
    audit(ada, "greyscale")


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "beckon"), ("reduce", "none")])
def test_nothing_moves_for_someone_who_prefers_reduced_motion(device, motion, animation):
    ada = device("/tutorial/?step=2", reduced_motion=motion)
    expect(ada.locator("[data-try]").first).to_have_css("animation-name", animation)


def test_sound_is_off_until_it_is_turned_on(device):
    desk, ada = Desk(new_season()), device()
    ada.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    ada.add_init_script("OscillatorNode.prototype.stop = () => {};")
    join(ada, desk.season.code, "Ada")
    desk.press("start")
    expect_phase(ada, "place")
    assert ada.evaluate("notes") == 0
    ada.get_by_role("switch", name="Sound").click()
    before = ada.evaluate("notes")
    choose(ada)
    expect(screen(ada)).to_have_attribute("data-round", "1")
    assert ada.evaluate("notes") > before


def test_the_audit_notices_a_fault(device):
    page = device("/join/")
    page.evaluate("document.querySelector('label').remove()")
    assert [found.partition(":")[0] for found in violations(page)] == ["label"]


def test_the_audit_notices_each_faint_text_also_after_a_pass_and_beside_a_hidden_one(device):
    page = device("/join/")
    assert violations(page) == []
    page.evaluate("""() => ["Unseen", "Faint", "Also faint"].forEach((words, number) => {
        const text = document.querySelector("main").appendChild(document.createElement("p"));
        text.textContent = words;
        Object.assign(text.style, {color: "#ccc", clipPath: number ? "none" : "inset(50%)"});
    })""")
    for _look in range(2):
        assert [found.partition(":")[0] for found in violations(page)] == ["color-contrast"] * 2
