"""Deaths and losses, as each screen tells them."""

import re

import pytest

from tests.classroom import Desk, Pupil, class_in_play, state_of, time_passes
from tests.home_range.known import (
    ROWS,
    SCRIPTS,
    drawn_season,
    plain,
    play,
    review,
    rows_of,
    table_after,
    totals,
)

pytestmark = pytest.mark.django_db
FOX = {"predators": [{"kind": "fox", "number": 1, "at": "b2"}]}


def part(view, name):
    return plain(view["parts"][name])


def turtle_name(pupil):
    return pupil.player.seats.first().name


def turtles_file(desk):
    return {row["student"]: row for row in rows_of(review(desk, "downloads/turtles.csv").content)}


@pytest.mark.parametrize("page", ["", "projector/"])
@pytest.mark.parametrize(
    ("rules", "plan", "script", "told"),
    [
        ({}, {}, "c2 wait:c2", "Out, with no habitat in reach"),
        ({"road": True, "crossing_chance": 0}, {}, "c2 cross:a1", "Out, hit on the road"),
        (
            {"parasites": True, "parasite_faces": 5, "parasite_limit": 1},
            {},
            "b2 step:b1",
            "too many parasites",
        ),
        ({"foxes": 1}, FOX, "b1 stay:b1", "Out, caught by a predator"),
        ({"events": ["wildfire"]}, {"event_calls": {"wildfire": 2}}, "b1 stay:b1", "caught in the wildfire"),
    ],
)
def test_each_call_says_who_is_out_and_why(page, rules, plan, script, told):
    terrain = {"road_after_column": 2, "culvert_sites": []}
    rules = {"lives": 1, "temperament": "chosen", **rules}
    season = drawn_season(["F F B", "F M R"], "FMRB", rules, plan=plan, terrain=terrain)
    ada = Pupil(season, "Ada")
    ada.send("temperament:bold")
    desk = Desk(season)
    desk.press("start")
    for move in f"settle:{script}".split():
        assert ada.send(move).status_code == 200
        desk.next_call()
    assert f"{told}: {turtle_name(ada)}" in part(desk.view(page), "attacks")
    assert "hurt" not in part(desk.view(page), "attacks")


def test_the_turtle_that_counts_comes_before_its_hatchling():
    desk, pupils = play(drawn_season(ROWS, "FMRB", {"lives": 1}), {"Fay": SCRIPTS["Fay"]}, rounds=1)
    fay = pupils["Fay"]
    fay.press("hatch")
    fay.send("settle:b2")
    for move in ("stay:b2", "step:c2", "step:c1"):
        fay.send(move)
        desk.next_call()
    assert part(fay.view(), "task").startswith("The season is over Trapped Hatchling: Survived")
    assert "Trapped · Hatchling: Survived" in part(desk.view(), "people")


def test_homework_lists_the_first_try_before_a_later_one():
    season = drawn_season(ROWS, "FMRB", {"lives": 1}, pace="own", more_tries=True)
    fay = Pupil(season, "Fay")
    for move in ("settle:c2", "wait:c2"):
        fay.send(move)
    fay.press("again")
    for move in f"settle:{SCRIPTS['Zoë']}".split():
        fay.send(move)
    assert part(fay.view(), "task").startswith("Your first try, which counts Trapped Try 2: Survived")
    assert "Trapped · Try 2: Survived" in part(Desk(season).view(), "people")


def test_every_lost_life_is_told_and_the_last_one_as_the_end():
    rules, plan = {"lives": 2, "events": ["wildfire"]}, {"event_calls": {"wildfire": 2}}
    _desk, pupils = play(drawn_season(["B M"], "FMRB", rules, plan=plan), {"Ada": "a1 wait:a1"}, rounds=1)
    assert part(pupils["Ada"].view(), "story").endswith(
        "Call 1: no Food tile was in reach, and it lost a life. "
        "The fire caught your turtle in the open and took its last life. Its season ended at call 2."
    )


def test_a_latecomer_is_not_told_that_it_was_the_boldest():
    plan = {"predators": [{"kind": "badger", "number": 1, "at": "a1"}]}
    season = drawn_season(["FM FM"], "FMRB", {"badgers": 1, "temperament": "chosen"}, plan=plan)
    desk, ada = Desk(season), Pupil(season, "Ada")
    ada.send("temperament:bold")
    desk.press("start")
    ada.send("settle:a1")
    desk.next_call()
    late = Pupil(season, "Lou")
    for move in ("temperament:shy", "settle:a1"):
        late.send(move)
    desk.next_call()
    desk.next_call()
    assert "the boldest turtle in its zone: yours" in part(ada.view(), "story")
    assert "so bolder classmates don't draw the attack away. It lost a life." in part(late.view(), "story")


