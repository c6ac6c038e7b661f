"""A student's own chart on the server: its table, its answer, and who sees it. `browser/` has its script."""

import json
import re
from html import unescape

import pytest
from pydantic import ValidationError

from classrooms.coursework.evidence import evidence_of
from classrooms.home_range.lessons.own_chart import OwnChart
from tests.coursework.work import marking, stored, write
from tests.lessons.classes import HX, NAMES, chart_step, go, in_lesson, listed, on_screen, pick, play, work

pytestmark = pytest.mark.django_db


def charting(key="road", **version):
    desk, pupils = in_lesson(key, NAMES, **version)
    play(desk, pupils)
    go(desk, chart_step(key).id)
    return desk, pupils


def attribute(page, name):
    return unescape(re.search(rf'data-{name}="([^"]*)"', page)[1])


def chosen(page, **choice):
    mine = list(map(int, attribute(page, "mine").split()))
    choice = {"measure": "trapped", "by": "world", "revealed": True, **choice}
    return json.dumps({"data": attribute(page, "version"), "mine": mine, **choice})


def table_for(who, version):
    return who.client.get(f"{who.path}chart-table/", {"version": version}, headers=HX)


@pytest.mark.parametrize("key", ["build", "road", "predators", "generations"])
def test_each_lesson_has_one_whose_choices_are_all_in_its_table(key):
    step = chart_step(key)
    desk, (ada, *_others) = charting(key)
    page = work(ada, step.id).text
    sent = table_for(ada, attribute(page, "version"))
    table = sent.json()
    assert set(step.measures) <= {one["name"] for one in table["measures"]}
    assert set(step.groupings) <= {one["name"] for one in table["groupings"]}
    assert len(table["names"]) == len(evidence_of(desk.season).turtles)
    own = set(ada.player.team_seats.values_list("number", flat=True))
    assert set(map(int, attribute(page, "mine").split())) == own <= set(table["seats"])
    assert not [name for name in NAMES if name in sent.text]


def test_a_lesson_cannot_offer_what_no_chart_has():
    with pytest.raises(ValidationError, match="“height” is unknown: choose from trapped"):
        OwnChart(id="a", kind="chart", prompt="?", measures=["height"])


def test_the_teacher_sees_what_was_chosen_and_shows_one_without_its_maker():
    desk, (ada, ben, cem, *_others) = charting()
    page = work(ada, "road-look").text
    road = {"expected": "changed", "expected_words": "With <the> road"}
    for pupil, choice in ((ada, road), (ben, {"expected": "same"}), (cem, {"measure": "eggs", "by": ""})):
        assert write(pupil, "road-look", own_chart=chosen(page, **choice)).status_code == 200
    tally = re.search(r"<table data-chosen>.*?</table>", listed(desk, "road-look"), re.S)[0]
    assert re.findall(r'"row">(.*?)</th><td>(\d+)', tally) == [
        ("Trapped, in 100 calls, grouped by: World", "2"),
        ("Eggs laid", "1"),
    ]
    assert "With &lt;the&gt; road</bdi> (1), <bdi>About the same</bdi> (1)" in tally

    assert pick(desk, "road-look", ada, "show").status_code == 204
    write(ada, "road-look", own_chart=chosen(page, measure="eggs"))
    wall = on_screen(desk, "projector/")
    assert (json.loads(attribute(wall, "choice"))["measure"], attribute(wall, "whose")) == ("trapped", "")


def test_an_attached_chart_keeps_its_data_and_a_bad_one_replaces_nothing():
    desk, (ada, ben, *_others) = charting()
    page = work(ada, "road-look").text
    chart, version = chosen(page), attribute(page, "version")
    before = table_for(ada, version).json()
    write(ada, "road-look", own_chart=chart)
    go(desk, "road-write")
    writing = work(ada, "road-write").text
    assert attribute(writing, "begun") == chart
    assert 'name="chart"' not in writing
    assert write(ada, "road-write", claim="It traps them.", own_chart=chart).status_code == 200

    bad = [{"measure": "height"}, {"data": "../x"}, {"shuffles": 1001}, {"mine": ["x"]}, {"mean": 3}]
    for text in ["{", "[]", "null", *(chosen(page, **one) for one in bad)]:
        refused = write(ada, "road-write", own_chart=text)
        assert (refused.status_code, "Reload the page" in refused.text) == (400, True)
    assert stored(ada, "road-write")["values"]["own_chart"] == chart

    desk.press(f"people/{ben.player.pk}/leave-out", on="on")
    assert len(evidence_of(desk.season).turtles) < len(before["names"])
    assert attribute(marking(desk, "road-write"), "choice") == chart
    assert table_for(desk, version).json() == before
    assert "not stored here" in table_for(ada, "0" * 16).text


def test_without_the_step_a_finished_chart_is_attached_as_before():
    desk, pupils = in_lesson("predators", skipped=["predators-look"])
    play(desk, pupils)
    go(desk, "predators-write")
    page = work(pupils[0], "predators-write").text
    assert 'name="chart"' in page
    assert "needed-files" not in page
