"""A teacher with five classes sets a week, and finds it on one screen."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from classrooms.models import Assignment, Season
from tests.browser.audit import audit
from tests.browser.pages import button
from tests.coursework.classes import Timetable
from tests.lessons.classes import UNIT

CLICKS_FOR_A_DATE = 3
"""The browser's own calendar is out of a test's reach: open it, turn to the next month, and pick the day."""


def test_a_week_for_five_classes_takes_under_forty_clicks_and_fits_one_screen(device):
    week, clicks, last_week = Timetable(5), [], timezone.now() - timedelta(10)
    week.written(*([f"Ada of class {letter}"] for letter in "ABCDE"))
    Season.objects.update(created_at=last_week, started_at=last_week, ended_at=last_week)
    page = device(teacher=week.teacher, timezone_id="UTC")
    page.expose_function("clicked", lambda: clicks.append(1))
    page.add_init_script("addEventListener('pointerdown', () => clicked(), true)")
    page.goto("/teach/")
    lessons = [*UNIT.values()][:4]
    for days, lesson in enumerate(lessons):
        page.get_by_role("link", name="Guided lesson").click()
        page.get_by_role("link", name=str(lesson.title)).click()
        page.wait_for_load_state()
        button(page, "Tick them all").click()
        page.get_by_label("Day (optional)").fill(str(timezone.localdate() + timedelta(days)))
        if not days:
            audit(page, "week-lesson-form")
        button(page, "Create the lesson").click()
        expect(page.get_by_text("It is set for 5 classes.")).to_be_visible()
    assert len(clicks) + len(lessons) * CLICKS_FOR_A_DATE == 28
    assert (Assignment.objects.count(), Season.objects.exclude(day=None).count()) == (5, 20)

    page.reload()
    expect(page.locator("#today .codes a")).to_have_count(5)
    expect(page.locator("#coming .codes a")).to_have_count(15)
    expect(page.locator("#to-mark")).to_contain_text("5 answers to mark")
    audit(page, "week")
    expect(page.locator(".week")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 360, "height": 640})
    audit(page, "week-on-a-phone", full_page=True)
