"""A class of namesakes swaps devices between a guided lesson and a homework, and the gradebook is right."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, photograph
from tests.browser.pages import (
    PHONE,
    as_pupil,
    button,
    choose,
    dashboard,
    expect_phase,
    join,
    screen,
    type_in,
)
from tests.classroom import Desk
from tests.coursework.work import mark
from tests.lessons import classes as guided
from tests.roster.school import Office, exported_marks

pytestmark = pytest.mark.long


def press(page, words):
    page.get_by_role("button", name=words).click()


def turtle_of(pupil):
    return pupil.player.seats.first().name


def write_and_mark(page, season, text, points):
    page.goto(f"/play/{season.code}/{'' if season.lesson else 'reflect/'}")
    page.locator("textarea").last.fill(text)
    expect(page.locator("[data-keeps]").last).to_have_attribute("data-state", "saved")
    pupil = as_pupil(page, season)
    for place, prompt in enumerate(season.prompts.filter(counts=True)):
        mark(Desk(season), prompt.key, pupil, points=0 if place else points)


def test_namesakes_on_shuffled_devices_each_get_their_own_marks(device):
    office = Office()
    office.enrol("Sam Lee", "Sam Lee", "Pia Novak", "Ted Marsh")
    desk, _nobody = guided.in_lesson(names=(), room=office.classroom)
    lesson, one, two, three = desk.season, device(), device(**PHONE), device()

    type_in(one, lesson.code, "Sam Lee")
    one.fill("[name=key]", office.student("Sam Lee").key)
    button(one, "Go on with my key").click()
    expect(screen(one)).to_be_visible()
    type_in(two, lesson.code, "sam lee")
    audit(two, "same-name")
    press(two, "someone else with that name")
    expect(screen(two)).to_be_visible()
    join(three, lesson.code, "Pia Novak")
    pupils = [as_pupil(page, lesson) for page in (one, two, three)]
    for page in (one, two, three):
        page.goto("about:blank")
    guided.play(desk, pupils)
    guided.go(desk, guided.of_kind("road", "write").id)
    for points, page in enumerate((one, two, three), 1):
        write_and_mark(page, lesson, f"Lesson answer {points}", points)
    assert exported_marks(office, lesson) == {"Sam Lee": 1, "Sam Lee (2)": 2, "Pia Novak": 3}
    two.goto(f"/play/{lesson.code}/marks/")
    old_tab = two.context.new_page()
    old_tab.goto(two.url)
    two.get_by_role("link", name="Sign off").click()
    audit(two, "sign-off")
    key = two.locator("[data-student-key]").text_content()
    button(two, "Sign off").click()
    expect(two.locator("main")).to_contain_text("You are signed off")
    old_tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(old_tab, "Join")).to_be_visible()

    # The second Sam brings his key to Pia's laptop, and the first has none and takes the phone.
    homework = office.season({"calls": 4}, pace="own")
    type_in(two, homework.code, "Sam Lee")
    press(two, "Go on as Sam Lee")
    expect_phase(two, "place")
    three.goto(f"/key/?code={homework.code}")
    three.fill("[name=key]", key)
    button(three, "Join").click()
    expect_phase(three, "place")
    assert as_pupil(three, lesson).client.get(f"/play/{lesson.code}/marks/").url.startswith("/join/")
    # Ted has the first Sam's laptop and types Pia's name. She comes later, on a new one.
    join(one, homework.code, "Pia Novak")
    four = device()
    type_in(four, homework.code, "Pia Novak")
    press(four, "someone else used my name")
    expect_phase(four, "place")
    for points, page in enumerate((two, three, one, four), 1):
        choose(page)
        as_pupil(page, homework).play_on()
        write_and_mark(page, homework, f"Homework answer {points}", points)
    assert exported_marks(office, homework) == {}

    teacher = dashboard(device, homework)
    expect(teacher.locator("[data-dispute]")).to_have_count(2)
    audit(teacher, "disputes")
    button(teacher, "Sam Lee").first.click()
    expect(teacher.locator("[data-dispute]")).to_have_count(1)
    teacher.goto(f"/teach/classes/{office.classroom.pk}/gradebook/")
    photograph(teacher, "gradebook-in-dispute")
    teds = as_pupil(one, homework)
    button(teacher, f"Pia Novak, and {turtle_of(teds)} is someone else").click()
    expect(teacher.locator("[data-dispute]")).to_have_count(0)
    Desk(homework).press(f"people/{teds.player.pk}/edit", name="Ted")

    wanted = {"Sam Lee": 1, "Sam Lee (2)": 2, "Ted Marsh": 3, "Pia Novak": 4}
    assert (exported_marks(office, homework), sorted(office.names)) == (wanted, sorted(wanted))
    assert exported_marks(office, lesson) == {"Sam Lee": 1, "Sam Lee (2)": 2, "Pia Novak": 3}
    teacher.reload()
    expect(teacher.locator("[data-points]")).to_have_text(["3", "4", "1", "1", "2", "2", "3"])
    photograph(teacher, "gradebook-settled")
