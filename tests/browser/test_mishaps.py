"""What students and teachers really do to a lesson."""

from playwright.sync_api import expect

from classrooms.home_range.review.results import outcomes
from classrooms.models import Entry, Move, Player, Seat
from tests.browser.audit import audit
from tests.browser.pages import (
    SAFE,
    button,
    choose,
    dashboard,
    expect_phase,
    expect_round,
    join,
    read_cards,
    screen,
    type_in,
)
from tests.classroom import Desk, Pupil, class_in_play, new_season


def turtle_name(page):
    return page.locator(".identity h2").inner_text()


def test_reloads_double_taps_two_tabs_and_joining_twice_give_one_turtle_and_one_move(device):
    desk = Desk(new_season({"calls": 4, "lives": 5, "events": ["drought", "spring_rain", "outbreak"]}))
    ben, ada = Pupil(desk.season, "Ben"), device(f"/join/{desk.season.code}/")
    ada.fill("[name=name]", "Ada")
    send = "form => fetch(form.action, {method: 'POST', body: new FormData(form)})"
    ada.locator("main form").evaluate(f"form => void [1, 2].map(() => ({send})(form))")
    button(ada, "Join").dblclick()
    expect_phase(ada, "lobby")
    name = turtle_name(ada)
    ada.reload()
    desk.press("start")

    tab = ada.context.new_page()
    tab.goto(ada.url)
    ada.locator("[data-move='settle:b2']").dblclick()
    expect(tab.locator("[data-move='settle:b2']")).to_have_attribute("aria-pressed", "true")
    choose(tab, "settle:c2")
    ada.reload()
    expect(ada.locator("[data-move='settle:c2']")).to_have_attribute("aria-pressed", "true")
    expect(ada.locator(".counter")).to_have_text("1 of 2 have settled")
    assert (Seat.objects.count(), Move.objects.count()) == (2, 1)

    ben.move()
    for _ in range(2):
        desk.next_call()
    expect_round(ada, 3)
    ada.reload()
    assert sorted(read_cards(ada)) == ["drought", "outbreak", "spring_rain"]
    expect(tab.locator("dialog[data-event]")).to_have_count(0)
    desk.finish()
    ada.reload()
    expect_phase(ada, "over")
    assert (read_cards(ada), turtle_name(ada)) == ([], name)


def test_closing_the_tab_a_dead_battery_a_namesake_and_a_shared_device(device):
    desk = Desk(new_season())
    code, teacher = desk.season.code, dashboard(device, desk.season)
    first = join(device(), code, "Sam")
    name, context = turtle_name(first), first.context
    first.close()
    first = join(context.new_page(), f" {code[:3].lower()}-{code[3:]}", "sam")
    assert turtle_name(first) == name

    spare = device()
    type_in(spare, code, "Sam")
    expect(spare.get_by_role("heading")).to_have_text("Is this you?")
    audit(spare, "is-this-you")
    spare.get_by_role("button", name="Yes, that's me").click()
    expect(spare.get_by_role("heading")).to_have_text("Waiting for your teacher")
    expect(button(teacher, "Approve")).to_be_visible()
    audit(teacher, "claim")
    button(teacher, "Approve").click()
    assert turtle_name(spare) == name
    expect(button(first, "Join")).to_be_visible()

    type_in(first, code, "Sam")
    first.get_by_role("button", name="someone else with that name").click()
    assert turtle_name(first) != name
    expect(teacher.locator(".people")).to_contain_text("Sam (2)")

    expect(spare.locator(".owner")).to_contain_text("Sam")
    spare.get_by_role("link", name="Not you?").click()
    spare.fill("[name=name]", "Noor")
    button(spare, "Join").click()
    expect(spare.locator(".owner")).to_contain_text("Noor")
    assert Player.objects.count() == 3


def test_someone_walks_away_and_the_teacher_double_clicks_next_call(device):
    desk, ada, _ = class_in_play("Ada Ben")
    teacher, wall = dashboard(device, desk.season), dashboard(device, desk.season, "projector/")
    ada.move()
    expect(teacher.locator("[data-part=awaited]")).to_have_text("Waiting for: Ben")
    button(teacher, "Next call").dblclick(delay=150)
    expect_round(teacher, 2)

    # Two clicks that the browser doesn't take for a double click, the second on the button just drawn.
    expect_round(wall, 2)
    expect(button(wall, "Next call")).to_be_enabled()
    wall.evaluate("""() => new Promise(done => {
        const press = () => document.getElementById("lead").click();
        const watcher = new MutationObserver(() => done(watcher.disconnect(), press()));
        watcher.observe(document.querySelector(".controls"), {childList: true});
        press();
    })""")
    expect(button(wall, "Next call")).to_be_enabled()
    expect(teacher.locator(".people li", has_text="Ben")).to_contain_text("Away")
    assert Entry.objects.filter(kind="close").count() == 3
    ada.move()
    expect_round(teacher, 4)


