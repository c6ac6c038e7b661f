"""Guided lessons, from the class's page to marks in the school's own file."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from classrooms.models import Season
from classrooms.models.coursework import Mark
from tests.browser.audit import audit, photograph
from tests.browser.pages import (
    PHONE,
    SAFE,
    as_pupil,
    button,
    choose,
    dashboard,
    expect_phase,
    expect_round,
    join,
    screen,
)
from tests.classroom import Desk, Pupil, assert_replays, new_season, new_teacher
from tests.coursework.work import write
from tests.home_range import legs as classes
from tests.lessons import classes as guided
from tests.server import eventually

pytestmark = pytest.mark.long
CANVAS = """\
Student,ID,Section,Cells quiz (7001),{0}Current Score
    Points Possible,,,10.00,{1}(read only)
"Lovelace, Ada",101,Year 8,9.50,{2}95.00
"Okri, Ben",102,Year 8,8.00,{3}80.00
"Stone, Emma",103,Year 8,7.00,{4}70.00
"Stone, Emma",104,Year 8,6.00,{5}60.00
"""
WALL = (1024, 768)


def expect_step(number, *pages):
    for page in pages:
        expect(page.locator("[data-step]")).to_have_attribute("data-step", str(number))


def expect_charts(*pages):
    for page in pages:
        expect(page.locator(".guided :is(.chart, rect.dot):visible").first).to_be_visible()
        for image in page.locator(".guided img:not([loading])").all():
            assert image.evaluate("async image => (await image.decode(), image.naturalWidth)")


def expect_saved(page):
    expect(page.locator("[data-keeps]:not(.left-behind)")).to_have_attribute("data-state", "saved")


def expect_fit(wall):
    """Nobody scrolls a projector."""
    for selector in ("html", ".field-view"):
        assert wall.locator(selector).evaluate("e => e.scrollHeight <= e.clientHeight + 1"), selector
    expect(wall.locator(".code")).to_be_in_viewport(ratio=1)


def play_leg(desk, pages, others, clicked, look=lambda round: None):
    """The first calls and the last are clicked. In between, the pages follow moves made in their names."""
    button(desk, "Start").click()
    season = Season.objects.get()
    expect_phase(desk, "place")
    last, everyone = season.settings["calls"], [*others, *(as_pupil(page, season) for page in pages)]
    for round in range(last + 1):
        if clicked < round < last:
            classes.play_round(Desk(season), everyone)
            continue
        for page in pages:
            page.wait_for_selector(f"[data-round='{round}']" if round else "[data-phase=place]")
        look(round)
        before = [(match.pk, match.round) for match in classes.open_matches(season)]
        movers = [page for page in pages if page.locator(SAFE).count()]
        for pupil in [one for one in others if classes.turtle_of(one).end is None]:
            classes.choose(pupil)
        for page in movers:
            choose(page, None if round else "settle:e2")
        if before == [(match.pk, match.round) for match in classes.open_matches(season)]:
            button(desk, "Next call").click()
        eventually(lambda before=before: before != [(m.pk, m.round) for m in classes.open_matches(season)])


def test_the_road_lesson_from_its_puzzle_to_marks_in_a_canvas_file(device, server, tmp_path):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    desk = device("/teach/", teacher=teacher)
    desk.get_by_role("link", name="Guided lesson").click()
    audit(desk, "lessons")
    desk.get_by_role("link", name="What does a road do?").click()
    audit(desk, "lesson-form")
    button(desk, "Create the lesson").click()
    expect_step(1, desk)
    # Nothing here may depend on how fast this machine is.
    Desk(season := Season.objects.get()).press("timing", auto_close="on", place_seconds=0, call_seconds=0)
    wall = dashboard(device, season, "projector/", size=WALL)
    ada = join(device(), season.code, "Ada Lovelace")
    ben = join(device(**PHONE), season.code, "Ben Okri")
    emma = join(device(), season.code, "Emma Stone")
    pages, others = [ada, ben, emma], [Pupil(season, f"Student {number}") for number in range(3)]

    def look(name, changed="wall phone"):
        """Only those screens are audited whose layout is new at this step."""
        expect_fit(wall)
        assert not re.search("Lovelace|Okri|Stone", wall.content())
        for who, page in (("desk", desk), ("wall", wall), ("phone", ben)):
            (audit if who in changed else photograph)(page, f"road-{name}-{who}")

    def next_step(number):
        button(desk, "Next step").click()
        expect_step(number, wall, *pages)

    expect_step(1, wall, *pages)
    expect(wall.locator(".guided")).to_contain_text("one highway in Florida")
    expect(desk.locator(".notes")).to_contain_text("Turtles just wander about")
    assert "wander about" not in wall.content()
    look("1", "desk wall phone")

    next_step(2)
    for page, choice in zip(pages, ("More often", "Less often", "More often"), strict=True):
        page.get_by_label(choice).check()
    expect(wall.locator(".counter")).to_have_text("3 of 6 have predicted")
    look("2")

    next_step(3)
    play_leg(desk, pages, others, 3, lambda round: round == 3 and look("3", "desk wall phone"))
    expect_phase(desk, "lobby")
    play_leg(desk, pages, others, 1)
    expect_phase(desk, "over")
    look("3-over", "")

    next_step(4)
    expect_charts(wall, *pages)
    expect(wall.locator(".predicted li")).to_have_text(["Less often 1", "About as often 0", "More often 2"])
    expect(desk.locator(".notes")).to_contain_text("In your class: With the road, turtles were trapped on")
    look("4")

    server.kill()
    server.start()
    emma.reload()
    next_step(5)
    expect(wall.locator(".guided [data-chart=chance]")).to_be_visible()
    expect_charts(wall, *pages)
    look("5", "")
    button(desk, "Back").click()
    expect_step(4, wall, *pages)
    next_step(5)

    next_step(6)
    expect_charts(wall, *pages)
    for page, text in zip(
        pages, ("The ones next to the road.", "Homes that lost their Food.", "Boring"), strict=True
    ):
        page.get_by_label("Your answer").fill(text)
    expect(desk.locator(".counter")).to_have_text("3 of 6 have written")
    expect(desk.locator("[data-response]")).to_have_count(3)
    assert "Boring" not in wall.content()
    look("6")
    button(desk.locator("[data-response]", has_text="Boring"), "Hide").click()
    for count, name in enumerate(("Lovelace", "Okri"), 1):
        button(desk.locator("[data-response]", has_text=name), "Show").click()
        expect(wall.locator("[data-pick]")).to_have_count(count)
    look("6-picks", "desk wall")

    next_step(7)
    expect(wall.locator(".concept")).to_contain_text("Habitat fragmentation")
    look("concept")

    next_step(8)
    for number, page in enumerate(pages):
        page.get_by_label("Claim").fill(f"The road will harm the turtles ({number}).")
        page.get_by_label("Evidence", exact=True).fill(
            "With the road our turtles were trapped more often. " * 2
        )
        page.get_by_label("Reasoning").fill(
            "A turtle can't reach the habitat on the other side without risking the cars."
        )
        page.get_by_label("1. Measure").select_option("trapped")
        button(page, "Attach this chart to my answer").click()
        expect_saved(page)
    for page in (ada, desk, wall):
        page.reload()
    expect(ada.get_by_label("Claim")).to_have_value("The road will harm the turtles (0).")
    expect(ada.locator("[data-own-attached]")).to_have_text("Trapped, in 100 calls")
    expect(desk.locator("[data-response]")).to_have_count(3)
    expect_charts(ada)
    look("7")
    button(ben, "Every turtle").click()
    with ben.expect_download() as download:
        ben.get_by_role("link", name="Download these data").click()
    data = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert (len(data.splitlines()), "Okri" in data) == (13, False)
    for count, name in enumerate(("Lovelace", "Okri", "Stone"), 1):
        button(desk.locator("[data-response]", has_text=name), "Show").click()
        expect(wall.locator("[data-pick]")).to_have_count(count)
    look("7-picks", "desk wall")

    next_step(9)
    for page, choice in zip(pages, ("and also those", "only the ones", "and also those"), strict=True):
        page.get_by_label(choice).check()
        button(page, "Check my answer").click()
    expect(ada.locator("[data-verdict=right]")).to_be_focused()
    expect(ben.locator("[data-verdict=wrong]")).to_contain_text("The right answer: It harms those that cross")
    expect(desk.locator("[data-right]").get_by_text("2 of 3")).to_be_visible()
    look("check", "desk wall phone")

    desk.locator("#marking").click()
    expect(desk.locator(".paper.current")).to_contain_text("Ada Lovelace")
    for key in ("4", "b", "2", "Enter", *"Good!", "Enter", "3"):
        desk.keyboard.press(key)
    expect(desk.locator("[data-marked]")).to_have_text("3 of 6 marked")
    button(desk, "Return the marks").click()
    expect(desk.locator("#handed-back")).to_contain_text("3 marks are with their students")
    audit(desk, "marking")
    ben.get_by_role("link", name="See your marks").click()
    expect(ben.locator("main")).to_contain_text(re.compile("2 of 4 points.*Use a number", re.S))
    assert "Good!" not in ben.content()
    audit(ben, "own-marks")

    desk.get_by_role("link", name="Into my school's gradebook").click()
    (upload := tmp_path / "Grades-Year_8.csv").write_text(CANVAS.format(*[""] * 6))
    desk.get_by_label("Your gradebook file").set_input_files(upload)
    expect(desk.locator("#matches")).to_contain_text("2 students were found")
    audit(desk, "school-file", full_page=True)
    desk.get_by_label("Emma Stone").select_option(label="Emma Stone (row 6: 104)")
    expect(desk.locator("#matches")).to_contain_text("1 row of the file gets no mark")
    with desk.expect_download() as download:
        button(desk, "Download with the marks").click()
    filled = CANVAS.format("What does a road do?,", "4,", "4,", "2,", ",", "3,")
    assert (download.value.suggested_filename, Path(download.value.path()).read_text()) == (
        upload.name,
        filled,
    )
    desk.goto(f"/teach/classes/{season.classroom_id}/gradebook/")
    expect(desk.locator("[data-points]")).to_have_text(["4", "2", "3"])
    audit(desk, "gradebook")
    assert_replays(season)


@pytest.mark.parametrize(
    ("key", "level"), [("build", "younger"), ("predators", "younger"), ("generations", "older")]
)
def test_every_step_of_the_other_lessons_fits_its_screens(device, key, level):
    desk, pupils = guided.in_lesson(key, [f"Student {number}" for number in range(9)], level=level)
    asked = guided.UNIT[key].steps[1]
    for number, pupil in enumerate(pupils):
        write(pupil, asked.id, prediction=str(asked.choices[number % 5 // 2]))
    guided.play(desk, pupils)
    wall = dashboard(device, desk.season, "projector/", size=WALL)
    own = device(pupils[0].path, client=pupils[0].client, **PHONE)
    for number, step in enumerate(guided.UNIT[key].steps, 1):
        guided.go(desk, step.id)
        expect_step(number, wall, own)
        if chart := getattr(step, "chart", None):
            expect(
                wall.locator("chart-maker" if step.makes else f".guided [data-chart={chart}]")
            ).to_be_visible()
            expect_charts(wall, own)
        if step.asks:
            expect(own.locator(".boxes")).to_be_visible()
        expect_fit(wall)
        # But for their charts, the steps are laid out as the road lesson's are.
        photograph(wall, f"{key}-{number}-wall")
        (audit if chart else photograph)(own, f"{key}-{number}-own")


def test_words_typed_offline_are_saved_after_the_class_has_moved_on(device):
    desk, _ = guided.in_lesson(names=())
    guided.go(desk, "road-discuss")
    page = join(device(), desk.season.code, "Ada")
    page.route("**/answers/road-discuss/*", lambda route: route.abort())
    page.get_by_label("Your answer").fill("Typed in time")
    guided.go(desk, "road-write")
    expect(page.get_by_label("Claim")).to_be_visible()
    button(page, "Go on with the lesson").click()
    expect(page.locator(".left-behind")).to_contain_text("Not saved yet")
    page.unroute("**/answers/road-discuss/*")
    expect(page.locator(".left-behind")).to_have_count(0)
    guided.go(desk, "road-discuss")
    expect(page.get_by_label("Your answer")).to_have_value("Typed in time")


def test_an_absentee_moves_through_the_steps_alone(device):
    desk, pupils = guided.in_lesson("predators")
    guided.play(desk, pupils)
    late = Pupil(desk.season)
    late.join("Zoe", catches_up="on")
    page = device(late.path, client=late.client, **PHONE)
    for number in (2, 3):
        button(page, "Next step").click()
        expect_step(number, page)
    expect(button(page, "Next step")).to_have_count(0)
    audit(page, "alone-play")
    while classes.choose(late):
        pass
    button(page, "Next step").click()
    expect_charts(page)
    audit(page, "alone-look")


def test_thirty_answers_take_thirty_keys(device):
    desk, pupils = guided.in_lesson(names=[f"Student {number:02}" for number in range(30)])
    for pupil in pupils:
        write(pupil, "road-write", claim="It harms them.", evidence="23 against 14.")
    page = dashboard(device, desk.season, "marks/")
    expect(page.locator(".paper.current")).to_be_focused()
    for number in range(30):
        page.keyboard.press(str(number % 5))
        if number == 20:
            expect(page.locator(".paper.current")).to_be_in_viewport(ratio=1)
    expect(button(page, "Return the marks")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#handed-back")).to_contain_text("30 marks")
    assert list(Mark.objects.order_by("player").values_list("points", flat=True)) == [0, 1, 2, 3, 4] * 6


def test_a_waiting_student_is_asked_what_would_trap_them_and_the_board_shows_why(device):
    desk = Desk(new_season({"calls": 8, "lives": 5}))
    page, ben = join(device(**PHONE), desk.season.code, "Ada"), Pupil(desk.season, "Ben")
    desk.press("start")
    choose(page, "settle:a1")
    ben.move()
    expect_round(page, 1)
    expect(page.locator("#waiting")).to_be_hidden()
    to = choose(page).split(":")[1]
    land = classes.playing_of(ben)[0].state.land
    expect(page.locator("#waiting h2")).to_contain_text(f"trap you on {to}?")
    expect(page.locator("#waiting .row")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0
    photograph(page, "waiting-asked")
    verdicts = set()
    for name in ("Food", "Refuge", "Basking", "Mates"):
        near = [at for at in land.reach[to] if name[0] in land.squares[at]]
        button(page.locator("#waiting"), name).click()
        expect(page.locator("#waiting [role=status]")).to_contain_text(", ".join(near) or f"no {name} tile")
        expect(page.locator(".reach [href='#in-reach']")).to_have_count(len(near))
        verdicts.add(bool(near))
    assert verdicts == {True, False}
    audit(page, "waiting")
    ben.move()
    expect_round(page, 2)
    expect(page.locator("#waiting, .reach").locator("visible=true")).to_have_count(0)
    assert screen(page).get_attribute("data-at") == to
