"""A step's evidence: our class, all classes and computer classes, and what an attached chart keeps."""

import html
import re
from collections import Counter
from fractions import Fraction
from functools import partial
from statistics import median

import pytest

from classrooms.common.sharing import Shared
from classrooms.coursework.evidence import evidence_of
from classrooms.coursework.steps import Scope
from classrooms.data.privacy import deleting
from classrooms.home_range.lessons import samples
from classrooms.home_range.review.lab import bots, runner
from classrooms.home_range.review.lab.recipes import ComputerClasses
from classrooms.home_range.sequences.generations import set_predators
from classrooms.live import seating
from classrooms.models.review import Trial
from classrooms.roster import corrections
from tests.coursework.work import write
from tests.home_range.by_hand import having, in_100, tenths, total
from tests.home_range.known import review, rows_of, table_after
from tests.home_range.legs import play_leg
from tests.lessons.classes import ALIKE, NAMES, assigned, go, play, work
from tests.roster.school import words

pytestmark = pytest.mark.django_db


def file_of(pupil, step, scope):
    return rows_of(work(pupil, step, f"turtles.csv?scope={scope}").content)


def offered(page):
    return re.findall(r'<button[^>]* data-scope="(\w+)"', page.text)


@pytest.fixture
def lab(monkeypatch):
    """Two computer classes, in this process, when the test says."""
    monkeypatch.setattr(samples, "ComputerClasses", partial(ComputerClasses, classes=2))
    monkeypatch.setattr(runner, "wake", lambda: None)
    monkeypatch.setattr(runner, "_tallies", lambda recipe: bots.recipe_in(recipe).lines())
    return runner.work


def test_all_classes_add_up_under_turtle_names_and_leave_our_own_figures_alone():
    (desk, ours), (other, theirs), (rehearsal, _) = assigned("predators", 3, 4, 0)
    play(desk, ours)
    go(desk, "predators-write")
    before = work(ours[0], "predators-write")
    seating.add_computers(rehearsal.season.pk, 3)
    play(rehearsal, [])
    assert offered(work(ours[0], "predators-write")) == ["class", "computers"]
    play(other, theirs)
    go(other, "predators-write")

    page, pooled = (work(ours[0], "predators-write", query) for query in ("", "?scope=all"))
    assert offered(page) == ["class", "all", "computers"]
    attacks = [table_after(one.text, 'data-chart="attacks"') for one in (before, page, pooled)]
    assert attacks[0] == attacks[1]
    own, their, both = (
        file_of(pupil, "predators-write", scope)
        for pupil, scope in ((ours[0], "class"), (theirs[0], "class"), (ours[0], "all"))
    )
    assert both == [{"class": "ours", **row} for row in own] + [{"class": "class 2", **row} for row in their]
    assert attacks[2][0][1:3] == ["7", str(sum(int(row["lives_lost_to_predators"]) for row in both))]
    table = work(ours[0], "predators-write", "?scope=all&table").text
    assert (table.count("Our class"), table.count("Class 2")) == (3, 4)
    assert "2 classes together" in words(pooled)
    hidden = [other.season.code, other.season.play_seed, "Period 2", *(name.split()[1] for name in NAMES)]
    assert not [text for text in hidden if text in pooled.text + table + str(both)]
    assert work(ours[0], "predators-write", "?scope=everyone").status_code == 400


def test_a_class_sees_of_others_only_as_many_seasons_as_it_has_played(lab):
    (desk, ours), (other, theirs) = assigned("build", 2, 2)
    play(other, theirs)
    go(desk, "build-look")
    ours[0].client.post(f"{ours[0].path}steps/build-look/")
    lab()
    for scope in ("all", "computers"):
        assert "nothing to show" in work(ours[0], "build-look", f"?scope={scope}").text
    go(desk, "build-play")
    play_leg(desk, ours)
    for scope, count in ((Scope.ALL, 4), (Scope.COMPUTERS, 56)):
        assert Counter(row.leg for row in evidence_of(desk.season, scope).turtles) == {1: count}


def test_generations_pool_until_their_predators_differ_and_the_tree_stays_our_own():
    (desk, ours), (other, theirs) = assigned("generations", 4, 4, generations=2)
    play(desk, ours)
    go(other, "generations-play")
    play_leg(other, theirs)
    set_predators(other.season.pk, "control", True)
    play_leg(other, theirs)
    rows = evidence_of(desk.season, Scope.ALL).turtles
    assert Counter((row.leg, row.played) for row in rows if row.class_number == 2) == {
        (1, True): 4,
        (2, False): 4,
    }
    go(desk, "generations-write")
    own, pooled = (work(ours[0], "generations-write", query).text for query in ("", "?scope=all"))
    assert table_after(own, 'data-chart="tree"') == table_after(pooled, 'data-chart="tree"')
    assert "of our class alone" in pooled
    assert "Not every class has got as far" in pooled
    counts = [sum(map(int, row[1:-1])) for row in table_after(pooled, 'data-chart="boldness"')]
    assert counts == [4, 4, 2] * 2


