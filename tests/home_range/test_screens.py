"""What the screens say, over whole seasons with everything on."""

import re
from itertools import combinations
from math import dist
from pathlib import Path

import pytest
from django.conf import settings

from classrooms.home_range.screens import board, cards, stories
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.geometry import Geometry
from classrooms.home_range.screens.refusals import REFUSALS
from classrooms.room.refusals import SENTENCES
from games.home_range.bots import BOTS
from games.home_range.plan import make_plan
from games.home_range.predators import Predator, Species
from games.home_range.settings import Event, Settings
from games.home_range.simulate import play
from games.home_range.turtle import End
from tests.classroom import EVERYTHING, Desk, Pupil, class_in_play, new_season, state_of

HARSH = Settings.from_json({**EVERYTHING, "parasite_faces": 2, "lives": 2})
CAUSES = {
    End.TRAPPED: r"in reach, so your turtle lost a life",
    End.ROAD: r"A car hit your turtle on the road. The chance to get across was 50",
    End.PARASITES: r"you rolled a [12]\. That was one parasite too many",
    End.PREDATOR: r"attacked the boldest turtle|attacked\. You rolled a [123], too low",
    End.WILDFIRE: r"took its last life",
    End.POACHED: r"You rolled a [12]\. On a 1 or 2, poachers",
}


@pytest.fixture(scope="module")
def finished():
    return [play(make_plan(HARSH, f"s{n % 3}", f"p{n}"), 20, bot) for n in range(12) for bot in BOTS]


def test_every_loss_explains_itself_with_its_die(finished):
    seen = set()
    for state in finished:
        for turtle in (turtle for turtle in state.turtles.values() if turtle.end.is_loss):
            told = " ".join(line.text for line in stories.how_it_ended(state, turtle) if line.bad)
            assert re.search(CAUSES[turtle.end], told), (turtle.end, told)
            seen.add(turtle.end)
    assert seen == set(CAUSES)


def test_a_card_calls_it_bad_exactly_when_a_turtle_was_harmed(finished):
    harmed = set()
    for happening in (happening for state in finished for happening in state.happenings):
        for seat, effect in happening.effects.items():
            line = cards.meaning(happening.event, effect, happening.change_for(seat))
            if happening.event in (Event.WILDFIRE, Event.POACHING, Event.OUTBREAK):
                assert line.bad is effect.affected
                harmed.add((happening.event, line.bad))
            assert not (happening.event.good and line.bad)
            assert not effect.roll or f"rolled a {effect.roll}" in line.text
    assert len(harmed) == 6


def test_every_event_has_its_words_and_picture():
    assert set(EVENTS) == set(Event)
    assert all((settings.ASSETS / "static/art/events" / f"{event}.svg").is_file() for event in Event)


def test_every_move_that_home_range_refuses_has_a_sentence():
    source = "".join(path.read_text() for path in Path("games/home_range").glob("*.py"))
    reasons = set(re.findall(r'IllegalMove\(\s*"(\w+)"', source))
    assert len(reasons) > 10
    assert reasons <= {*SENTENCES, *REFUSALS}


@pytest.mark.django_db
def test_each_legal_move_is_offered_once_and_predators_stand_where_the_rules_have_them():
    desk, ada = class_in_play("Ada", {"road": True, "culverts": 4, "foxes": 2})
    for _ in range(4):
        state = state_of(desk.season)
        offered = re.findall(r'data-move="([^"]+)"', ada.text)
        assert offered == [str(move) for move in state.moves_of(state.turtles[1])]
        assert re.findall(r'data-predator="(\w+)"', ada.text) == [predator.at for predator in state.predators]
        ada.move()


@pytest.mark.django_db
def test_the_advice_names_only_controls_that_the_turtle_has():
    desk, *pupils = class_in_play("Ada Ben", {"road": True, "lives": 5})
    seen = set()
    while (view := pupils[0].view())["marks"].get("at"):
        advice = re.search(r'data-while="choose">(.*?)<span data-while', view["parts"]["task"])[1]
        kinds = set(re.findall(r'data-move="(\w+):', view["parts"]["choices"]))
        assert ("Tap a marked tile" in advice) == ("wait" not in kinds)
        assert ("arrow keys" in advice) == bool(kinds & {"step", "culvert"})
        assert ("risk the road" in advice) == (kinds == {"wait", "cross"})
        seen |= kinds
        pupils[0].move(-1, view)
        desk.next_call()
    assert {"wait", "step"} <= seen


@pytest.mark.parametrize("count", range(2, 7))
def test_predators_on_one_square_all_show_and_stay_on_it(count):
    land = make_plan(HARSH, "meadow", "meadow").landscape
    drawn = str(board.predators(land, [Predator(Species.FOX, 0, "c3")] * count))
    faces = [list(map(float, one)) for one in re.findall(r"translate\((\d+) (\d+)\) scale\(([\d.]+)", drawn)]
    centres = [(x + 50 * size, y + 50 * size) for x, y, size in faces]
    (left, top), radius = Geometry.of(land).corner("c3"), 40 * faces[0][2]
    assert len(centres) == count
    assert all(dist(*pair) > radius for pair in combinations(centres, 2))
    assert all(max(abs(x - left - 50), abs(y - top - 50)) + radius < 54 for x, y in centres)


@pytest.mark.django_db
def test_a_turtles_card_names_every_partner_and_nobody_else():
    season = new_season()
    ada, ben = Pupil(season, "Ada"), Pupil(season, "Ben")
    ada.add_partner("<Zoe>", is_one_name="on")
    Desk(season).press("start")
    named = [re.findall(r"<bdi translate=no>(.*?)<", one.view()["parts"]["turtle"]) for one in (ada, ben)]
    assert named == [["Ada", "&lt;Zoe&gt;"], ["Ben"]]
