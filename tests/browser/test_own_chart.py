"""A student's own chart in the browser: its figures against the server's, and its way to the teacher."""

import re
from math import sqrt
from statistics import stdev

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from classrooms.common.numbers import decimal, rounded
from classrooms.common.spreadsheets import csv_bytes
from classrooms.coursework.evidence import evidence_of
from classrooms.home_range.lessons import chart_table
from tests.browser.audit import audit
from tests.browser.pages import PHONE, button
from tests.home_range.known import rows_of
from tests.lessons import classes as guided

pytestmark = pytest.mark.long
KIDS = [f"Kid {letter}" for letter in "ABCDEFGHIJ"]
WORKED_OUT = """async ([script, data, measure, by]) => {
  const { Chart } = await import(script);
  const chart = new Chart(data, { data: "a", measure, by, revealed: true, shuffles: 1000 });
  const cells = (row) => [...row.cells].map((cell) => cell.textContent);
  const rows = [...chart.groupsTable.querySelectorAll("tbody tr")].map(cells);
  return { rows, gap: chart.shuffles?.real, asLarge: chart.shuffles?.asLarge };
}"""
ROUNDED = """async ([script, values]) => {
  const { rounded } = await import(script);
  return values.map(([value, places]) => rounded(value, places));
}"""


def played(key, names=KIDS, **version):
    desk, pupils = guided.in_lesson(key, names, **version)
    guided.play(desk, pupils)
    guided.go(desk, guided.chart_step(key).id)
    return desk, pupils


def expect_saved(page):
    expect(page.locator("[data-keeps]:not(.left-behind)")).to_have_attribute("data-state", "saved")


def test_its_figures_are_the_servers(device):
    page = device("/")

    def worked_out(evidence, measure, by):
        return page.evaluate(
            WORKED_OUT, [static("home_range/own-chart/telling.js"), chart_table.table(evidence), measure, by]
        )

    halves = [
        (part / whole, places) for whole in (8, 40, 200) for part in range(-60, 60) for places in (0, 1, 2)
    ]
    halves += [(100 * (57 / 200), 0), (1.005, 2), (2.5, 0), (0.25, 1)]
    assert page.evaluate(ROUNDED, [static("home_range/own-chart/figures.js"), halves]) == [
        rounded(*one) for one in halves
    ]

    road = evidence_of(played("road", level="older")[0].season)
    found, finding = worked_out(road, "trapped", "world"), road.test.finding
    assert [row[2] for row in found["rows"]] == list(road.chart("gap").rows[0][1:])
    assert found["gap"] == pytest.approx(100 * abs(finding.gap))
    # Two sets of 1,000 deals differ by luck: 70 is over three standard errors.
    assert found["asLarge"] == pytest.approx(1000 * finding.p, abs=70)

    hunted = evidence_of(played("predators", level="older")[0].season)
    rows, file = (
        worked_out(hunted, "lives_lost_to_predators", "temperament")["rows"],
        rows_of(csv_bytes(hunted.file())),
    )
    assert [row[:3] for row in rows] == [
        [name, str(n), mean] for name, n, _lost, mean in hunted.chart("attacks").rows[1:]
    ]
    for name, _n, _mean, sd, two_se in worked_out(hunted, "eggs", "temperament")["rows"]:
        eggs = [int(row["eggs"]) for row in file if row["temperament"] == name.lower()]
        assert (sd, two_se) == (decimal(stdev(eggs)), decimal(2 * stdev(eggs) / sqrt(len(eggs))))
    shares = [row[2].split(" (")[0] for row in worked_out(hunted, "survived", "temperament")["rows"]]
    assert shares == [f"{row[2]} of {row[1]}" for row in hunted.chart("survived").rows]

    bred = evidence_of(played("generations", KIDS[:4])[0].season)
    means, table = (
        [row[2] for row in worked_out(bred, "boldness", "time")["rows"]],
        bred.chart("boldness").rows,
    )
    assert means[::2] + means[1::2] == [row[-1] for row in table]


