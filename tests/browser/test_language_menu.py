"""The language menu, and a lesson in Spanish where screens are tightest."""

from playwright.sync_api import expect

from tests.browser.audit import audit, photograph
from tests.browser.pages import (
    PHONE,
    button,
    choose_language,
    dashboard,
    expect_phase,
    expect_round,
    join,
    screen,
)
from tests.classroom import Desk, Pupil, new_season
from tests.coursework.work import write
from tests.lessons import classes as guided


def expect_open_menu(page):
    for part in page.locator(".languages form :is(button, p)").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_menu_works_by_keyboard_without_scripts(device):
    page = device(java_script_enabled=False, **PHONE)
    page.goto("/join/")
    page.locator(".languages summary").press("Enter")
    expect_open_menu(page)
    expect(page.locator(".languages p")).to_contain_text("written by an AI model")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert page.url.endswith("/join/")
    page.locator(".languages summary").press("Space")
    expect(page.locator(".languages button")).to_have_text(["English", "Nederlands", "Español"])
    current = page.locator(".languages [aria-current]")
    expect(current).to_have_text("Español")
    expect(current).to_have_attribute("lang", "es")
    expect(current.locator(".icon")).to_be_visible()


def test_the_menu_outlasts_a_push_keeps_the_arrow_keys_and_closes_when_it_is_left(device):
    desk = Desk(new_season())
    page = join(device(**PHONE), desk.season.code, "Ada")
    desk.press("start")
    desk.next_call()
    expect_round(page, 1)
    summary, choices = page.locator(".languages summary"), page.locator(".languages form")
    summary.click()
    page.keyboard.press("Tab")
    desk.next_call()
    expect_round(page, 2)
    expect(button(page, "English")).to_be_focused()
    before = screen(page).get_attribute("data-progress")
    for way in ("Up", "Right", "Down", "Left"):
        page.keyboard.press(f"Arrow{way}")
    assert screen(page).get_attribute("data-progress") == before
    page.keyboard.press("Escape")
    expect(choices).to_be_hidden()
    expect(summary).to_be_focused()
    for leave in (page.locator(".call").click, page.locator("#sound").focus):
        summary.click()
        expect(choices).to_be_visible()
        leave()
        expect(choices).to_be_hidden()


def test_a_lesson_in_spanish_fits_its_screens(device):
    desk = Desk(new_season({"calls": 4, "road": True, "foxes": 1, "badgers": 1, "parasites": True}))
    pupils = [Pupil(desk.season, f"Student {number}") for number in range(1, 21)]
    pages = {
        "home": device("/join/", locale="es-MX", **PHONE),
        "student": join(device(**PHONE), desk.season.code, "Inés"),
        "desk": dashboard(device, desk.season, locale="es-419"),
        "wall": dashboard(device, desk.season, "projector/", locale="es", size=(1024, 768)),
    }
    choose_language(pages["student"], "Español")
    expect(pages["student"].locator("html")).to_have_attribute("lang", "es")
    desk.press("start")
    for number, pupil in enumerate(pupils[:20]):
        pupil.move(number * 3)
    desk.next_call()
    desk.next_call()
    expect(pages["student"].locator(".call")).to_contain_text("Llamada 2 de 4")
    for name, page in pages.items():
        page.locator(".languages summary").click()
        expect_open_menu(page)
        (audit if name in ("student", "wall") else photograph)(page, f"es-{name}-menu")
        page.keyboard.press("Escape")
    desk.finish()
    expect_phase(pages["wall"], "over")
    expect(pages["wall"].locator("[data-part=results]")).to_contain_text("20 tortugas empezaron")
    expect(pages["wall"].locator(".code")).to_be_in_viewport(ratio=1)
    photograph(pages["wall"], "es-wall-over")


def test_a_page_keeps_its_language_when_another_tab_chooses_another(device):
    desk, pupils = guided.in_lesson()
    guided.play(desk, pupils)
    pages = dashboard(device, desk.season), device(pupils[0].path, client=pupils[0].client)
    answered = []
    for page, path in zip(pages, (f"{desk.path}projector/", pupils[0].path), strict=True):
        other = page.context.new_page()
        other.goto(path)
        choose_language(other, "Nederlands")
        expect(other.locator("html")).to_have_attribute("lang", "nl")
        other.close()
        page.on("response", lambda response: answered.append(response))
    guided.go(desk, "road-write")
    write(pupils[1], "road-write", claim="Roads trap turtles")
    expect(pages[0].locator("[data-response]")).to_be_visible()
    button(pages[1], "Could it be chance?").click()
    expect(pages[1].locator(".chart img:visible").first).to_be_visible()
    for page, name in zip(pages, ("desk", "student"), strict=True):
        page.wait_for_load_state("networkidle")
        photograph(page, f"old-tab-{name}")
    button(pages[0], "Back").click()
    expect(pages[0].locator("#to-road-write")).not_to_have_attribute("aria-current", "step")
    languages = {(one.request.resource_type, one.headers.get("content-language")) for one in answered}
    assert {one for one in languages if one[1]} == {("fetch", "en"), ("xhr", "en"), ("image", "en")}
    pages[0].reload()
    expect(pages[0].locator("html")).to_have_attribute("lang", "nl")
