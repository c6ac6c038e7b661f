"""Build mode's editor, by touch, mouse and keys."""

from playwright.sync_api import expect

from classrooms.models import Move, Result
from tests.browser.audit import audit
from tests.browser.pages import (
    PHONE,
    SAFE,
    button,
    dashboard,
    expect_phase,
    expect_round,
    join,
    read_cards,
)
from tests.classroom import Desk, Pupil, new_season
from tests.server import eventually

RULES = {"mode": "build", "calls": 4, "lives": 5, "events": ["spring_rain"]}
BLOCK = [f"{column}{row}" for row in "2345" for column in "bcdef"]


def plot(page, square):
    return page.locator(f"[data-square={square}]")


def laid(page):
    tiles = page.locator("[data-tile]:not([data-tile='.'])")
    return dict(tiles.evaluate_all("plots => plots.map(plot => [plot.dataset.square, plot.dataset.tile])"))


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_touch(page, start, end):
    touch = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [centre(start)]), ("touchMove", [centre(end)]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_live_build_lesson_on_a_phone(device):
    season = new_season(RULES)
    ada, _ = join(device(**PHONE), season.code, "Ada"), Pupil(season, "Ben")
    wall = dashboard(device, season, "projector/")
    button(wall, "Start").click()
    verdict = ada.locator(".verdict")

    for square in [*BLOCK[:19], "j8"]:
        plot(ada, square).tap()
    expect(verdict).to_contain_text("The tile on j8 touches no other")
    expect(plot(ada, "j8")).to_have_class("lonely")
    expect(button(ada, "Place my turtle")).to_be_disabled()
    audit(ada, "editor-phone")
    plot(ada, "e5").tap()
    plot(ada, "i8").tap()
    expect(verdict).to_contain_text("2 separate islands")
    button(ada, "Undo").tap()
    drag_by_touch(ada, plot(ada, "j8"), plot(ada, "f5"))
    expect(verdict).to_have_text("All 20 tiles are laid.")

    design = laid(ada)
    eventually(lambda: Move.objects.filter(draft__regex=r"^.{45}M").exists())
    ada.reload()
    expect(verdict).to_have_text("All 20 tiles are laid.")
    assert (laid(ada), sorted(design)) == (design, sorted(BLOCK))
    button(ada, "Place my turtle").tap()
    ada.locator("[data-move='settle:d3']").tap()
    expect(wall.locator(".counter")).to_have_text("1 of 2 have settled")
    button(wall, "Next call").click()

    cards = []
    for round in range(1, 5):
        expect_round(ada, round)
        cards += read_cards(ada)
        audit(ada, "build-phone")
        expect(wall.locator(".gallery li")).to_have_count(2)
        ada.locator(SAFE).first.tap()
        if round < 3:
            expect(wall.locator(".counter")).to_have_text("1 of 2 have moved")
            audit(wall, "gallery")
            button(wall, "Next call").click()
    expect_phase(ada, "over")
    turtle = Result.objects.get().record["turtles"][0]
    assert (cards, turtle["start"], turtle["landscape"]["rows"][1]) == (
        ["spring_rain"],
        "d3",
        ". F F F F F . . . .",
    )

    again = new_season(RULES, classroom=season.classroom, pace="own")
    button(join(ada, again.code, "Ada"), "Use my last design").tap()
    assert laid(ada) == design


def test_tiles_can_be_laid_moved_and_removed_by_mouse_and_by_keys(device):
    desk = Desk(new_season(RULES))
    ada = join(device(), desk.season.code, "Ada")
    desk.press("start")
    ada.locator("[data-letter=M]").drag_to(plot(ada, "a1"))
    plot(ada, "a1").drag_to(plot(ada, "c3"))
    assert laid(ada) == {"c3": "M"}
    plot(ada, "e4").focus()
    for key in ["2", "ArrowRight", "3", "Enter", "ArrowDown", "Enter"]:
        ada.keyboard.press(key)
    assert laid(ada) == {"c3": "M", "e4": "R", "f5": "B"}
    audit(ada, "editor")
    expect(ada.locator("[data-letter=B] b")).to_have_text("4")
    ada.keyboard.press("Delete")
    # However soon after a drop, a click of its own counts.
    ada.evaluate("() => { window.realNow = Date.now; const now = Date.now(); Date.now = () => now }")
    plot(ada, "c3").drag_to(ada.locator(".verdict"))
    plot(ada, "e4").click()
    plot(ada, "e4").click()
    ada.evaluate("() => { Date.now = realNow }")
    assert laid(ada) == {}
    ada.keyboard.press("Control+z")
    assert laid(ada) == {"e4": "R"}
