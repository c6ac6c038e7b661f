import re

import pytest

from classrooms.home_range.screens import spoken
from classrooms.home_range.teaching import sheets
from games.contract import Phase, Role
from games.home_range import events
from games.home_range.design import EMPTY, completed
from games.home_range.landscape import Landscape
from games.home_range.plan import make_plan
from games.home_range.predators import Predator, Species
from games.home_range.settings import Event, Settings
from games.home_range.simulate import simulate
from games.home_range.state import State
from games.home_range.turtle import Temperament, Turtle
from games.race import board
from tests.classroom import EVERYTHING


def test_the_teachers_sheet_calls_the_season_that_a_class_would_play():
    rules = Settings.from_json(EVERYTHING)
    record = simulate(rules, "meadow", "deck", 5, "random")
    calls = sheets.calls(make_plan(rules, "meadow", "deck"))
    assert [call.habitat for call in calls] == record["calls"]
    for call, round in zip(calls, record["rounds"], strict=True):
        assert [{"rolls": list(w.rolls), "at": w.path[-1]} for w in call.wanders] == round["wander"]
        for news, event in zip(call.news, round["events"], strict=True):
            assert not event["patch"] or news.changes[0] == f"The patch: {' '.join(event['patch'])}"


def test_in_build_mode_the_sheet_lets_each_player_find_their_own_patch():
    plan = make_plan(Settings(mode="build", events=(Event.DEVELOPMENT,)), "meadow", "deck")
    (told,) = (change for call in sheets.calls(plan) for news in call.news for change in news.changes)
    for seat in range(5):
        home = completed(EMPTY, plan.chance, seat)
        first = next(at for at in told.split(": ")[1].split() if home.is_tile(at))
        assert events.change_map(Event.DEVELOPMENT, home, home, plan).patch == (first,)


@pytest.mark.parametrize("path", ["/rules/", "/rules/race/"])
def test_the_rules_download_as_one_file_that_needs_nothing_else(client, path):
    answer = client.get(path, {"download": ""})
    assert answer["Content-Disposition"].startswith("attachment")
    assert "How to play" in answer.text
    assert not re.search(r"\b(href|src)=", answer.text)


def test_the_rules_of_the_race_name_the_boards_own_squares(client):
    rows = re.findall(r"</svg> ([\d, ]+)</th><td>(.*?)</td>", client.get("/rules/race/").text)
    assert rows[0][0] == ", ".join(map(str, board.TURTLES))
    numbers = {int(square): re.findall(r"\d+", text) for square, text in rows[1:]}
    assert numbers == {at: [str(n)] if n else [] for at, n in {**board.JUMPS, **board.MISSED_TURNS}.items()}


def test_the_board_in_words_tells_tiles_roads_culverts_and_dangers():
    land = Landscape(("# R B", "FM B F", "- M M"), road_after_column=2, culverts=(("b2", "c2"),))
    turtle = Turtle(1, Role.STUDENT, Temperament.SHY, 1, 3).settled("b2")
    fox = Predator(Species.FOX, 1, "c1")
    state = State(make_plan(Settings(mode="build"), "s", "s"), land, (fox,), Phase.PLAY, 1).with_turtles(
        turtle
    )
    assert spoken.surroundings(state, land, "b2") == (
        "You are on b2: Basking. North: Refuge, safe inside a danger zone. "
        "East: a culvert to Food, danger zone. South: Mates. West: Food and Mates."
    )
    told = {square.at: square.text for row in spoken.rows(state, land, turtle) for square in row}
    assert told["a1"] == "a1: Rock."
    assert told["c1"] == "c1: Basking, fox, danger zone. Road to the west. One step away: Food."
    assert "Your turtle is here. A culvert to the east" in told["b2"]
