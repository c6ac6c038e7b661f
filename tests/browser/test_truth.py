"""What only a browser shows: that the wall has room for the worst call, and whose clock a date follows."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from classrooms.live import seating
from classrooms.screens.fragments import fragment
from classrooms.screens.home_range import toll
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, dashboard, join
from tests.lessons import EVERYTHING, Desk, new_season

OVERFLOW = "box => box.scrollHeight - box.clientHeight"


def worst_call():
    """Eight predators, a crowd, and half of all events at once."""
    rules = {**EVERYTHING, "calls": 4, "lives": 2, "foxes": 4, "badgers": 4, "parasite_faces": 4}
    season = new_season({**rules, "parasite_limit": 2}, play_seed="deck-1")
    seating.add_computers(season.pk, 120)
    desk = Desk(season)
    desk.press("start")
    for _call in range(3):
        desk.next_call()
    return season


@pytest.mark.parametrize("size", [(1024, 768), (1366, 657)])
def test_the_wall_has_room_for_a_call_that_costs_many_turtles(device, size):
    season = worst_call()
    wall = dashboard(device, season, "projector/", size=size)
    # No deck brings every kind of news in one call, so the wall is handed them all.
    kinds = [*toll.OUT.items(), *toll.ATTACKED.items()]
    told = [toll.Line(key, *words, ["Wandering Mulberry"], 12) for key, words in kinds]
    html = fragment("home_range/attacks.html", lines=told)
    wall.locator("[data-part=attacks]").evaluate("(part, html) => (part.innerHTML = html)", html)
    lines = wall.locator("[data-toll]")
    expect(lines).to_have_count(9)
    audit(wall, f"toll-{size[0]}")
    for shown in (*lines.all(), wall.locator(".map-key"), wall.locator(".board"), button(wall, "Next call")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    assert wall.locator("html").evaluate(OVERFLOW) == 0


def test_a_closing_date_is_one_moment_for_a_teacher_abroad_and_for_a_student(device):
    closes_at = datetime(2999, 1, 15, 23, tzinfo=UTC)
    season = new_season(pace="own", closes_at=closes_at)
    desk = dashboard(device, season, timezone_id="Europe/Amsterdam")
    expect(desk.locator(".closes")).to_contain_text("January 16 at 12:00 AM")
    desk.get_by_text("Closing date and tries").click()
    desk.get_by_label("Allow more tries").check()
    button(desk, "Save").first.click()
    expect(desk.locator("#toast")).to_have_text("Saved.")
    season.refresh_from_db()
    assert (season.closes_at, season.more_tries) == (closes_at, True)
    desk.reload()
    expect(desk.locator("[data-closing] [name=closes_at]")).to_have_value("2999-01-16T00:00")

    student = join(device(timezone_id="America/Chicago", **PHONE), season.code, "Ada")
    expect(student.locator(".closes")).to_contain_text("January 15 at 5:00 PM")
