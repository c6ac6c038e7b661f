"""What only a browser shows: that the wall has room for the worst call, and whose clock a date follows."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from classrooms.home_range.screens import toll
from classrooms.live import seating
from classrooms.room.screens.fragments import fragment
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, dashboard, expect_round, join
from tests.classroom import EVERYTHING, Desk, new_season
from tests.home_range.legs import next_call

OVERFLOW = "box => box.scrollHeight - box.clientHeight"


def busy_call(sequence):
    """Thirty turtles, eight predators, and half of all events at once."""
    rules = {**EVERYTHING, "calls": 4, "lives": 3, "foxes": 4, "badgers": 4, "parasite_faces": 4}
    season = new_season(
        {**rules, "parasite_limit": 2}, play_seed="deck-1", sequence=sequence, call_seconds=600
    )
    seating.add_computers(season.pk, 30)
    desk = Desk(season)
    desk.press("start")
    for _call in range(3):
        next_call(desk)
    return season


@pytest.mark.parametrize("sequence", [{}, {"change": {"lives": 2}}], ids=["one world", "two worlds"])
def test_the_wall_has_room_for_every_loss_and_every_events_effect(device, sequence):
    wall = dashboard(device, busy_call(sequence), "projector/")
    expect_round(wall, 3)
    # No deck brings every kind of loss in one call, so the wall is handed them all.
    told = [toll.Line(key, *words, ["Wandering Mulberry"], 2) for key, words in toll.LINES.items()]
    every_kind = fragment("home_range/attacks.html", lines=told)
    hidden = {}
    for kinds in ("real", "all"):
        if kinds == "all":
            wall.locator("[data-part=attacks]").evaluate(
                "(part, html) => (part.innerHTML = html)", every_kind
            )
        for width, height in ((1024, 768), (1366, 657)):
            wall.set_viewport_size({"width": width, "height": height})
            assert wall.locator(".news p:visible").count() == wall.locator(".news").count() > 2
            for box in ("html", ".telling", ".field-view"):
                hidden[kinds, width, box] = wall.locator(box).evaluate(OVERFLOW)
    assert not {where: pixels for where, pixels in hidden.items() if pixels > 1}
    expect(button(wall, "Next call")).to_be_in_viewport(ratio=0.99)
    audit(wall, "toll")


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
