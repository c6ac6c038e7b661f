"""Words that explain themselves, reading aloud, the board, and one class in three languages."""

import re

import pytest
from playwright.sync_api import expect

from classrooms.live import seating
from tests.browser.audit import SIZES, audit
from tests.browser.pages import PHONE, button, choose, dashboard, expect_phase, expect_round, join
from tests.browser.test_guided_lesson import expect_charts, expect_fit, expect_saved, expect_step
from tests.classroom import Desk, Pupil, new_season
from tests.coursework.work import marking
from tests.home_range import legs as classes
from tests.lessons import classes as guided

# No voice is installed where the tests run, so this stands in for the browser's list and keeps what is said.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [
  { name: "remote", lang: "en-GB", localService: false },
  { name: "remote", lang: "es-ES", localService: false },
  { name: "local", lang: "en-US", localService: true },
];
speechSynthesis.cancel = () => said.splice(0);
speechSynthesis.speak = ({ voice, text }) => said.push(`${voice.name}: ${text}`);
"""
ZOOMED = {"size": (683, 328), "device_scale_factor": 2}
MISPLACED_SIGNS = """() => [...document.querySelectorAll(".board [href^='#after-']")].filter((sign) => {
  const box = sign.getBBox(), tiles = [...document.querySelectorAll("[data-part=land] use[x]")];
  const fits = (from, length, edge) => from >= edge && from + length <= edge + 100;
  const onTile = (other) => tiles.some(({ x, y }) => [box, other].every((one) =>
    fits(one.x, one.width, x.baseVal.value) && fits(one.y, one.height, y.baseVal.value)));
  const isUnder = (face) => face.compareDocumentPosition(sign) & Node.DOCUMENT_POSITION_FOLLOWING;
  const hidden = [...document.querySelectorAll("[data-predator]")].filter(isUnder);
  return !onTile(box) || hidden.some((face) => onTile(face.getBBox()));
}).map((sign) => sign.outerHTML)"""
LASTED = """window.lasted = [];
addEventListener("animationstart", ({ target }) => {
  for (const { effect } of target.getAnimations()) lasted.push(effect.getComputedTiming().endTime);
})"""
FILLED = """all => all
  .filter((one) => getComputedStyle(one).backgroundColor == "rgb(23, 50, 77)").map((one) => one.innerText)"""


def at_the_first_call(page, rules=None, start="e2"):
    desk = Desk(new_season({"calls": 8, "lives": 5, **(rules or {})}))
    join(page, desk.season.code, "Ada")
    ben = Pupil(desk.season, "Ben")
    desk.press("start")
    choose(page, f"settle:{start}")
    ben.move()
    expect_round(page, 1)
    return desk


def test_a_word_opens_its_picture_and_sentence_by_tap_and_by_key_and_makes_no_move(device):
    page = device(**PHONE)
    desk = at_the_first_call(page)
    page.locator(".task [data-word=call]").tap()
    expect(page.locator("#word")).to_contain_text("A card that says which habitat")
    expect(page.locator("#word .picture .icon").first).to_be_visible()
    audit(page, "word")
    page.keyboard.press("Escape")
    expect(page.locator(".task [data-word=call]")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#word")).to_be_visible()
    expect(page.locator("[data-phase]")).to_have_attribute("data-progress", "choose")
    desk.next_call()
    expect(page.locator("#word")).to_be_hidden()
    expect(page.locator(".task [data-word=call]")).to_have_count(1)


def test_calls_and_cards_are_read_by_a_voice_on_the_device_or_not_at_all(device):
    page = device()
    page.add_init_script(VOICES)
    desk = at_the_first_call(page, {"events": ["spring_rain"], "calls": 4})

    def said():
        return " ".join(page.evaluate("said"))

    assert said() == ""
    button(page.locator(".bar"), "Read aloud").click()
    assert said().startswith("local: Call 1 of 4")
    page.get_by_role("switch", name="Speak each call").click()
    heard = []
    for round in (2, 3, 4):
        desk.next_call()
        expect_round(page, round)
        if page.locator("[data-event]").count():
            heard.append(said())
            button(page, "OK").click()
            page.evaluate("new Promise((later) => setTimeout(later))")
        assert said().startswith(f"local: Call {round} of 4")
    assert [text[:18] for text in heard] == ["local: Spring rain"]

    spanish = device(client=Pupil(desk.season, "Cruz").client, locale="es")
    spanish.add_init_script(VOICES)
    spanish.goto(f"/play/{desk.season.code}/")
    button(spanish.locator(".bar"), "Leer en voz alta").click()
    expect(spanish.locator("#toast")).to_contain_text("no tiene una voz propia")
    assert spanish.evaluate("said") == []


@pytest.mark.parametrize("road", [False, True])
def test_on_a_phone_the_tiles_fill_the_width_and_no_keys_are_named(device, road):
    page = device(**PHONE)
    at_the_first_call(page, {"road": road})
    tiles = page.locator("[data-part=land] use[x]")
    west, east = tiles.first.bounding_box(), tiles.last.bounding_box()
    assert (west["x"], east["x"] + east["width"]) == pytest.approx((0, 360), abs=2)
    assert page.locator("[data-own-turtle]").bounding_box()["width"] > west["width"] * 1.1
    assert "arrow" not in page.locator("body").inner_text()
    audit(page, f"phone-{road}")


def test_an_attack_shows_on_the_board_in_under_a_second_and_the_wandering_is_folded(device):
    desk = Desk(new_season({"badgers": 3, "foxes": 3, "lives": 5}))
    seating.add_computers(desk.season.pk, 9)
    page = join(device(reduced_motion="no-preference"), desk.season.code, "Ada")
    still = dashboard(device, desk.season, "projector/")
    page.evaluate(LASTED)
    desk.press("start")
    desk.next_call()
    seen = set()
    for round in range(2, 17):
        desk.next_call()
        attacks = desk.season.matches.get().entries.last().outcome["attacks"]
        for screen in (page, still):
            expect_round(screen, round)
            shown = {use.get_attribute("href") for use in screen.locator(".board [href^='#after-']").all()}
            assert shown == {f"#after-{attack['result']}" for attack in attacks}
            assert screen.locator(".pounce").count() == len({attack["predator"] for attack in attacks})
            assert screen.evaluate(MISPLACED_SIGNS) == []
        assert still.evaluate("document.getAnimations().length") == 0
        if shown - seen:
            page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
        if len(seen := seen | shown) == 3:
            break
    assert seen == {"#after-shell", "#after-fought_off", "#after-hurt"}
    assert 900 <= max(page.evaluate("lasted")) < 1000
    log = page.locator("[data-part=wander]")
    assert log.bounding_box()["height"] == 1
    page.get_by_text("Where the predators went").click()
    assert log.bounding_box()["height"] > 100


def test_at_the_end_the_result_has_the_whole_wall(device):
    desk = Desk(new_season({"calls": 8, "lives": 2, "foxes": 3, "badgers": 3}))
    pupils = [Pupil(desk.season, f"Student {number}") for number in range(12)]
    classes.play_leg(desk, pupils)
    wall = dashboard(device, desk.season, "projector/")
    expect(wall.locator("[data-chart=map] .lived").first).to_be_visible()
    expect(wall.locator(".track")).to_have_count(0)
    for width, height in SIZES[1:]:
        wall.set_viewport_size({"width": width, "height": height})
        assert wall.locator(".opening").bounding_box()["width"] > width * 0.95
        expect_fit(wall)
    audit(wall, "wall-over")


def test_at_the_end_a_students_main_button_is_what_the_teacher_asked_for(device):
    page = device(**PHONE)
    desk = at_the_first_call(page, {"calls": 4})
    desk.finish()

    def main_buttons():
        return page.locator("#live :is(button, .button):visible").evaluate_all(FILLED)

    expect(page.get_by_role("link", name="Answer your teacher's questions")).to_be_in_viewport(ratio=1)
    assert main_buttons() == ["Answer your teacher's questions"]
    desk.press("questions", reflections="")
    page.reload()
    expect(page.get_by_role("link", name="Luck or judgement?")).to_be_visible()
    assert main_buttons() == ["Luck or judgement?"]
    new_season(classroom=desk.season.classroom, parent=desk.season)
    expect(button(page, "Join the next season")).to_be_visible()
    assert main_buttons() == ["Join the next season"]


def test_an_english_a_dutch_and_a_spanish_student_do_one_lesson_together(device):
    desk, others = guided.in_lesson("predators", [f"Student {number}" for number in range(6)])
    wall = dashboard(device, desk.season, "projector/", size=(1024, 768), locale="es-MX")
    people, pages = [], []
    for name, options in (
        ("Ada", ZOOMED),
        ("Bram", {"locale": "nl"}),
        ("Cruz", {"locale": "es-MX", **PHONE}),
    ):
        pages.append(page := device(f"/join/{desk.season.code}/", **options))
        page.fill("[name=name]", name)
        page.keyboard.press("Enter")
        expect_phase(page, "lobby")
        people.append(pupil := Pupil(desk.season))
        pupil.client.cookies.load({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})

    def each_reads(step, selector, *texts):
        guided.go(desk, step)
        for page, text in zip(pages, texts, strict=True):
            expect(page.locator(selector).first).to_contain_text(re.compile(text))
        audit(pages[0], f"{step}-zoomed")
        audit(pages[2], f"{step}-es")
        expect_fit(wall)

    each_reads("predators-wonder", "#question", "bold turtles", "brutale schildpadden", "tortugas audaces")
    pages[2].locator("[data-word=personality]").tap()
    expect(pages[2].locator("#word")).to_contain_text("Cómo suele comportarse")
    each_reads("predators-predict", ".choice", "The shy ones", "De schuwe", "Las tímidas")
    for page, choice in zip(pages, ("The bold ones", "De brutale", "Las audaces"), strict=True):
        page.get_by_label(choice).check()
        expect_saved(page)
    guided.go(desk, "predators-play")
    desk.press("start")
    classes.play_round(desk, others + people)
    each_reads("predators-play", ".task .call", "Call 1 of", "Oproep 1 van", "Llamada 1 de")
    while classes.open_matches(desk.season):
        classes.play_round(desk, others + people)
    each_reads("predators-look", ".predicted ul", r"bold ones\s+3", r"De brutale\s+3", r"Las audaces\s+3")
    expect_charts(wall, *pages)
    expect(wall.locator("#question")).to_contain_text("¿Quiénes perdieron")
    audit(wall, "predators-look-wall-es")
    each_reads("predators-write", ".boxes label", "Claim", "Bewering", "Afirmación")
    expect_step(guided.number_of(desk, "predators-write"), wall, *pages)
    for page, claim in zip(
        pages, ("Bold is risky", "Brutaal is riskant", "Ser audaz es arriesgado"), strict=True
    ):
        page.locator("[name=claim]").focus()
        page.keyboard.type(claim)
        expect_saved(page)
    pages[1].locator(".what-is").first.press("Enter")
    expect(pages[1].locator("#word")).to_contain_text("Je antwoord op de vraag")
    papers = marking(desk)
    assert all(claim in papers for claim in ("Bold is risky", "Brutaal is riskant", "Ser audaz"))
    assert desk.client.get(f"{desk.path}review/answers/").text.count("(Claim)</h2>") == 1
