from playwright.sync_api import expect

from classrooms.models import Season
from tests.browser.pages import button, choose, expect_phase, expect_round, join
from tests.classroom import assert_replays, new_teacher


def test_a_game_that_only_registers_itself_plays_live_and_reaches_the_gradebook(device):
    teacher = new_teacher()
    room = teacher.classrooms.create(name="Year 8")
    desk = device(f"/teach/classes/{room.pk}/", teacher=teacher)
    desk.get_by_role("link", name="Heads or Tails").click()
    button(desk, "Create season").click()
    expect_phase(desk, "lobby")
    season = Season.objects.get()
    ada = join(device(), season.code, "Ada")
    button(desk, "Start").click()
    for round, flip in enumerate(season.first_world.plan["flips"], 1):
        expect_round(ada, round)
        choose(ada, flip)
    expect(desk.locator(".people")).to_contain_text("Score: 2")
    ada.get_by_role("link", name="Questions").click()
    ada.get_by_label("Could you have known?").fill("No")
    expect(ada.locator("main")).to_contain_text("Saved.")

    desk.get_by_role("link", name="Open the review").click()
    expect(desk.locator("main")).to_contain_text("Could you have known?")
    desk.goto(f"/teach/classes/{room.pk}/gradebook/")
    expect(desk.locator(".gradebook td")).to_contain_text("Finished Answered 1 of 1")
    assert_replays(season)
