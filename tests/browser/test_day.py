"""A day with a cart of laptops: one lesson, two classes of pairs and an absentee, and one Canvas file.

The teacher and one pair have a browser. The others go through the same views without one.
"""

import csv
import io
from itertools import pairwise
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from classrooms.coursework.evidence import evidence_of
from classrooms.lessons.document import Lesson, built_in
from classrooms.models import Season
from classrooms.models.coursework import Mark
from tests.browser.audit import audit
from tests.browser.pages import button, expect_scripts, type_in
from tests.classroom import Desk, Pupil
from tests.coursework.classes import WRITE, Timetable, now
from tests.coursework.work import write
from tests.home_range.legs import choose
from tests.lessons.classes import UNIT, adapted, go, play

pytestmark = pytest.mark.long
FIRST = {"Sam Lopez": "4", "Jo Patel": "2", "Ada King": "3", "Ben Okri": "0"}
SECOND = {"Cem Yıldız": "1", "Sam Lopez": "2.5", "Dee Park": "3.5", "Eve Arnold": "1.5", "Zoe Hale": "0.5"}
ABSENTEE, NEVER_CAME = "Zoe Hale", "Max Roach"
ASKED = "Should our town build the bypass?"


def canvas_file():
    lines = ["Student,ID,SIS User ID,Section,Cells quiz (7001),Current Score"]
    lines += ["    Points Possible,,,,10.00,(read only)"]
    for period, names in enumerate((FIRST, [*SECOND, NEVER_CAME]), 1):
        for name in names:
            given, family = name.split()
            lines.append(f'"{family}, {given}",{len(lines)},S-{len(lines)},Period {period},7.00,70.00')
    return "\r\n".join([*lines, ""]).encode()


def claim_of(name, season):
    return f"{name} of {season.classroom} says no."


def pair(season, name, partner):
    laptop = Pupil(season, name)
    laptop.add_partner(partner)
    assert laptop.player.team.count() == 2
    return laptop


def write_in_turn(laptop, *names):
    for name in names:
        laptop.pass_to(name)
        assert write(laptop, WRITE, claim=claim_of(name, laptop.season)).status_code == 200


def catch_up(season):
    late = Pupil(season)
    assert late.join(ABSENTEE, catches_up="on").url == late.path
    for step, after in pairwise(Lesson.of(season).taught):
        if step.id == WRITE:
            break
        while step.is_play and (choose(late) or ('id="go-on"' in late.text and late.press("go-on"))):
            pass
        assert late.press("step", seen=step.id, to=after.id).status_code == 204
    assert write(late, WRITE, claim=claim_of(ABSENTEE, season)).status_code == 200
    return late


def set_for_today(page):
    page.get_by_role("link", name="Guided lesson").click()
    page.get_by_role("link", name=str(UNIT["road"].title)).click()
    expect_scripts(page)
    button(page, "Tick them all").click()
    page.get_by_label("Day (optional)").fill(str(timezone.localdate()))
    button(page, "Create the lesson").click()
    page.locator("#today").get_by_role("link", name=str(UNIT["road"].title)).click()
    audit(page, "day-assignment")
    page.get_by_role("link", name="Change the steps").click()
    expect_scripts(page)
    page.locator(f"#show-{WRITE}").click()
    expect(page.locator("#panel-title")).to_contain_text("Write")
    page.get_by_label("Question", exact=True).fill(ASKED)
    button(page, "Keep them").click()
    button(page, "Update the class").click()
    button(page, "Update now").click()
    page.wait_for_url(lambda url: "/lesson/" not in url)
    page.goto("/teach/")
    return [
        Season.objects.get(code=one.replace("-", "")) for one in page.locator("#today b").all_inner_texts()
    ]


