"""The downloaded files alone give every chart's figures, whoever was absent, away, removed or late."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest

from classrooms.common.spreadsheets import csv_bytes
from classrooms.coursework.evidence import evidence_of
from classrooms.home_range.screens.words import ENDS
from games.chance import Chance
from games.home_range.fair_test import Finding, Share, Subject
from games.home_range.landscape import Landscape
from games.home_range.odds import starting_odds
from games.home_range.presets import NATURAL_SELECTION
from tests.classroom import Desk, Pupil, new_season
from tests.home_range import by_hand
from tests.home_range.by_hand import having, in_100, tenths, total
from tests.home_range.known import plain, review, rows_of, table_after
from tests.home_range.legs import ROAD, choose, gathered, open_matches, play_round

pytestmark = pytest.mark.django_db
HUNTED = {"foxes": 4, "badgers": 4, "lives": 2, "deadly_attacks": True}
WORLDS = ("control", "changed")


def odd_leg(desk, pupils, stop_at=None, first=True):
    """One never chooses and one drifts off. In the first leg one is removed, one taken out and one late."""
    _absent, drifter, removed, taken_out, *steady = pupils
    desk.press("start")
    while (matches := open_matches(desk.season)) and matches[0].is_running:
        call = matches[0].round
        if call == stop_at:
            desk.press("end")
            break
        if first and call == 2:
            desk.press(f"people/{removed.player.pk}/remove", on="on")
            desk.press(f"people/{taken_out.player.pk}/leave-out", on="on")
            steady.append(late := Pupil(desk.season, "Lou Late"))
            pupils.append(late)
        there = [drifter] * (call < 2) + [removed] * (first and call < 2)
        play_round(desk, [*there, taken_out, *steady])


def download(desk, name="turtles.csv"):
    return rows_of(review(desk, f"downloads/{name}").content)


def students_file(desk):
    return rows_of(csv_bytes(evidence_of(desk.season).file()))


def chart(page, name):
    return table_after(page, f'data-chart="{name}"')


def odds_in(record):
    land, settings = record["landscape"], record["settings"]
    land = Landscape(**{**land, "rows": tuple(land["rows"]), "culverts": tuple(map(tuple, land["culverts"]))})
    odds = starting_odds(
        land, *(settings[key] for key in ("calls", "lives", "crossing_chance", "crossing_from"))
    )
    return {at: f"{in_100(round(chance, 11) + 1e-12 * (0 < chance < 1))}%" for at, chance in odds.items()}


def assert_a_seasons_charts(page, rows):
    assert [(int(r[2]), int(r[3]), int(r[5][:-1])) for r in chart(page, "survival")] == by_hand.survival(rows)
    named = {str(words): end.value for end, words in ENDS.items()} | {"No verdict": "left"}
    assert {named[name]: int(count) for name, count in chart(page, "causes")} == by_hand.causes(rows)
    assert Counter({eggs: int(n) for eggs, n in chart(page, "eggs")}) == Counter(row["eggs"] for row in rows)


@pytest.mark.parametrize("stop_at", [None, 5])
def test_a_season(stop_at):
    desk, pupils = gathered({}, 9, {**HUNTED, "foxes": 2, "calls": 8, "events": ["wildfire"]})
    odd_leg(desk, pupils, stop_at)
    everyone, page = download(desk), review(desk).text + review(desk, "turtles/").text
    rows = having(everyone, group="class")
    assert (len(everyone), len(rows)) == (10, 7)
    assert {"away", "removed"} < {row["no_verdict"] for row in rows} or stop_at
    assert_a_seasons_charts(page, rows)
    moves = having(download(desk, "moves.csv"), group="class")
    assert {r[0]: list(map(int, r[2:])) for r in chart(page, "map")} == by_hand.lived_and_died(rows, moves)
    ours = students_file(desk)
    for column, temperament in enumerate(("shy", "aggressive", "bold"), 1):
        alive = [f"{share}%" for *_counts, share in by_hand.survival(having(ours, temperament=temperament))]
        assert [row[column] for row in chart(page, "temperament")][: len(alive)] == alive
    odds, starts = (
        odds_in(review(desk, "downloads/record.json").json()),
        Counter(row["start"] for row in rows),
    )
    assert {r[0]: r[2:] for r in chart(review(desk, "turtles/").text, "odds")} == {
        at: [odds[at], str(starts[at])] for at in odds
    }

    evidence, groups = (
        evidence_of(desk.season),
        [having(ours, temperament=t) for t in ("shy", "aggressive", "bold")],
    )
    lost = [(len(own), total(own, "lives_lost_to_predators")) for own in (ours, *groups)]
    assert lost[0][1] > 0
    assert [row[1:] for row in evidence.chart("attacks").rows] == [(n, x, tenths(x, n)) for n, x in lost]
    shown = evidence.chart("survived")
    assert [list(row[1:3]) for row in (shown.rows if shown else ())] == [
        counts for counts in map(by_hand.survived, groups) if counts[0]
    ]
    assert bool(shown) is (stop_at is None)


def test_home_ranges():
    desk, pupils = gathered({}, 6, {"mode": "build", "lives": 1})
    odd_leg(desk, pupils)
    shown = [(float(row[0]), row[1]) for row in chart(review(desk, "turtles/").text, "mixing")]
    for rows in (having(download(desk), group="class"), students_file(desk)):
        assert sorted((float(row["mixing"]), row["calls_survived"]) for row in rows) == shown


def test_homework_counts_a_death_before_the_last_call_in_its_share_of_survivors():
    season = new_season({**HUNTED, "calls": 8, "lives": 1}, pace="own")
    for pupil in [Pupil(season, name) for name in ("Ada", "Ben", "Cem")]:
        pupil.play_on()
    rows = download(Desk(season))
    assert any(int(row["last_call"]) < 8 for row in having(rows, outcome="died"))
    assert sum(row[1] for row in evidence_of(season).chart("survived").rows) == total(rows, "judged") == 3


@pytest.mark.parametrize(
    ("change", "measure", "stop_at"),
    [(ROAD["change"], "trapped", None), ({"foxes": 4}, "survival", 3), ({"disease": True}, "eggs", 0)],
)
def test_a_fair_test(change, measure, stop_at):
    desk, pupils = gathered({"change": change}, 9, {"lives": 1})
    odd_leg(desk, pupils)
    odd_leg(desk, pupils, stop_at, first=False)
    page, rows = review(desk).text, having(download(desk), group="class")
    records = [json.loads(line) for line in review(desk, "downloads/records.jsonl").text.splitlines()]
    for own in (rows, students_file(desk)):
        shares = [by_hand.measure(measure, having(own, world=world)) for world in WORLDS]
        figures = [tenths(*one) if measure == "eggs" else str(in_100(Fraction(*one))) for one in shares]
        assert chart(page, "gap") == [["All classes", *figures]]

    played, subjects = [row for row in rows if row["moves"] != "0"], []
    for name in dict.fromkeys(row["turtle_name"] for row in played):
        one, *_rest = own = having(played, turtle_name=name)
        first = WORLDS[(one["world"] == "changed") == (one["half"] == "1")]
        halves = tuple(Share(*by_hand.measure(measure, having(own, half=half))) for half in (1, 2))
        subjects.append(Subject(one["temperament"], first, halves))
    finding = Finding(subjects, Chance(records[0]["play_seed"]))
    assert int(chart(page, "chance")[2][1]) == round(1000 * finding.p)

    if measure == "trapped":
        before, after = map(odds_in, records[:2])
        assert {row[0]: row[2:4] for row in chart(page, "gains")} == {
            at: [before[at], after[at]] for at in after
        }
        world = desk.season.worlds.get(leg=2, label="changed")
        page = review(desk, f"turtles/?world={world.pk}").text
        assert_a_seasons_charts(page, having(rows, half=2, world="changed"))
    if stop_at == 0:
        assert {(row["outcome"], row["no_verdict"]) for row in having(download(desk), half=2)} == {
            ("stopped", "")
        }


@pytest.mark.parametrize("ending", ["played out", "between two", "ended between two", "ended in play"])
def test_generations(ending):
    settings, change = NATURAL_SELECTION
    desk, pupils = gathered({"generations": 2, "change": change}, 9, {**settings.to_json(), "calls": 4})
    odd_leg(desk, pupils)
    if ending == "ended between two":
        desk.press("end")
    elif ending != "between two":
        odd_leg(desk, pupils, 2 if ending == "ended in play" else None, first=False)
    page, everyone = review(desk).text, download(desk)
    rows, family = having(everyone, group="class"), having(everyone, in_population=1)
    assert len(having(family, generation=1)) - len(having(rows, generation=1)) == 2
    assert {row["generation"] for row in rows} == ({"1", "2", "3"} if ending == "played out" else {"1", "2"})
    for own in (rows, students_file(desk)):
        means = [line for world in WORLDS for line in by_hand.boldness(having(own, world=world))]
        assert [row[1:] for row in chart(page, "boldness")] == means

    names = {row["turtle"]: row["turtle_name"] for row in everyone}
    assert len(names) == len(everyone)
    tree = [
        [
            row["turtle_name"],
            row["boldness"],
            names.get(row["parent"], ""),
            row["young"],
            row["group"] != "class",
        ]
        for world in WORLDS
        for row in having(family, world=world)
    ]
    assert [[*row[1:5], bool(row[5])] for row in chart(page, "tree")] == tree
    for row in (row for row in family if row["young"]):
        assert int(row["young"]) == len(having(family, parent=row["turtle"]))
        assert int(row["ruled_eggs"]) > 0 or row["young"] == "0"
    latest = max(row["generation"] for row in rows)
    going_on = {row["founder"] for row in having(family, generation=latest)}
    firsts = [[row["turtle"] in going_on for row in having(rows, world=w, generation=1)] for w in WORLDS]
    assert re.findall(r"the lines of (\d+) of the first (\d+)", page) == [
        (str(sum(own)), str(len(own))) for own in firsts
    ]
    if ending == "played out":
        assert review(desk, "?image=tree&download").content.startswith(b"\x89PNG")


def test_the_young_of_a_generation_that_never_began_are_not_blamed_for_it():
    desk, pupils = gathered({"generations": 3}, 2)
    desk.press("start")
    while open_matches(desk.season)[0].is_running:
        play_round(desk, pupils)
    desk.press("end")
    young = having(download(desk), generation=2)
    assert [(row["student"], row["outcome"], row["no_verdict"]) for row in young] == [
        ("Kid A", "hatched", ""),
        ("Kid B", "hatched", ""),
    ]
    world = desk.season.worlds.get(leg=2).pk
    page = review(desk, f"turtles/?world={world}").text
    assert {tuple(row[1:3]) for row in table_after(page, 'id="counted"')} == {
        ("Hatched", "Ended before its first call")
    }
    tabs = ("compare/", "downloads/", f"turtles/{young[0]['turtle']}/")
    shown = [
        page,
        *(review(desk, f"{tab}?world={world}").text for tab in tabs),
        str(desk.view()),
        pupils[0].text,
    ]
    assert not re.search("ade no choice|made a choice|Did not play", plain(" ".join(shown)))


def test_the_projector_has_the_same_mean_as_the_chart():
    desk, pupils = gathered({"generations": 2, "change": {"foxes": 1}}, 6)
    desk.press("start")
    desk.press(f"people/{pupils[0].player.pk}/leave-out", on="on")
    for pupil in pupils:
        choose(pupil)
    wall = plain(desk.view("projector/")["parts"]["worlds"])
    while open_matches(desk.season)[0].is_running:
        play_round(desk, pupils)
    assert sorted(re.findall(r"of (\d) still in play", wall)) == ["2", "3"]
    shown = [row[-1] for row in chart(review(desk).text, "boldness") if row[0].endswith(": 1")]
    assert re.findall(r"Mean boldness: ([\d.]+)", wall) == shown
