"""The brief, drafts and field tests."""

import json
import re

import pytest

from classrooms.common.numbers import decimal, points, whole
from classrooms.home_range.rescue.field_tests import teams_in
from classrooms.home_range.rescue.maps import gains
from classrooms.lessons import pacing
from classrooms.lessons.document import Lesson
from classrooms.models.rescue import FieldTest
from games.home_range.rescue import Score
from tests.home_range.rescue.teams import (
    BRIEF,
    DESIGN,
    IMPROVE,
    NOTHING,
    culverts,
    field_test,
    in_rescue,
    planted,
    send,
    stage_in,
    state,
)
from tests.lessons.classes import UNIT, go, listed, on_screen, work

pytestmark = pytest.mark.django_db
ROCK = next(at for at, text in BRIEF.land.squares.items() if text == "#")


def with_design(lesson, **fields):
    document = lesson.to_json()
    next(one for one in document["steps"] if one["id"] == DESIGN).update(fields)
    return Lesson.model_validate(document)


def test_the_brief_works_out_its_figures_for_students_and_the_projector():
    desk, ada = in_rescue(["Ada"], at="")
    before, now = whole(BRIEF.before_the_road.total), whole(BRIEF.unrescued.total)
    assert before > now
    for page in (work(ada, "rescue-brief"), desk.client.get(f"{desk.path}steps/rescue-brief/")):
        assert f"Of 72 turtles, one on each tile, about <b>{before}</b> lived here" in page.text
        assert f"With the road, about <b>{now}</b> do." in page.text
        shown = re.findall(r'class="odds[ a-z]*" x=\d+ y=\d+>(\d+)<', page.text)
        both = [*BRIEF.before_the_road.odds.values(), *BRIEF.unrescued.odds.values()]
        assert shown == [str(points(odds)) for odds in both]


def test_a_lesson_without_a_road_gets_one_on_its_own_landscape():
    steps = [*UNIT["predators"].steps, UNIT["rescue"].step(DESIGN)]
    _, ada = in_rescue(["Ada"], lesson=UNIT["predators"].model_copy(update={"steps": tuple(steps)}))
    assert field_test(ada, planted(1))["spent"] == 1


def test_a_draft_is_stored_and_tells_no_score():
    _, ada, ben, _ = in_rescue()
    answer = send(ada, draft=planted(3))
    assert state(ada)["draft"] == answer.json()["draft"] == planted(3)
    assert state(ben)["draft"] == NOTHING
    assert decimal(BRIEF.read(planted(3)).score.total) not in answer.text + work(ada, DESIGN).text
    assert state(ada)["tests"] == []


def test_a_test_shows_the_score_each_homes_odds_and_whether_the_guess_held():
    desk, ada, ben, _ = in_rescue()
    good, poor = culverts(desk.season, 1, 2, 3), culverts(desk.season, 1)
    score = BRIEF.read(good).score
    first = field_test(ada, good, reason=" <b>Both</b>\n sides ")
    assert first["tests"][0]["odds"] == {at: points(odds) for at, odds in score.odds.items()}
    assert first["tests"][0]["ways"].keys() == gains(score, BRIEF.unrescued).keys()
    assert f"Test 1: {decimal(score.total)} turtles" in first["html"]
    assert "as you expected" in first["html"]
    assert "&lt;b&gt;Both&lt;/b&gt; sides" in first["html"]
    second = field_test(ada, poor)
    assert re.search(r"Worse \(−[\d.]+\), though you expected better", second["html"])
    lost = gains(BRIEF.read(poor).score, score)
    assert second["tests"][1]["ways"] == dict.fromkeys(lost, "worse")
    assert f"against test 1: 0 better, {len(lost)} worse" in second["html"]
    assert (second["left"], second["question"].count(decimal(score.total))) == (3, 1)
    assert [team.best and team.best.number for team in teams_in(stage_in(desk.season))] == [1, None, None]
    assert state(ben)["tests"] == []
    assert "1 of 3 teams have tested" in on_screen(desk, "projector/")
    assert decimal(score.total) not in on_screen(desk, "projector/") + work(ben, DESIGN).text
    assert re.search(rf"Ada Lovelace.*2 of 5.*{decimal(score.total)}", listed(desk, DESIGN), re.DOTALL)


