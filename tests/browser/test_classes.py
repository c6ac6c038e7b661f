"""Classes, rosters and privacy, as a teacher and her students meet them."""

import zipfile

from axe_playwright_python.sync_playwright import Axe
from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from classrooms.data.privacy import term
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button, expect_phase, join, type_in
from tests.classroom import Pupil
from tests.roster.school import PASSWORD, Office, colleague_of

LIST = "Biology 8B, autumn\n\nAbbott;Zoë\nNúñez;José\nO'Neil;Sean\nLund;Emma\nStone-Ray;Emma\nStudent;Test\n"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def look(page, name):
    """Accessible, and no wider than its screen."""
    audit(page, f"classes-{name}", full_page=True)
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_class_is_made_renamed_archived_and_deleted(device):
    office = Office()
    season = office.season(title="Roads")
    Pupil(kept := office.season(title="Predators"), "Ada")
    page = device(f"/teach/seasons/{season.code}/delete/", teacher=office.teacher)
    button(page, "Delete for good").click()
    link(page, "My classes").click()
    page.get_by_label("Class name").fill("9C")
    button(page, "Create class").click()
    page.get_by_label("Class name").fill("Biology 9C")
    button(page, "Rename").click()
    expect(page.locator("h1")).to_have_text("Biology 9C")
    button(page, "Archive").click()
    expect(button(page, "Bring it back")).to_be_visible()
    audit(page, "classes-archived", full_page=True)
    link(page, "My classes").click()
    page.get_by_text("1 archived class").click()
    audit(page, "classes-list", full_page=True)
    link(page, "Biology 9C").click()
    link(page, "Delete the class").click()
    button(page, "Delete for good").click()
    expect(page.get_by_text("The class has been deleted.")).to_be_visible()
    assert office.teacher.classrooms.get().seasons.get() == kept
    expect(link(page, f"Year 8 {kept.spaced_code}")).to_have_attribute("href", f"/teach/seasons/{kept.code}/")
    link(page, "Privacy").click()


def test_a_roster_is_imported_and_students_are_matched_to_it(device):
    office = Office()
    season = office.season()
    Pupil(season, "zoe")
    Pupil(season, "Pepe")
    page = device(f"/teach/classes/{office.classroom.pk}/", teacher=office.teacher)
    link(page, "Import a roster").click()
    button(page, "Preview").click()
    expect(page.get_by_role("alert").first).to_have_text("Paste the names, or choose a file.")
    audit(page, "classes-import", full_page=True)
    chooser = page.get_by_label("Or choose a file")
    page.wait_for_load_state()
    chooser.set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": b"x" * (2**21 + 1)})
    assert "larger than 2 MB" in chooser.evaluate("field => field.validationMessage")
    chooser.set_input_files({"name": "8b.csv", "mimeType": "text/csv", "buffer": LIST.encode("cp1252")})
    button(page, "Preview").click()
    page.get_by_label("Column 1").select_option("family")
    expect(page.locator("#preview")).to_contain_text("Only one column can be")
    page.get_by_label("Column 2").select_option("given")
    expect(page.locator("#preview")).to_contain_text("Zoë Abbott joined as zoe")
    ticks = page.get_by_role("checkbox")
    ticks.last.press("Space")
    expect(button(page, "Add 4 names")).to_be_visible()
    expect(ticks.last).to_be_focused()
    look(page, "preview")
    ticks.last.press("Space")
    button(page, "Add 5 names").click()
    expect(page.get_by_text("5 students are on the roster.")).to_be_visible()
    look(page, "class")

    link(page, "Pepe").click()
    page.get_by_label("The same person as").select_option(label="José Núñez")
    look(page, "student")
    button(page, "Merge").click()
    expect(page.locator("h1")).to_contain_text("José Núñez")

    emma = device(**PHONE)
    type_in(emma, season.code, "Emma")
    expect(emma.locator("h1")).to_have_text("Add your last name")
    audit(emma, "classes-last-name")
    emma.get_by_label("Your name").fill("Emma Lund")
    button(emma, "Join").click()
    expect_phase(emma, "lobby")

    link(page, "Year 8").click()
    button(page, "Let them pick instead").click()
    expect(button(page, "Let them type instead")).to_be_visible()
    link(emma, "Not you?").click()
    expect(emma.locator("h1")).to_have_text("Pick your name")
    look(emma, "pick")
    button(emma, "Sean O'Neil").click()
    expect_phase(emma, "lobby")
    assert season.players.filter(student__on_roster=True).count() == 4


def test_open_pages_follow_a_deleted_student_a_removed_teacher_and_the_end_of_term(device):
    office = Office()
    season, colleague = office.season(), colleague_of(office, "colleague")
    student = join(device(), season.code, "Quentin")
    board = device(f"/teach/seasons/{season.code}/", teacher=colleague.teacher)
    expect(board.locator("body")).to_contain_text("Quentin")
    page = device(f"/teach/students/{office.student('Quentin').pk}/delete/", teacher=office.teacher)
    button(page, "Delete for good").click()
    expect(student.locator("h1")).to_have_text("Join your class")
    expect(board.locator("body")).not_to_contain_text("Quentin")
    button(page, "Remove colleague").click()
    expect(board.locator("body")).to_contain_text("belongs to someone else")

    join(student, season.code, "Ada")
    page.goto("/teach/data/end-of-term/")
    with page.expect_download() as download:
        button(page, "Export and delete").click()
    with zipfile.ZipFile(download.value.path()) as packed:
        assert b"Ada" in packed.read(f"year-8-{office.classroom.pk}/students.csv")
    expect(student.locator("h1")).to_have_text("Join your class")
    audit(page, "classes-my-data", full_page=True)
    button(page, "I have it: delete the site's copy").click()
    link(page, "Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    button(page, "Delete for good").click()
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()


def test_a_teachers_own_preset_fills_the_form_in(device):
    page = device("/teach/seasons/new/", teacher=Office().teacher)
    page.get_by_text("All other settings").click()
    page.fill("[name=calls]", "20")
    button(page, "Save these settings as a preset").click()
    page.get_by_label("Name of the preset").fill("Double period")
    page.keyboard.press("Enter")
    own = page.locator("#own-presets [data-preset]")
    expect(own).to_have_attribute("aria-pressed", "true")
    page.reload()
    page.locator(".presets [data-preset]").first.click()
    own.click()
    expect(page.locator("[name=calls]")).to_have_value("20")
    audit(page, "classes-presets")
    page.on("dialog", lambda question: question.accept())
    button(page, "Delete the preset “Double period”").click()
    expect(own).to_have_count(0)
    expect(page.locator("[data-preset]").first).to_be_focused()


def test_a_long_end_of_term_shows_a_progress_bar_and_then_downloads(device):
    office = Office()
    for _ in range(term.SEASONS_WHILE_WAITING + 1):
        Pupil(office.season(), "Ada")
    # As if a worker had it, so that the bar stays for as long as the audit takes.
    with transaction.atomic():
        term.begin(office.teacher, [office.classroom])
        office.teacher.term_exports.update(heard_at=timezone.now(), percent=40)
    page = device("/teach/data/", teacher=office.teacher)
    expect(page.get_by_role("progressbar", name="Making the export")).to_have_attribute("value", "40")
    audit(page, "classes-term-progress")
    with page.expect_download() as download:
        term.forget_workers()
    assert (
        sum(name.endswith("season.json") for name in zipfile.ZipFile(download.value.path()).namelist()) == 6
    )
    assert office.names == []
