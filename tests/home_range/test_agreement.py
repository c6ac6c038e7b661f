"""Every screen and file agrees with the record, which is read here a second time, from its JSON alone."""

import json
import re
from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from classrooms.home_range.screens.words import ENDS
from tests.classroom import EVERYTHING, Desk, Pupil, new_season, state_of
from tests.home_range.known import plain, review, rows_of, table_after, totals

LOSSES = ("trapped", "road", "parasites", "predator", "wildfire", "poached")
HABITS = {"Keen": 1, "Kind": 1, "Kit": 1, "Kai": 1, "Risky": 1, "Dreamy": 0.6, "Idle": 0.25, "Never": 0}
"""The chance that each chooses in a round."""


def play(season, dice):
    """Returns who chose at all, and what the projector said of each turtle's end."""
    desk, pupils = Desk(season), {name: Pupil(season, name) for name in HABITS}
    desk.press("start")
    chose, on_the_wall = set(), {}
    while state_of(season).phase != "over":
        for name, pupil in pupils.items():
            text = " ".join((seen := pupil.view())["parts"].values())
            moves = re.findall(r'data-move="((?:settle|stay|step|culvert|wait|search|cross):\w+)"', text)
            moves = [move for move in moves if name == "Risky" or not move.startswith("cross")]
            if moves and dice.random() < HABITS[name]:
                assert pupil.send(dice.choice(moves), seen).status_code == 200
                chose.add(name)
        desk.next_call()
        toll = desk.view("projector/")["parts"]["attacks"]
        for end, names in re.findall(r'data-toll="(\w+)".*?<strong[^>]*>(.*?)</strong>', toll):
            for name in names.split(", ") if end in LOSSES else ():
                assert name not in on_the_wall
                on_the_wall[name] = end
    return desk, pupils, chose, on_the_wall


def by_the_record(record, seat, chose):
    """Its end, the lives that it lost, its outcome in the files and its fate in words."""
    id = f"t{seat}"
    last = record["rounds"][-1]["turtles"][id]
    automatic = [
        move["auto"] for round in record["rounds"] for move in round["moves"] if move["turtle"] == id
    ]
    end, lost = last["end"], record["settings"]["lives"] - last["lives"]
    if not chose:
        return end, lost, "did_not_play", "Did not play"
    if end in LOSSES and automatic[-2:] == [True, True]:
        return end, lost, "left", "Lost while away"
    return end, lost, "died" if end in LOSSES else end, str(ENDS[end])


class TestAgreement(TestCase):
    @settings(max_examples=8)
    @given(seed=st.integers(0, 10**6), lives=st.integers(1, 5), deadly=st.booleans())
    def test_on_lives_lost_fate_and_cause(self, seed, lives, deadly):
        rules = {**EVERYTHING, "calls": 8, "lives": lives, "deadly_attacks": deadly, "parasite_limit": 2}
        rules["searching"] = lives > 2
        season = new_season(rules, seed=f"land-{seed}", play_seed=f"deck-{seed}", auto_close=False)
        desk, pupils, chose, on_the_wall = play(season, Random(seed))

        record = json.loads(review(desk, "downloads/record.json").text)
        files = {row["student"]: row for row in rows_of(review(desk, "downloads/turtles.csv").content)}
        listed = review(desk, "turtles/?names=real").text
        tables = [
            table_after(listed[found.start() :], "<table") for found in re.finditer("<table data-s", listed)
        ]
        reviewed = {row[0].split()[0]: row for table in tables for row in table}
        dashboard = {
            plain(row).split()[0]: plain(row) for row in desk.view()["parts"]["people"].split("</li>")[:-1]
        }
        book = desk.client.get(f"/teach/classes/{season.classroom_id}/gradebook.csv").content
        progress = {row["student"]: row[f"{season.code} progress"] for row in rows_of(book)}
        outcomes = Counter()
        for name, pupil in pupils.items():
            seat = pupil.player.seats.get()
            end, lost, outcome, fate = by_the_record(record, seat.number, name in chose)
            outcomes[outcome] += 1
            own = pupil.view()["parts"]
            assert ("Your turtle survived!" if end == "survived" else str(ENDS[end])) in plain(own["task"])
            assert own["turtle"].count("#life-lost") == lost
            assert ("don't count how it ended" in plain(own["story"])) == (
                outcome in ("left", "did_not_play")
            )
            if end == "survived":
                assert plain(own["story"]).count("lost a life") == lost
            assert on_the_wall.get(seat.name, "survived") == end
            assert fate in dashboard[name]
            assert fate in " ".join(reviewed[name][1:3])
            assert reviewed[name][-1] == files[name]["lives_lost"] == str(lost)
            assert (files[name]["outcome"], files[name]["ruled_end"]) == (outcome, end)
            assert files[name]["cause"] == (end if outcome == "died" else "")
            if outcome != "survived":
                assert progress[name] == {"did_not_play": "not_started", "left": "started"}.get(
                    outcome, "finished"
                )
        summary = totals(review(desk).text)
        assert [summary.get(key, 0) for key in ("survived", "died", "left")] == [
            outcomes[key] for key in ("survived", "died", "left")
        ]
        alive = f"{outcomes['survived']} of {outcomes['survived'] + outcomes['died']} still alive"
        assert alive in plain(desk.view("projector/")["parts"]["task"])
