"""The race as a lesson's play step, and the class's races as its evidence."""

import json

import pytest
from django.core.management import call_command
from django.test import Client

from classrooms.coursework.evidence import evidence_of, keep, kept
from classrooms.coursework.steps import Scope
from classrooms.models import Match, Result, Season
from classrooms.race.review.exports import RaceExports
from games.race.game import Race
from games.race.odds import strike_chances
from tests.classroom import Desk, Pupil, assert_replays
from tests.coursework.work import write
from tests.lessons.classes import go, on_screen, work
from tests.lessons.editing import Tab
from tests.race.races import play_out, seating, state_at
from tests.race.sea_lesson import HOMEWORK, LESSON, in_lesson, throw, walk_to
from tests.roster.school import words

pytestmark = pytest.mark.django_db


def racing(count, **changes):
    desk, pupils = in_lesson(count, **changes)
    go(desk, "sea-play")
    assert desk.press("start").status_code == 204
    return desk, pupils


def evidence(desk, scope=Scope.CLASS):
    return evidence_of(Season.objects.get(pk=desk.season.pk), scope)


def throws(desk, scope=Scope.CLASS):
    return sum(racer.throws for racer in evidence(desk, scope).turtles)


def test_the_lesson_takes_45_minutes_has_something_to_do_on_each_step_and_is_in_the_guide():
    desk, _ = in_lesson(0)
    assert sum(step.minutes for step in LESSON.steps) == 45
    assert LESSON.problems() == {}
    assert {one.key for one in desk.season.prompts.all()} == {s.id for s in LESSON.steps if not s.is_play}
    assert [one.key for one in desk.season.prompts.filter(counts=True)] == ["sea-write"]
    assert all(str(step.prompt) in words(Client().get("/guide/")) for step in LESSON.steps)
    assert "Next step" in desk.press("start").text


def test_pairs_and_latecomers_race_at_tables_and_a_table_that_does_not_finish_counts():
    desk, pupils = racing(4, table_size=2)
    pupils[0].add_partner("Zed")
    late = Pupil(desk.season, "Late")
    assert sorted(map(len, seating(desk.season).values())) == [2, 3]
    play_out(desk.season, 2)
    assert throw([*pupils, late], 3) == 3
    assert "data-step=" not in pupils[0].text
    go(desk, "sea-look")
    assert not Match.objects.exclude(deadline=None).exists()
    assert throws(desk) == 3 + sum(one.throws for one in state_at(desk.season, 2).players.values())
    before = evidence(desk).version
    desk.press("end")
    assert evidence(desk).version == before
    assert desk.press("start", again="on").status_code == 409
    assert_replays(desk.season)


def test_look_sets_each_throw_against_its_exact_chance_and_rings_my_strikes():
    desk, pupils = racing(3)
    play_out(desk.season)
    go(desk, "sea-look")
    turns = [turn for turn in Result.objects.get().record["turns"] if turn["dice"]]
    chart = evidence(desk).chart("plastic")
    for hazard, (_label, tally) in zip(strike_chances(0), chart.shape.bars, strict=True):
        assert tally.seen == sum(turn["hazard"] == hazard for turn in turns)
        assert tally.expected == pytest.approx(sum(strike_chances(turn["from"])[hazard] for turn in turns))
    struck = [turn for turn in turns if turn["hazard"]]
    lost = sum(turn["met"][-1]["square"] - turn["square"] for turn in struck)
    for pupil in pupils:
        own = [turn["hazard"] for turn in turns if turn["seat"] == pupil.marks["seat"]]
        page = words(work(pupil, "sea-look"))
        assert f"In {len(own)} throws, strikes by plastic: {sum(map(bool, own))} " in page
        assert f"Our class. In {len(turns)} throws" in page
        assert f"turns to miss {sum(turn['skip'] for turn in struck)} " in page
        assert f"squares lost {lost} " in page
        assert "Computer classes" not in page
        rings = work(pupil, "sea-look", "?image=plastic&mine").text
        assert rings.count("<circle") == 2 * len(set(filter(None, own)))
    keep(desk.season, shown := evidence(desk))
    restored = kept(desk.season, shown.version)
    assert (restored.version, restored.chart("plastic")) == (shown.version, chart)


def test_all_classes_pool_their_throws_without_removed_students():
    desk, ours = racing(2)
    other, theirs = racing(2, details={"assignment": desk.season.assignment})
    throw(ours, 2), throw(theirs, 2)
    go(desk, "sea-look")
    assert (throws(desk), throws(desk, Scope.ALL)) == (2, 4)
    assert "2 classes together" in work(ours[0], "sea-look", "?scope=all").text
    other.press(f"people/{theirs[0].player.pk}/remove", on="on")
    assert throws(desk, Scope.ALL) == 3


