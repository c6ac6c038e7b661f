"""The projector gives a reason for every life that a call costs."""

import re

import pytest

from classrooms.home_range.screens import toll
from classrooms.live import reading, seating
from tests.classroom import EVERYTHING
from tests.home_range.known import drawn_season, plain, play
from tests.home_range.legs import gathered, next_call, open_matches

pytestmark = pytest.mark.django_db


def test_a_life_lost_by_being_trapped_and_one_by_being_burnt():
    rules = {"lives": 3, "events": ["wildfire"]}
    season = drawn_season(["F F B", "F M R"], "FMRB", rules, plan={"event_calls": {"wildfire": 2}})
    desk, pupils = play(season, {"Ada": "c2 wait:c2", "Ben": "b1 stay:b1"}, rounds=1)
    ada, ben = (pupil.player.seats.get().name for pupil in pupils.values())
    # Ada is trapped on a Refuge, where the fire can't reach.
    told = f"Trapped, lost a life: {ada} Burnt, lost a life: {ben}"
    assert plain(desk.view("projector/")["parts"]["attacks"]) == told


def test_in_both_worlds_nobody_loses_a_life_unexplained():
    rules = {**EVERYTHING, "calls": 8, "lives": 4}
    desk, _nobody = gathered({"change": {"lives": 3}}, 0, rules)
    seating.add_computers(desk.season.pk, 30)

    def lives():
        together = reading.scene_of(desk.season.pk).stage.together
        return {
            one.seats[n].name: turtle.lives for one in together for n, turtle in one.state.turtles.items()
        }

    desk.press("start")
    next_call(desk)
    seen = set()
    while open_matches(desk.season)[0].round < 8:
        before = lives()
        next_call(desk)
        lines = re.findall(
            r'data-toll="([\w-]+)".*?<strong[^>]*>(.*?)</strong>', desk.view()["parts"]["attacks"]
        )
        costly = {key: names for key, names in lines if key not in ("shell", "fought_off")}
        told = {name for names in costly.values() for name in names.split(", ")}
        assert told == {name for name, left in lives().items() if left < before[name]}
        seen |= costly.keys()
    assert {f"hurt-{end}" for end in toll.HURT} <= seen
