"""Two students on one laptop, from the join page to each one's own mark."""

import pytest
from playwright.sync_api import expect

from classrooms.models import Player
from tests.browser.audit import audit
from tests.browser.pages import (
    PHONE,
    button,
    choose,
    expect_phase,
    expect_round,
    expect_scripts,
    read_cards,
    type_in,
)
from tests.lessons import classes as guided
from tests.roster.school import Office, exported_marks

pytestmark = pytest.mark.long
SAM, JO, KEY = "Sam Lopez", "Jo Patel", "predators-write"


def look(page, name):
    audit(page, f"partners-{name}")


def test_a_pair_steers_in_turn_and_each_writes_and_reads_their_own(device):
    desk, _nobody = guided.in_lesson("predators", [], calls=4)
    season, laptop = desk.season, device()
    season.prompts.exclude(key=KEY).update(counts=False)
    type_in(laptop, season.code, f"{SAM} and {JO}")
    look(laptop, "asked")
    laptop.get_by_role("button", name="We are partners").click()
    keys = {}
    for name in (SAM, JO):
        laptop.get_by_text(f"The key of {name}").click()
        keys[name] = laptop.locator("details[open] [data-student-key]").last.inner_text()
    look(laptop, "keys")
    laptop.get_by_role("link", name="Go to our turtle").click()
    expect(laptop.locator("#partners")).to_contain_text(f"{SAM} & {JO}")
    look(laptop, "lobby")

    guided.go(desk, "predators-play")
    desk.press("start")
    expect_phase(laptop, "place")
    choose(laptop)
    for round, steers in enumerate((SAM, SAM, SAM, JO), 1):
        expect_round(laptop, round)
        read_cards(laptop)
        expect(laptop.locator("[data-steers]")).to_have_text(f"{steers} steers")
        if steers == JO:
            look(laptop, "steering")
        desk.next_call()

    guided.go(desk, KEY)
    claim = laptop.locator("[name=claim]")
    claim.fill("Bold turtles were caught.")
    look(laptop, "writing")
    button(laptop, f"Pass to {JO}").click()
    expect(laptop.locator("[data-writer]")).to_contain_text(JO)
    expect_scripts(laptop)
    expect(claim).to_have_value("")

    phone = device(f"/key/?code={season.code}", **PHONE)
    claim.fill("Shy turtles")
    expect(laptop.locator("[data-keeps]")).to_have_attribute("data-state", "saved")
    phone.fill("[name=key]", keys[JO])
    button(phone, "Join").click()
    expect(phone.locator("[name=claim]")).to_have_value("Shy turtles")
    expect(claim).to_have_value("Bold turtles were caught.")
    for page in (laptop, phone):
        expect(page.locator("[data-pass]")).to_have_count(0)

    for name, points in ((SAM, 4), (JO, 2)):
        given = {"revision": 0, "read": 1, "points": points, "comment": f"Only for {name}"}
        desk.press(f"marks/{KEY}/{Player.objects.get(name=name).pk}", **given)
    desk.press("marks/return", on="on")
    assert exported_marks(Office(classroom=season.classroom), season) == {SAM: 4, JO: 2}
    laptop.locator("#own-marks").click()
    expect_scripts(laptop)
    look(laptop, "marks-locked")
    laptop.fill("[name=key]", keys[JO])
    button(laptop, "See my marks").click()
    expect(laptop.locator("#toast")).to_contain_text("not the key of anyone on this device")
    laptop.fill("[name=key]", keys[SAM])
    button(laptop, "See my marks").click()
    expect(laptop.locator("[data-points]")).to_have_attribute("data-points", "4")
    look(laptop, "marks")
    laptop.get_by_role("link", name="Back to the game").click()
    laptop.go_back()
    expect(button(laptop, "See my marks")).to_be_visible()
    phone.locator("#own-marks").click()
    expect(phone.locator("[data-points]")).to_have_attribute("data-points", "2")