@pytest.mark.parametrize("key", ALIKE)
def test_computer_classes_play_once_for_all_who_ask_and_are_always_called_so(key, lab):
    (desk, ours), (other, _) = assigned(key, 2, 0, **({"generations": 2} if key == "generations" else {}))
    play(desk, ours)
    go(desk, step := f"{key}-write")
    own = file_of(ours[0], step, "class")
    for asker in (*ours, other):
        assert asker.client.post(f"{asker.path}steps/{step}/").status_code == 204
    assert "data-waiting" in work(ours[0], step, "?scope=computers").text
    assert Trial.objects.count() == 1
    assert desk.season.play_seed not in str(Trial.objects.get().recipe)
    lab()

    page, rows = work(ours[0], step, "?scope=computers"), file_of(ours[0], step, "computers")
    assert "2 computer classes" in words(page)
    assert "These are bots" in page.text
    legs = {"predators": 1, "generations": 3}.get(key, 2)
    assert Counter(row["class"] for row in rows) == {"computer 1": 28 * legs, "computer 2": 28 * legs}
    evidence = evidence_of(desk.season, Scope.COMPUTERS)
    assert "2 computer classes" in evidence.chart(evidence.measure.chart).caption
    assert file_of(ours[0], step, "class") == own


def test_bots_that_were_interrupted_are_asked_again(lab):
    [(desk, ours)] = assigned("predators", 2)
    play(desk, ours)
    go(desk, "predators-look")
    for outcome in ("interrupted", "2 computer classes"):
        ours[0].client.post(f"{ours[0].path}steps/predators-look/")
        lab() if outcome != "interrupted" else Trial.objects.update(finished=True)
        assert outcome in work(ours[0], "predators-look", "?scope=computers").text


@pytest.mark.parametrize("scope", ["class", "all"])
def test_an_attached_chart_keeps_its_data_whatever_changes_before_or_after(scope, monkeypatch):
    (desk, ours), (other, theirs) = assigned("predators", 3, 2, own_chart=False)
    play(desk, ours)
    play(other, theirs)
    go(desk, "predators-write")
    shown = work(ours[0], "predators-write", f"?scope={scope}").text
    value = re.search(r'name="chart" value="(attacks@\w+)"', shown)[1]
    seen = (
        ours[0]
        .client.get(html.unescape(re.search(r'<img src="([^"]+=attacks&amp;language=en)"', shown)[1]))
        .content
    )

    desk.press(f"people/{ours[1].player.pk}/leave-out", on="on")
    assert write(ours[0], "predators-write", claim="So", chart=value).status_code == 200
    deleting.delete_class(other.season.classroom)
    monkeypatch.setattr(samples, "_evidence", Shared(8))
    assert work(ours[0], "predators-write", f"?scope={scope}&image=attacks").content != seen
    marking = desk.client.get(f"{desk.path}marks/?prompt=predators-write").text
    assert [
        row["answer"] for row in having(rows_of(review(desk, "downloads/answers.csv").content), kind="chart")
    ] == ["attacks"]
    label = "(Our class)" if scope == "class" else "(2 classes together)"
    assert label in marking
    assert f"{label}</strong>" in work(ours[0], "predators-write").text
    assert (
        desk.client.get(html.unescape(re.search(r'<img src="([^"]+image=[^"]+)"', marking)[1])).content
        == seen
    )


def test_an_open_look_is_fetched_again_when_two_students_turn_out_to_be_one():
    [(desk, ours)] = assigned("predators", 3, own_chart=False)
    play(desk, ours)
    go(desk, "predators-look")
    before = ours[2].marks["work"]
    corrections.merge(ours[0].player.student, ours[1].player.student)
    assert ours[2].marks["work"] != before
    assert table_after(work(ours[2], "predators-look").text, 'data-chart="attacks"')[0][1] == "2"


@pytest.mark.parametrize("key", ["predators", "generations", "build"])
def test_compare_pools_what_the_lesson_measures_over_the_teachers_own_classes(key):
    both = assigned(key, 6, 6, 3, **({"generations": 2} if key == "generations" else {}))
    for desk, pupils in both:
        play(desk, pupils)
    both.pop()[0].season.classroom.teachers.clear()
    files = [rows_of(review(desk, "downloads/turtles.csv").content) for desk, _pupils in both]
    page = review(both[0][0], "compare/").text
    assert "Period 3" not in page

    def by_hand(rows):
        if key == "predators":
            groups = (having(rows, temperament=one) for one in ("shy", "bold"))
            return [tenths(total(own, "lives_lost_to_predators"), len(own)) for own in groups]
        if key == "generations":
            groups = (having(rows, world=one, generation=3) for one in ("control", "changed"))
            return [tenths(total(own, "boldness"), len(own)) for own in groups]
        middle = median(float(row["mixing"]) for row in rows)
        halves = [[r for r in rows if (float(r["mixing"]) > middle) is better] for better in (False, True)]
        shares = (Fraction(len(having(own, outcome="survived")), len(own)) for own in halves)
        return [str(in_100(share)) for share in shares] if min(map(len, halves)) >= 3 else ["", ""]

    assert table_after(page, 'data-chart="by-class"') == [
        ["All classes", *by_hand(files[0] + files[1])],
        *([f"Period {n}", *by_hand(rows)] for n, rows in enumerate(files, 1)),
    ]