def test_from_the_first_dots_to_the_teachers_marking(device):
    desk, (ada, *_others) = played("road", KIDS[:6], level="older")
    page = device(ada.path, client=ada.client, **PHONE)
    expect(page.locator("rect.dot")).to_have_count(12)
    expect(page.locator("circle.mine")).to_have_count(2)
    page.get_by_label("1. Measure").select_option("trapped")
    page.get_by_label("2. Group by").select_option("world")
    expect(button(page, "Show the means")).to_be_disabled()
    expect(page.locator("path.mean")).to_have_count(0)
    button(page, "With the road").click()
    button(page, "Show the means").click()
    expect(page.locator("[data-outcome]")).to_contain_text("Expected highest: With the road.")
    expect(page.locator("[data-plot]")).to_have_attribute(
        "aria-label", re.compile(r"road: .*6, mean \d+\. Mine: ")
    )

    own = ada.player.team_seats.first().name
    page.locator("circle.mine").first.tap(force=True)
    expect(page.locator("[data-story]")).to_contain_text(f"{own} (Mine). Trapped, in 100 calls: ")
    told = page.locator("[data-story]").inner_text()
    page.locator("[data-plot]").press("ArrowRight")
    expect(page.locator("[data-story]")).not_to_have_text(told)

    button(page, "Shuffle once").click()
    expect(page.locator("turtle-figure [data-title]")).to_contain_text("Shuffle 1, not the real groups")
    button(page, "100 times").click()
    expect(page.locator("[data-counted]")).to_contain_text("of 101 shuffles")
    counted = page.locator("[data-counted]").inner_text()
    page.get_by_text("As a table").click()
    expect(page.locator("[data-rows] tbody tr")).to_have_count(12)
    audit(page, "own-chart", full_page=True)

    # Another chart and back again asks for no second expectation.
    page.get_by_label("1. Measure").select_option("eggs")
    expect(button(page, "Show the means")).to_be_disabled()
    page.get_by_label("1. Measure").select_option("trapped")
    expect(page.locator("[data-counted]")).to_have_text(counted)
    expect_saved(page)
    page.reload()
    expect(page.locator("[data-counted]")).to_have_text(counted)

    guided.go(desk, "road-write")
    button(page, "Attach this chart to my answer").click()
    page.get_by_label("Claim", exact=True).fill("The road traps turtles.")
    expect(page.locator("[data-own-attached]")).to_have_text("Trapped, in 100 calls, grouped by: World")
    expect_saved(page)

    marking = device(f"{desk.path}marks/?prompt=road-write", client=desk.client)
    expect(marking.locator("rect.dot")).to_have_count(12)
    expect(marking.locator("circle.mine")).to_have_count(2)
    expect(marking.locator("[data-decided]")).to_have_text(counted)
    audit(marking, "own-chart-marking")


def test_a_chart_of_all_classes_keeps_its_data_until_its_maker_asks_for_other(device):
    (desk, (ada, *ours)), (other, theirs) = guided.assigned("predators", 4, 3)
    guided.play(desk, [ada, *ours])
    guided.play(other, theirs)
    guided.go(desk, guided.chart_step("predators").id)
    page = device(ada.path, client=ada.client)
    dots = page.locator("rect.dot")
    page.get_by_label("1. Measure").select_option("eggs")
    page.get_by_label("2. Group by").select_option("temperament")
    button(page, "About the same").click()
    button(page, "Show the means").click()
    expect(page.locator("[data-outcome]")).to_be_focused()
    expect(page.locator("[data-shuffling]")).to_be_hidden()
    button(page, "All classes").click()
    expect(dots).to_have_count(7)
    expect(page.locator("circle.mine")).to_have_count(1)
    expect(page.locator("[data-outcome]")).to_contain_text("Expected highest: About the same.")
    expect_saved(page)

    page.reload()
    expect(page.locator("[data-source]")).to_contain_text("2 classes together")
    expect(dots).to_have_count(7)
    button(page, "Make it again from: Our class").click()
    expect(dots).to_have_count(4)