def test_the_projector_explains_zones_and_a_refuge_in_one_looks_safe():
    rules = {"foxes": 1, "events": ["poaching"]}
    season = drawn_season(ROWS, "FMRB", rules, plan={**FOX, "event_calls": {"poaching": 2}})
    desk, _pupils = play(season, {"Ada": "a1"}, rounds=0)
    wall = desk.view("projector/")
    assert part(wall, "legend") == "Danger zone Safe in a refuge"
    assert wall["parts"]["animals"].count("#safe") == 1
    desk.next_call()
    assert "Poachers searched here" in part(desk.view("projector/"), "legend")


def test_figures_count_only_what_students_chose_to_do():
    scripts = {
        "Played": SCRIPTS["Zoë"],
        "Also": "a3 step:a2 step:b2",
        "Never": "-",
        "Left": "a1 stay:a1",
        "Back": "b2 step:b1 remove",
    }
    season = drawn_season(["F F B", "F M R", "B F B"], "FMRB", {"lives": 2})
    desk, pupils = play(season, scripts, rounds=2)
    desk.press(f"people/{pupils['Back'].player.pk}/remove")
    for move in ("step:c2", "step:c1"):
        for name in ("Played", "Also"):
            pupils[name].send(move)
        desk.next_call()
    found = turtles_file(desk)
    columns = ("group", "outcome", "no_verdict", "last_call")
    assert {name: tuple(map(found[name].get, columns)) for name in ("Played", "Never", "Left", "Back")} == {
        "Played": ("class", "survived", "", "4"),
        "Never": ("uncounted", "did_not_play", "did_not_play", "0"),
        "Left": ("class", "left", "away", "1"),
        "Back": ("class", "left", "removed", "1"),
    }
    assert found["Left"]["ruled_end"] == "trapped"
    assert totals(review(desk).text) == {"turtles": 4, "survived": 2, "died": 0, "left": 2, "eggs": 8}
    page = review(desk, "turtles/?names=real").text
    assert [row[2:5] for row in table_after(review(desk).text, 'data-chart="survival"')][:2] == [
        ["4", "0", "2"],
        ["2", "0", "0"],
    ]
    for listed in (plain(page), part(desk.view(), "people")):
        assert "Lost while away, counts to call 1" in listed
        assert "Removed, counts to call 1" in listed
        assert "Did not play" in listed


def test_a_season_that_only_abandoned_turtles_could_move_says_what_it_waits_for():
    season = drawn_season(ROWS, "FMRB", {"lives": 1}, call_seconds=10)
    desk, pupils = play(season, {"Fay": SCRIPTS["Fay"], "Gone": "b1"}, rounds=1)
    assert not desk.view()["parts"]["stalled"]
    time_passes(season)
    assert state_of(season).round == 2
    for page in ("", "projector/"):
        assert "Press “Next call” to move for them" in part(desk.view(page), "stalled")
    assert "waiting for a turtle to move" in part(pupils["Fay"].view(), "stalled")
    pupils["Gone"].move()
    assert not desk.view()["parts"]["stalled"]


def test_a_dead_turtle_has_no_rests_to_go():
    rules = {"lives": 1, "disease": True, "disease_faces": 5}
    _desk, pupils = play(drawn_season(["M -"], "MFRB", rules), {"Ada": "a1 stay:a1 wait:a1"}, rounds=2)
    assert state_of(pupils["Ada"].season).turtles[1].sick
    assert part(pupils["Ada"].view(), "turtle").endswith("Health –")


def test_a_browser_translates_no_name_or_code():
    desk, ada = class_in_play("Adalind", {"foxes": 4, "badgers": 4})
    ada.play_on()
    desk.finish()
    room = desk.season.classroom_id
    pages = [ada.text, *(" ".join(desk.view(page)["parts"].values()) for page in ("", "projector/"))]
    pages += [review(desk, page).text for page in ("", "turtles/", "turtles/?names=real", "turtles/1/")]
    pages += [desk.client.get(f"/teach/classes/{room}/{page}").text for page in ("", "gradebook/")]
    for page in pages:
        rest = re.sub(r'<(\w+)[^>]* translate="?no"?[^>]*>.*?</\1>|<title>.*?</title>', "", page, flags=re.S)
        assert not re.search(f"Adalind|{turtle_name(ada)}|{desk.season.spaced_code}", plain(rest))