def test_each_child_gets_their_own_mark_in_one_canvas_file(device, tmp_path, monkeypatch):
    week, road = Timetable(2), adapted(UNIT["road"], skipped=["road-wonder"])
    short = {"settings": {**road.settings, "calls": 4}, "place_seconds": 0, "call_seconds": 0}
    monkeypatch.setitem(built_in(), "road", road.model_copy(update=short))
    week.office(0).enrol(*FIRST)
    week.office(1).enrol(*SECOND, NEVER_CAME)
    teacher = device("/teach/", teacher=week.teacher, timezone_id="UTC")
    first, second = set_for_today(teacher)

    laptop = device()
    type_in(laptop, first.code, "Sam Lopez and Jo Patel")
    laptop.get_by_role("button", name="We are partners").click()
    laptop.get_by_text("The key of Jo Patel").click()
    key = laptop.locator("details[open] [data-student-key]").last.inner_text()
    laptop.get_by_role("link", name="Go to our turtle").click()
    same_laptop = Client()
    same_laptop.cookies.load({one["name"]: one["value"] for one in laptop.context.cookies()})
    others = pair(first, "Ada King", "Ben Okri")
    play(Desk(first), [Pupil(first, client=same_laptop), others])
    go(Desk(first), WRITE)
    laptop.get_by_label("Claim").fill(claim_of("Sam Lopez", first))
    button(laptop, "Pass to Jo Patel").click()
    expect(laptop.locator("[data-writer]")).to_contain_text("Jo Patel")
    expect_scripts(laptop)
    laptop.get_by_label("Claim").fill(claim_of("Jo Patel", first))
    expect(laptop.locator("form[data-keeps]")).to_have_attribute("data-state", "saved")
    write_in_turn(others, "Ada King", "Ben Okri")

    partners = [("Cem Yıldız", "Sam Lopez"), ("Dee Park", "Eve Arnold")]
    laptops = [pair(second, *names) for names in partners]
    play(Desk(second), laptops)
    go(Desk(second), WRITE)
    for one, names in zip(laptops, partners, strict=True):
        write_in_turn(one, *names)
    assert [len(evidence_of(now(one)).turtles) for one in (first, second)] == [4, 4], (
        "two turtles, two halves"
    )
    link = Client().get(f"/class/{second.classroom.link_key}/", follow=True)
    assert second.code in link.text
    late = catch_up(second)

    teacher.reload()
    expect(teacher.locator("#to-mark")).to_contain_text("9 answers to mark")
    audit(teacher, "day-my-classes")
    teacher.locator("#to-mark a").click()
    expect(teacher.locator("h2").first).to_have_text(ASKED)
    for season, marks in ((first, FIRST), (second, SECOND)):
        for name in sorted(marks):
            expect(teacher.locator(".paper.current")).to_contain_text(claim_of(name, season))
            teacher.keyboard.type(marks[name])
    button(teacher, "Return the marks").click()
    expect(teacher.locator("#handed-back")).to_contain_text("9 marks are with their students")
    # At the foot, where the bar that follows the page covers no paper.
    teacher.evaluate("scrollTo(0, document.body.scrollHeight)")
    audit(teacher, "day-marking")
    assert Mark.objects.get(player=late.player).returned["points"] == 0.5
    laptop.locator("#own-marks").click()
    expect_scripts(laptop)
    laptop.fill("[name=key]", key)
    button(laptop, "See my marks").click()
    expect(laptop.locator("[data-points]")).to_have_attribute("data-points", "2")

    teacher.get_by_role("link", name="Into my school's gradebook").click()
    expect_scripts(teacher)
    (upload := tmp_path / "grades.csv").write_bytes(canvas_file())
    teacher.get_by_label("Your gradebook file").set_input_files(upload)
    expect(teacher.locator("#classes :checked")).to_have_count(2)
    for ticked, questions in ((False, 1), (True, 2)):
        teacher.locator("#classes").get_by_label("Period 2").set_checked(ticked)
        expect(teacher.get_by_label("Sam Lopez Period")).to_have_count(questions)
    for period in ("Period 1", "Period 2"):
        namesake = teacher.get_by_label(f"Sam Lopez {period}")
        namesake.select_option(namesake.locator("option", has_text=period).first.get_attribute("value"))
    expect(teacher.locator("#matches option[selected]")).to_have_count(2)
    audit(teacher, "day-school-file", full_page=True)
    with teacher.expect_download() as download:
        button(teacher, "Download with the marks").click()
    _headings, possible, *rows = csv.reader(io.StringIO(Path(download.value.path()).read_text("utf-8")))
    assert possible[5] == "4"
    assert [row[5] for row in rows] == [*FIRST.values(), *SECOND.values(), ""]
    assert [[*row[:5], *row[6:]] for row in rows] == [*csv.reader(io.StringIO(canvas_file().decode()))][2:]
