"""Prove it: the proposal that is played, and the same on paper."""

import html
import json

import pytest

from classrooms.common.numbers import decimal
from classrooms.home_range.review.exports import Exports
from classrooms.lessons.document import Lesson, blank
from classrooms.lessons.editor import running
from classrooms.models import Season
from games.home_range.game import load_plan
from games.home_range.presets import RESCUE
from tests.classroom import Pupil, assert_replays
from tests.home_range import legs
from tests.home_range.known import plain
from tests.home_range.rescue.teams import ADVISE, brief_in, culverts, field_test, in_rescue
from tests.lessons.classes import HX, NAMES, UNIT, go, step_of, work

pytestmark = pytest.mark.django_db
PROVE = "rescue-prove"
SHORT = UNIT["rescue"].model_copy(update={"settings": {**RESCUE.to_json(), "calls": 4}})


def lands(season):
    """Of the control and the changed world, which are the same in both halves."""
    found = [load_plan(world.plan).landscape for world in season.worlds.order_by("leg", "-label")]
    assert found[:2] == found[2:]
    return found[:2]


def with_a_planting(season):
    brief = brief_in(season)
    return brief.proposal(brief.sites[:6], [("a1", "B" if brief.land.squares["a1"] != "B" else "F")])


def choose(desk, whose):
    return desk.client.post(f"{desk.path}steps/{PROVE}/", {"act": "choose", "whose": whose}, headers=HX)


def walk(pupil, to):
    ids = [step.id for step in Lesson.of(Season.objects.get(pk=pupil.season.pk)).taught]
    while (here := ids[pupil.marks["step"] - 1]) != to:
        assert pupil.press("step", seen=here, to=ids[ids.index(here) + 1]).status_code == 204


def test_the_class_plays_its_highest_score_and_every_record_says_so():
    desk, *pupils = in_rescue(NAMES[:4], lesson=SHORT)
    best = with_a_planting(desk.season)
    go(desk, PROVE)
    go(desk, "rescue-design")
    field_test(pupils[0], culverts(desk.season, 0))
    field_test(pupils[1], best.projects)
    go(desk, PROVE)
    assert lands(desk.season) == [best.brief.land, best.land]
    legs.play_leg(desk, pupils)
    assert "Play has begun" in html.unescape(choose(desk, "culverts").text)
    assert desk.press("step", seen=PROVE, pass_over="on").status_code >= 400
    field_test(pupils[0], culverts(desk.season, *range(7)))
    go(desk, PROVE)
    legs.play_leg(desk, pupils)
    assert lands(desk.season) == [best.brief.land, best.land]
    assert_replays(desk.season)

    exports = Exports(Season.objects.get(pk=desk.season.pk))
    records = [json.loads(line) for line in exports.files()["records.jsonl"]().splitlines()]
    assert [one["landscape"] for one in records if one["world"] == "changed"] == [best.land.to_json()] * 2
    assert exports.settings.rows[-1][1:] == ("rescue plantings", ":".join(best.plantings[0]))
    review = plain(desk.client.get(f"{desk.path}review/").text)
    assert "With the rescue, turtles were trapped on" in review
    assert f"Culvert {'–'.join(best.culverts[0])}" in review
    go(desk, "rescue-look")
    assert "Without the rescue" in work(pupils[0], "rescue-look").text

    late = Pupil(desk.season)
    late.join(NAMES[5], catches_up="on")
    walk(late, "rescue-design")
    field_test(late, culverts(desk.season, *range(7)))
    walk(late, PROVE)
    assert lands(desk.season)[1] == best.land


def test_the_teachers_choice_stays_and_without_a_proposal_it_is_culverts_alone():
    desk, ada, ben = in_rescue(NAMES[:2], PROVE, lesson=SHORT)
    brief = brief_in(desk.season)
    assert lands(desk.season)[1] == brief.proposal(brief.sites).land
    field_test(ada, culverts(desk.season, 0))
    field_test(ben, with_a_planting(desk.season).projects)
    assert choose(desk, 999999).status_code >= 400
    choose(desk, ada.player.field_tests.get().pk)
    go(desk, ADVISE)
    go(desk, PROVE)
    assert lands(desk.season)[1].culverts == brief.sites[:1]
    score, front = decimal(ben.player.field_tests.get().score), f"{desk.path}steps/{PROVE}/"
    assert [f"({score})" in desk.client.get(front + query).text for query in ("", "?desk=on")] == [
        False,
        True,
    ]