def test_a_latecomer_plays_from_call_six_goes_out_and_plays_on_with_a_hatchling(device):
    desk, ada = class_in_play("Ada", {"road": True, "crossing_chance": 0}, start=14)
    for _ in range(5):
        ada.move()
    lee = join(device(), desk.season.code, "Lee")
    expect(lee.locator(".task")).to_contain_text("The class is at call 6")
    choose(lee, "settle:b2")
    expect(lee.locator(".identity")).to_contain_text("Late")
    lee.locator("[data-move^=cross]").last.click()
    button(lee, "Cross").click()
    expect(screen(lee)).to_have_attribute("data-progress", "saved")
    ada.move()
    expect(lee.locator(".story")).to_contain_text("A car hit your turtle")
    assert screen(lee).get_attribute("data-at") is None
    audit(lee, "out")
    button(lee, "Play on with a hatchling").click()
    choose(lee, "settle:c2")
    expect(screen(lee)).to_have_attribute("data-at", "c2")
    ada.move()
    expect_round(lee, 8)


def test_the_wrong_student_is_removed_and_a_rude_name_is_changed(device):
    desk = Desk(new_season())
    student = join(device(), desk.season.code, "<b>Rude</b> 🐢")
    teacher, wall = dashboard(device, desk.season), dashboard(device, desk.season, "projector/")
    name = turtle_name(student)
    button(teacher, "<b>Rude</b> 🐢").click()
    expect(teacher.locator("#person")).to_be_visible()
    audit(teacher, "person")
    button(teacher, "Remove").click()
    expect(student.locator(".notice")).to_contain_text("taken you out")
    button(teacher, "Undo").click()
    expect(student.locator(".notice")).to_have_count(0)
    button(teacher, "<b>Rude</b> 🐢").click()
    teacher.get_by_label("Name", exact=True).fill("=Robin")
    button(teacher, "Save").click()
    expect(student.locator(".owner")).to_contain_text("=Robin")
    assert turtle_name(student) == name
    expect(wall.locator(".arrivals")).to_have_text(name)


def test_the_bell_rings_and_the_same_browser_joins_the_next_season(device):
    desk = Desk(new_season({"lives": 5}))
    ada, teacher = join(device(), desk.season.code, "Ada"), dashboard(device, desk.season)
    desk.press("start")
    for round in (1, 2):
        choose(ada)
        expect_round(ada, round)
    button(teacher, "End early").click()
    button(teacher, "End the season").click()
    expect(ada.locator(".task")).to_contain_text("Season ended early")
    assert [(outcome.end, outcome.calls_survived) for outcome in outcomes(desk.season)] == [("stopped", 1)]
    join(ada, new_season(classroom=desk.season.classroom).code, "Ada")
    expect_phase(ada, "lobby")


def test_the_projector_always_shows_the_way_in_and_never_a_real_name(device):
    desk = Desk(new_season({"calls": 4, "foxes": 2, "badgers": 1, "events": ["wildfire"]}))
    pupils = [Pupil(desk.season, name) for name in ("Zebedee", "Quirine")]
    wall, frames = dashboard(device, desk.season, "projector/"), []
    wall.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    wall.reload()

    def check():
        for part in (".qr", ".code", ".address"):
            expect(wall.locator(part)).to_be_in_viewport(ratio=1)
        assert not any(name in wall.content() + "".join(frames) for name in ("Zebedee", "Quirine"))

    check()
    button(wall, "Start").click()
    expect_phase(wall, "place")
    for pupil in pupils:
        pupil.move(30)
    cards = []
    for round in range(1, 5):
        expect_round(wall, round)
        check()
        expect(wall.locator("[data-predator]")).to_have_count(3)
        cards += wall.locator(".news h2").all_inner_texts()
        for told in wall.locator("[data-toll]").all():
            expect(told).to_be_in_viewport()
        audit(wall, f"projector-{round}")
        if round < 4:
            button(wall, "Next call").click()
    assert cards == ["Wildfire"]
    assert frames


def test_the_teacher_plays_along_in_another_tab_and_is_not_counted(device):
    desk = Desk(new_season({"calls": 4}))
    ada, teacher = Pupil(desk.season, "Ada"), dashboard(device, desk.season)
    own = join(teacher.context.new_page(), desk.season.code, "Ms Teacher")
    button(teacher, "Start").click()
    choose(own)
    ada.move()
    expect_round(own, 1)
    expect(own.locator(SAFE).first).to_be_visible()
    expect(teacher.locator(".tally")).to_contain_text("1 of 1 still in play")
    desk.finish()
    assert {outcome.seat.role: outcome.scored for outcome in outcomes(desk.season)} == {
        "student": True,
        "teacher": False,
    }
