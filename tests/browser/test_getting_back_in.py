"""A student who changes device, with their key or with the teacher's word."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, choose, dashboard, expect_round, join, screen, type_in
from tests.classroom import Desk, Pupil, go_offline, new_season


def test_homework_from_school_goes_on_at_home_with_the_key_on_the_screen(device):
    season = new_season(pace="own")
    school = join(device(), season.code, "Ann")
    choose(school)
    expect_round(school, 1)
    key = school.locator("[data-student-key]").inner_text()
    home = device(**PHONE)
    type_in(home, season.code, "Ann")
    audit(home, "getting-back-in-home")
    home.get_by_label("Your key").fill("CCCC CCCC")
    button(home, "Go on with my key").click()
    expect(home.get_by_text("That key is not one of this class")).to_be_visible()
    audit(home, "getting-back-in-home")
    home.get_by_label("Your key").fill(key.lower())
    home.keyboard.press("Enter")
    expect_round(home, 1)
    expect(school.get_by_text("where your key or sign-in was used")).to_be_visible()


def test_the_teacher_approves_all_and_answers_the_rest_from_my_classes(device):
    season = new_season()
    old = [Pupil(season, name) for name in ("Ada", "Ben", "Cem")]
    Desk(season).press("start")
    go_offline(*old)
    new = [device() for _ in old]
    for page, pupil in zip(new, old, strict=True):
        type_in(page, season.code, pupil.player.name)
        page.get_by_role("button", name="Yes, that's me").click()
        expect(page.get_by_role("heading", name="Waiting for your teacher")).to_be_visible()
    classes = device("/teach/", teacher=season.classroom.teachers.get())
    audit(classes, "getting-back-in-classes")
    button(classes, "Refuse").last.click()
    expect(button(classes, "Refuse")).to_have_count(2)
    teacher = dashboard(device, season)
    audit(teacher, "getting-back-in-teacher")
    button(teacher, "Approve all").click()
    for page in new[:2]:
        expect(screen(page)).to_be_visible()
    expect(new[2].get_by_text("did not move it")).to_be_visible()