def test_at_their_own_pace_the_first_to_get_there_fixes_it_for_those_who_already_have_seats():
    desk, ada, *others = in_rescue(NAMES[:4], None, lesson=SHORT, pace="own")
    first, better = brief_in(desk.season).read(culverts(desk.season, 1, 2, 3)), with_a_planting(desk.season)
    desk.press(f"people/{others.pop().player.pk}/remove", on="on")
    for pupil, proposal in zip((ada, *others), (first, better, better), strict=True):
        walk(pupil, "rescue-design")
        field_test(pupil, proposal.projects)
        walk(pupil, PROVE)
        assert lands(desk.season)[1] == first.land
    assert {legs.playing_of(one)[0].state.land for one in (ada, *others)} == {first.brief.land, first.land}
    choose(desk, others[0].player.field_tests.get().pk)
    assert {legs.playing_of(one)[0].state.land for one in (ada, *others)} == {first.brief.land, better.land}
    legs.choose(ada)
    assert choose(desk, "culverts").status_code >= 400
    assert lands(desk.season)[1] == better.land
    assert_replays(desk.season)


def test_a_class_that_goes_home_before_it_plays_its_best_there():
    desk, *pupils = in_rescue(lesson=SHORT)
    best = with_a_planting(desk.season)
    desk.press("at-home")
    field_test(pupils[0], best.projects)
    walk(pupils[0], PROVE)
    assert best.land in {legs.playing_of(one)[0].state.land for one in pupils}
    assert_replays(desk.season)


def test_passed_over_it_holds_nobody_up_at_home():
    desk, ada = in_rescue(NAMES[:1], PROVE, lesson=SHORT)
    for _press in range(2):
        assert desk.press("step", seen=PROVE, pass_over="on").status_code == 204
    lesson = Lesson.of(Season.objects.get())
    assert [step.id for step in lesson.steps if step.skipped] == [PROVE, "rescue-look"]
    assert (step_of(desk), lesson.sequence, lesson.problems()) == (ADVISE, SHORT.sequence, {})
    desk.press("at-home")
    assert ada.marks["doing"] == "advise"


def test_in_a_teachers_own_lesson_it_sets_the_game_up_and_takes_it_along():
    def with_steps(lesson, *kinds):
        steps = [{"id": f"s{n}", "kind": kind, "prompt": "Why?"} for n, kind in enumerate(kinds)]
        return Lesson.model_validate({**lesson.to_json(), "steps": steps})

    own = with_steps(blank("Ours"), "design", "compare", "prove")
    assert (own.problems(), own.settings["road"], own.sequence["change"]) == ({}, True, {})
    assert with_steps(own, "design", "play").sequence == {}
    assert list(with_steps(own, "compare", "prove").problems()) == ["s0", "s1"]
    road = with_steps(UNIT["road"], "play", "design", "prove")
    assert (list(road.problems()), road.sequence) == (["s2"], UNIT["road"].sequence)
    assert road.with_step(road.steps[0].model_copy(update={"skipped": True})).problems() == {}


def test_it_cannot_join_a_lesson_that_was_set_with_another_game():
    steps = [step for step in SHORT.steps if step.id not in (PROVE, "rescue-look")]
    [desk] = in_rescue((), None, lesson=SHORT.changed(steps=steps, sequence={}))
    assert list(running.problems(desk.season, SHORT)) == [PROVE]


def scored(desk, query):
    return html.unescape(plain(desk.client.get(f"{desk.path}rescue/score/?{query}").text))


def test_a_paper_proposal_is_scored_as_it_is_typed_and_can_be_played():
    [desk] = in_rescue((), None, lesson=SHORT)
    brief = brief_in(desk.season)
    one, other = brief.land.singles(food := next(iter(brief.land.habitats(brief.sites[0][0]))))[:2]
    planted = next(name for name in ("refuge", "mates") if name != food)
    proposal = brief.proposal(brief.sites[:1], [(at, planted[0].upper()) for at in (one, other)])
    for typed in (
        f"{one} {other}",
        f" {one.upper()},{other}.",
        f"{one}{other}",
        f"{one[0]} {one[1]}%3B {other}",
    ):
        query = f"culverts={brief.sites[0][0]}&{planted}={typed}"
        assert f"Score: {decimal(proposal.score.total)}" in scored(desk, query)
    assert "There is no tile z9" in scored(desk, "food=z9")
    assert f"{one} is that habitat already" in scored(desk, f"{food}={one}")
    desk.client.post(f"{desk.path}rescue/score/?{query}")
    go(desk, PROVE)
    assert lands(desk.season)[1] == proposal.land
    sheets = desk.client.get(f"{desk.path}rescue/paper/")
    assert (list(sheets.context["tests"]), "Spend up to 8" in sheets.text) == ([1, 2, 3, 4, 5, 6], True)