def test_as_homework_each_predicts_then_races_computer_pawns_that_are_in_no_figure():
    desk, (ada, ben) = in_lesson(2, details=HOMEWORK)
    walk_to(ada, "sea-predict")
    assert write(ada, "sea-predict", why="Eggs are many").status_code == 200
    walk_to(ada, "sea-play")
    assert "Finish playing first" in ada.press("step", seen="sea-play", to="sea-look").text
    walk_to(ada, "sea-check")
    record = Result.objects.get().record
    assert [seat["role"] for seat in record["seats"]] == ["student", "computer", "computer"]
    assert record["winner"]
    assert throws(desk) == record["seats"][0]["throws"]
    assert [len(RaceExports(desk.season).players.rows), "Rematch" in ada.text] == [1, False]
    for page in ("", "projector/", "races/", "marks/"):
        assert desk.client.get(desk.path + page).status_code == 200
    assert "Closing date" in desk.client.get(desk.path).text

    walk_to(ben, "sea-play")
    ben.press("go-on")
    for removed in ({"on": "on"}, {}):
        desk.press(f"people/{ben.player.pk}/remove", **removed)
    assert "actor" in ben.marks or ben.marks["phase"] == "over"
    assert_replays(desk.season)


def test_an_absentee_races_alone_and_so_may_one_who_sat_at_a_table_and_never_threw():
    desk, pupils = racing(2)
    throw(pupils, 1)
    desk.press("end")
    go(desk, "sea-write")
    late = Pupil(desk.season)
    assert late.join("Zoe Absent", catches_up="on").url == late.path
    walk_to(late, "sea-look")
    assert "not in the class's figures" in words(work(late, "sea-look"))
    [idle] = [pupil for pupil in pupils if "Catch up on my own" in pupil.text]
    assert idle.press("catch-up").status_code == 204
    walk_to(idle, "sea-write")
    assert throws(desk) == 1
    assert_replays(desk.season)


def test_sent_home_a_table_goes_on_from_its_squares_and_no_throw_counts_twice():
    desk, pupils = racing(4, table_size=2)
    throw(pupils[2:])
    throw(pupils, 2)
    squares, before = [pupil.marks["at"] for pupil in pupils], throws(desk)
    unfinished = [pupil for pupil in pupils if pupil.marks["phase"] == "play"]
    for _twice in range(2):
        assert desk.press("at-home").status_code == 204
    assert [pupil.marks["at"] for pupil in pupils] == squares
    assert [pupil for pupil in pupils if pupil.marks["phase"] == "lobby"] == unfinished
    for pupil in pupils:
        walk_to(pupil, "sea-try")
    at_home = sum(one.record["seats"][0]["throws"] for one in Result.objects.filter(match__solo=True))
    assert (throws(desk), len(evidence(desk).turtles)) == (before + at_home, 4)
    assert sum(not row[12] for row in RaceExports(desk.season).turns.rows) == before + at_home
    assert_replays(desk.season)


def test_sent_home_before_the_race_everyone_can_still_predict():
    desk, (ada, ben) = in_lesson(2)
    desk.press("computers", count=3)
    desk.press(f"people/{ben.player.pk}/remove", on="on")
    go(desk, "sea-predict")
    desk.press("at-home")
    desk.press(f"people/{ben.player.pk}/remove")
    for pupil in (ada, ben):
        assert write(pupil, "sea-predict", why="In time").status_code == 200
    walk_to(ben, "sea-look")
    assert_replays(desk.season)


@pytest.mark.parametrize("people", [0, 1])
def test_the_demos_bots_race_at_tables_and_count_only_while_no_student_has_thrown(people, capsys):
    call_command("demo", "--lesson", "sea-turtles", "--bots", "7")
    desk = Desk(Season.objects.get(code=json.loads(capsys.readouterr().out)["code"]))
    pupils = [Pupil(desk.season, "Ada") for _ in range(people)]
    go(desk, "sea-play")
    assert "Table 2" in on_screen(desk, "projector/")
    assert desk.press("start").status_code == 204
    throw(pupils)
    assert [bool(one.record["winner"]) for one in Result.objects.all()] == [True, True]
    assert (evidence(desk).label, len(evidence(desk).turtles)) == [
        ("Computer turtles", 7),
        ("One turtle so far", 1),
    ][people]
    assert_replays(desk.season)


def test_the_editor_sets_the_tables_on_the_play_step_and_shows_a_race_in_its_preview():
    tab = Tab.on_a_copy("sea-turtles").show("sea-play")
    assert "table_size" in tab.type("play", table_size=7).answer["errors"]
    tab.type("play", table_size=3, call_seconds=30, rematches="")
    [season] = tab.set_up()
    assert (season.table_size, season.call_seconds, season.more_tries) == (3, 30, False)
    code = tab.client.post(f"{tab.url}try/", {"step": "sea-look"}).json()["code"]
    assert 'data-chart="plastic"' in tab.client.get(f"/play/{code}/steps/sea-look/").text


def test_pawns_that_were_held_at_the_table_are_held_at_home_before_anyone_has_thrown(monkeypatch):
    desk, pupils = racing(2)
    held = Race.traits
    monkeypatch.setattr(Race, "traits", lambda *given: {**held(*given), "square": 31, "skip": 2})
    desk.press("at-home")
    walk_to(pupils[0], "sea-look")
    turns = Result.objects.get(match__solo=True).record["turns"]
    assert [bool(turn["dice"]) for turn in turns[:5]] == [False] * 4 + [True]
    assert [turn["number"] for turn in turns] == list(range(1, len(turns) + 1))
    assert_replays(desk.season)