def test_a_repeat_or_an_old_tab_spends_nothing():
    _, ada = in_rescue(["Ada"])
    assert [field_test(ada, planted(1), seen=0)["refusal"] for _click in range(2)] == ["", ""]
    old_tab = field_test(ada, planted(2), seen=0)
    assert "Yours was not spent" in old_tab["refusal"]
    assert len(old_tab["tests"]) == 1
    assert "That was test 1" in field_test(ada, planted(1))["refusal"]
    assert FieldTest.objects.count() == 1


@pytest.mark.parametrize(
    ("projects", "fields", "said"),
    [
        (NOTHING, {}, "Add a culvert or a planting"),
        (planted(9), {}, "9 projects, and the budget is 8"),
        (planted(1, "F"), {}, "that habitat already"),
        ({"plantings": {ROCK: "F"}}, {}, "is a rock"),
        ({"culverts": [["a1", "b1"]]}, {}, "across the road"),
        ([1], {}, "can't be read"),
        (planted(1), {"guess": ""}, "better or worse"),
        (planted(1), {"reason": " \n"}, "Give a reason"),
        (planted(1), {"reason": "x" * 141}, "room for 140"),
    ],
)
def test_a_test_that_is_refused_says_why_and_is_not_spent(projects, fields, said):
    _, ada = in_rescue(["Ada"])
    answer = field_test(ada, projects, **fields)
    assert said in answer["refusal"]
    assert (answer["left"], "tests" in answer) == (5, False)


def test_one_more_test_comes_only_with_its_step():
    desk, ada = in_rescue(["Ada"])
    assert [field_test(ada, planted(count))["left"] for count in range(1, 6)] == [4, 3, 2, 1, 0]
    assert "no field tests left" in field_test(ada, planted(6))["refusal"]
    early = send(ada, IMPROVE, act="test", seen=5, tested=json.dumps(planted(6)), guess="worse", reason="x")
    assert "not reached" in early.text
    go(desk, IMPROVE)
    assert field_test(ada, planted(6), IMPROVE)["spent"] == 6
    assert "no field tests left" in field_test(ada, planted(7), IMPROVE)["refusal"]


def test_a_lowered_budget_keeps_tests_and_lets_the_draft_shrink():
    desk, ada = in_rescue(["Ada"])
    send(ada, draft=planted(8))
    field_test(ada, planted(8))
    pacing.change(desk.season.pk, with_design(UNIT["rescue"], budget=3))
    assert len(state(ada)["tests"]) == 1
    assert send(ada, began=planted(8), draft=planted(7)).json()["draft"] == planted(7)
    assert "budget is 3" in field_test(ada, planted(7))["refusal"]


def test_at_home_nobody_goes_on_to_others_scores_without_a_test():
    _, ada = in_rescue(["Ada"], at="", pace="own")
    after = UNIT["rescue"].beside(UNIT["rescue"].step(DESIGN), 1).id
    assert ada.press("step", seen="rescue-brief", to=DESIGN).status_code == 204
    assert "Run a field test first" in ada.press("step", seen=DESIGN, to=after).text
    assert work(ada, after).status_code == 409
    field_test(ada, planted(1))
    assert ada.press("step", seen=DESIGN, to=after).status_code == 204


def test_a_home_is_better_or_worse_just_when_the_figure_on_its_tile_changes():
    before = Score(0, {"a1": 0.304, "b1": 0.004, "c1": 0.026, "d1": 0.294})
    after = Score(0, {"a1": 0.296, "b1": 0, "c1": 0.034, "d1": 0.296})
    assert gains(after, before) == {"b1": -1, "d1": 1}
