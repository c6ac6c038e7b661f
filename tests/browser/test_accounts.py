"""Accounts and a substitute's link, by the pages' own controls."""

from datetime import timedelta
from urllib.parse import urlsplit

from playwright.sync_api import expect

from classrooms.models import Link
from tests.browser.audit import WCAG, audit
from tests.browser.pages import PHONE, button, dashboard, expect_phase
from tests.classroom import Pupil, new_season


def heading(page, name):
    return page.get_by_role("heading", name=name)


def look_at(page, name):
    audit(page, name, full_page=True, tags=[*WCAG, "best-practice"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def choose_password(page, then, password="otter canal ladder"):
    for field in page.locator("[type=password]").all():
        field.fill(password)
    button(page, then).click()
    expect(heading(page, "Pick your first lesson")).to_be_visible()


def copied_link(page):
    expect(page.locator("#secret-link")).to_be_focused()
    return urlsplit(page.locator("#secret-link").input_value()).path


def test_the_first_teacher_invites_a_colleague_and_resets_their_password(device):
    head = device(f"/setup/{Link.issue(Link.Purpose.FIRST_ACCOUNT, timedelta(1))}/")
    head.get_by_label("Username").fill("head")
    choose_password(head, "Create account")
    head.get_by_role("link", name="My account").click()
    look_at(head, "account")
    head.get_by_role("link", name="Teachers on this site").click()
    head.get_by_label("Who is it for?").fill("Biology, room 12")
    button(head, "Make an invitation link").click()
    invitation = copied_link(head)
    audit(head, "invitation")
    head.get_by_role("link", name="Done").click()
    look_at(head, "teachers")

    colleague = device(invitation, **PHONE)
    colleague.get_by_label("Username").fill("biology.room.twelve@a-school-with-a-long-name.example.org")
    audit(colleague, "new-account")
    choose_password(colleague, "Create account")
    button(colleague, "Sign out").click()
    colleague.goto("/sign-in/")
    colleague.get_by_text("Forgot your password?").click()
    look_at(colleague, "sign-in")

    head.set_viewport_size({"width": 360, "height": 640})
    head.reload()
    look_at(head, "teachers-phone")
    head.get_by_role("link", name="biology.room").click()
    audit(head, "teacher-phone", full_page=True)
    button(head, "Make a reset link").click()
    colleague.goto(copied_link(head))
    audit(colleague, "reset")
    choose_password(colleague, "Save and sign in", "heron bridge pencil")

    head.get_by_role("link", name="Done").click()
    head.get_by_role("link", name="biology.room").click()
    head.get_by_text("Left the school").click()
    button(head, "Lock them out").click()
    head.get_by_role("link", name="Delete their account").click()
    head.get_by_label("Your password").fill("otter canal ladder")
    audit(head, "delete-teacher", full_page=True)
    button(head, "Delete for good").click()
    expect(head.get_by_text("The account has been deleted.")).to_be_visible()


def test_a_substitute_starts_the_season_and_is_shut_out_when_the_link_is_withdrawn(device):
    season = new_season()
    Pupil(season, "Ada")
    teacher = dashboard(device, season)
    teacher.get_by_text("Link for a substitute").click()
    button(teacher, "Make a link").click()
    substitute = device(copied_link(teacher))
    audit(teacher, "substitute-link")
    expect(heading(substitute, "You are the substitute")).to_be_attached()
    audit(substitute, "substitute", full_page=True)
    for own in ("Settings", "Year 8", "Print this season"):
        assert [page.get_by_role("link", name=own).count() for page in (teacher, substitute)] == [1, 0]
    button(substitute, "Start").click()
    expect_phase(teacher, "place")

    button(teacher, "Withdraw the link").click()
    expect(teacher.get_by_text("The link no longer works.")).to_be_focused()
    expect(substitute.get_by_text("expired, or was withdrawn")).to_be_visible()
    look_at(substitute, "withdrawn")
