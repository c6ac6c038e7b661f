"""The pages around a lesson, as a teacher who has never seen them meets them."""

from playwright.sync_api import expect

from classrooms.models import Season
from games.home_range.presets import PRESETS
from tests.browser.audit import audit
from tests.browser.pages import button, choose_language, dashboard, expect_phase, expect_round, join
from tests.classroom import Desk, Pupil, new_season, new_teacher


def test_a_lesson_plan_sets_its_season_up_in_one_click_and_the_season_prints(device):
    teacher = new_teacher()
    teacher.classrooms.create(name="Year 8")
    page = device("/guide/", teacher=teacher)
    page.locator("#predators").get_by_role("link", name="Set up this lesson").click()
    button(page, "Create the lesson").click()
    page.get_by_role("link", name="Print this season").click()
    expect(page.locator(".calling tbody")).to_have_count(PRESETS["predators"].calls)
    audit(page, "paper", full_page=True)
    assert Season.objects.get().settings == {**PRESETS["predators"].to_json(), "searching": True}


def test_the_dashboard_and_the_projector_in_each_phase_of_a_full_class(device):
    desk = Desk(new_season({"calls": 4, "road": True, "foxes": 1, "badgers": 1}))
    pupils = [Pupil(desk.season, f"Student {number}") for number in range(1, 31)]
    pages = {"desk": dashboard(device, desk.season), "wall": dashboard(device, desk.season, "projector/")}

    def look(phase):
        for name, page in pages.items():
            expect_phase(page, phase)
            audit(page, f"{name}-{phase}")

    look("lobby")
    desk.press("start")
    for number, pupil in enumerate(pupils[:20]):
        pupil.move(number * 3)
    look("place")
    desk.next_call()
    desk.next_call()
    look("play")
    desk.finish()
    expect(pages["desk"].locator("[data-part=results] tr", has_text="Student 30")).to_have_count(1)
    expect(pages["wall"].locator("[data-part=results]")).to_contain_text("20 turtles set out")
    expect(pages["wall"].locator(".code")).to_be_in_viewport(ratio=1)
    assert "Student 30" not in pages["wall"].content()
    look("over")


def test_one_class_mixes_english_and_dutch_and_pushes_follow_each_persons_choice(device):
    desk = Desk(new_season())
    ada, bram = join(device(), desk.season.code, "Ada"), device(f"/join/{desk.season.code}/", locale="nl-BE")
    bram.fill("[name=name]", "Bram")
    button(bram, "Meedoen").click()
    expect_phase(bram, "lobby")
    desk.press("start")
    desk.next_call()
    expect(ada.locator(".call")).to_contain_text("Call 1 of 16")
    expect(bram.locator(".call")).to_contain_text("Oproep 1 van 16")
    audit(bram, "dutch")

    choose_language(ada, "Nederlands")
    choose_language(bram, "English")
    expect(ada.locator("html")).to_have_attribute("lang", "nl")
    expect(bram.locator("html")).to_have_attribute("lang", "en-gb")
    desk.next_call()
    expect_round(ada, 2)
    expect(ada.locator(".call")).to_contain_text("Oproep 2 van 16")
    expect(bram.locator(".call")).to_contain_text("Call 2 of 16")
