import json
import re
from statistics import fmean

import pytest

from classrooms.common.numbers import decimal
from classrooms.home_range.review.lab import runner
from classrooms.home_range.review.lineage import Lineage
from classrooms.live import seating
from tests.classroom import Pupil, assert_replays
from tests.coursework.work import key_of, write
from tests.games.home_range import referee
from tests.home_range.known import own_page, plain, results_saved, review, rows_of, table_after
from tests.home_range.legs import choose, gathered, open_matches, play_leg, play_round, populations, turtle_of

pytestmark = pytest.mark.django_db
PREDICTION = "What will the next young be like, in your world?"


def test_each_population_keeps_its_students_and_its_young_pass_the_second_reading():
    desk, pupils = populations(8, generations=3)
    homes, names = [], []
    for generation in (1, 2, 3):
        desk.press("start")
        assert {pupil.marks["generation"] for pupil in pupils} == {generation}
        homes.append([pupil.marks["world"] for pupil in pupils])
        names += [pupil.player.seats.last().name for pupil in pupils]
        play_leg(desk, pupils)
    assert (homes, len(set(names))) == ([homes[0]] * 3, 24)
    records = [json.loads(line) for line in review(desk, "downloads/records.jsonl").text.splitlines()]
    page = review(desk).text
    for label, population in zip(("control", "changed"), Lineage(desk.season).populations, strict=True):
        own = [record for record in records if record["world"] == label]
        young = [{"parent": f"t{one.parent}", "boldness": one.boldness} for one in population.generations[-1]]
        assert referee.check_generations(own, young)
        means = [
            decimal(fmean(t["boldness"] for t in turtles))
            for turtles in (*(r["turtles"] for r in own), young)
        ]
        assert [
            row[-1] for row in table_after(page, 'data-chart="boldness"') if population.name in row[0]
        ] == means
    rows = rows_of(review(desk, "downloads/turtles.csv").content)
    by_seat = {row["turtle"]: row for row in rows}
    assert len(rows) == 24 + 8
    for row in rows:
        parent = by_seat.get(row["parent"], {"generation": "0", "world": row["world"]})
        assert (int(parent["generation"]) + 1, parent["world"]) == (int(row["generation"]), row["world"])
    assert results_saved(desk) == ["boldness.png", "tree.png"]
    assert_replays(desk.season)


def test_a_student_meets_their_turtle_and_its_parent_by_turtle_name_and_cannot_change_it():
    desk, pupils = gathered({"generations": 2}, 3, {"temperament": "chosen"})
    play_leg(desk, pupils)
    for pupil in pupils:
        turtle = turtle_of(pupil)
        parent = desk.season.matches.first().seats.get(number=turtle.parent)
        assert f"Its parent was {parent.name} , with boldness" in plain(pupil.text)
        assert "temperament:" not in pupil.text
        assert pupil.send("temperament:shy").status_code == 422
        assert len(re.findall("Kid [ABC]", pupil.text)) == 1
    wall = desk.view("projector/")["parts"]
    assert (wall["worlds"].count("#egg"), "Kid" in str(wall)) == (3, False)


def test_whoever_comes_late_gets_a_young_turtle_of_that_population():
    desk, pupils = gathered({"generations": 3}, 3)
    desk.press("start")
    play_round(desk, pupils)
    first = Pupil(desk.season, "Lou")
    choose(first)
    play_leg(desk, [*pupils, first])
    second = Pupil(desk.season, "Mia")
    assert [(turtle_of(one).role, turtle_of(one).parent in (1, 2, 3)) for one in (first, second)] == [
        ("student", True)
    ] * 2
    play_leg(desk, [*pupils, first, second])
    assert [len(turtles) for turtles in Lineage(desk.season).populations[0].generations] == [3, 5, 5]


def test_the_teacher_brings_predators_in_and_takes_them_away_between_generations():
    desk, pupils = gathered({"generations": 3}, 2, {"foxes": 1})
    assert desk.press("predators").status_code == 409
    play_leg(desk, pupils)
    young, deck = list(map(turtle_of, pupils)), desk.season.worlds.get(leg=2).plan["deck"]
    assert "Take the predators away" in desk.view()["parts"]["worlds"]
    desk.press("predators")
    assert (list(map(turtle_of, pupils)), desk.season.worlds.get(leg=2).plan["deck"]) == (young, deck)
    assert "Without predators" in pupils[0].text
    desk.press("start")
    assert desk.press("predators", on="on").status_code == 409
    play_leg(desk, pupils)
    desk.press("predators", on="on")
    play_leg(desk, pupils)
    assert [len(match.result.record["predators"]) for match in desk.season.matches.all()] == [1, 0, 1]
    assert review(desk, "?image=boldness")
    assert_replays(desk.season)


def test_students_predict_before_each_generation():
    desk, (ada, ben) = populations(2)
    for leg, said in enumerate(("Shyer", "Bolder"), 1):
        key = key_of(desk.season, PREDICTION, leg)
        assert f"/answers/{key}/" in own_page(ada, "card/").text
        assert "checked" not in own_page(ada, "card/").text
        assert write(ada, key, prediction=said).status_code == 200
        play_leg(desk, [ada, ben])
    rows = rows_of(review(desk, "downloads/answers.csv").content)
    assert [(row["question"], row["answer"]) for row in rows] == [
        (PREDICTION, "Shyer"),
        (f"Generation 2: {PREDICTION}", "Bolder"),
    ]


def test_ending_between_generations_keeps_the_young_that_have_hatched():
    desk, pupils = populations(4, generations=4)
    play_leg(desk, pupils)
    desk.press("end")
    assert [len(one.generations) for one in Lineage(desk.season).populations] == [2, 2]
    assert not open_matches(desk.season)
    assert "Generation 1 of 4" in pupils[0].text
    assert "Finished" in desk.client.get(f"/teach/classes/{desk.season.classroom_id}/gradebook/").text


def test_in_a_rehearsal_the_computer_turtles_are_the_parents():
    desk, _nobody = gathered({"generations": 2}, 0)
    seating.add_computers(desk.season.pk, 5)
    play_leg(desk, [])
    play_leg(desk, [])
    [population] = Lineage(desk.season).populations
    assert [sum(bool(one.parent) for one in turtles) for turtles in population.generations] == [0, 5, 5]


def test_bots_carry_the_populations_on_with_and_without_variation():
    desk, pupils = populations(4)
    play_leg(desk, pupils)
    play_leg(desk, pupils)
    assert "<progress" in desk.press("review/lab/generations", without="").text
    assert "<progress" in pupils[0].press("lab/generations", without="variation").text
    assert desk.press("review/lab/generations", without="luck").status_code == 400
    runner.work()
    rows = table_after(review(desk, "lab/generations/").text, "data-chart")
    starts = [decimal(one.means[-1]) for one in Lineage(desk.season).populations]
    assert [row[1] for row in rows] == [starts[0]] * 5 + [starts[1]] * 5
    assert len({row[2] for row in rows}) > 2
    flat = own_page(pupils[0], "lab/generations/?without=variation").text
    assert {tuple(row[1:]) for row in table_after(flat, "data-chart")} == {("5.0", "5.0")}
    assert "of 5 runs, 0 ended shyer, 0 bolder, and 5 about the same" in flat
    assert review(desk, "lab/generations/?without=&image").content.startswith(b"\x89PNG")
    assert "hidden-deck" not in str(list(desk.season.trials.values()))
