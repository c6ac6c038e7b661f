"""Whatever a class does, in whatever order."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classrooms.live import seating
from classrooms.live.rulebooks import rulebook_of
from classrooms.models import Match, Result, Season, Snapshot
from classrooms.models.seasons import new_stamp
from games.home_range.design import EMPTY, completed, to_draft
from tests.classroom import EVERYTHING, Desk, Pupil, assert_replays, class_in_play, new_season, state_of
from tests.live.workers import assert_remembers_rightly

pytestmark = pytest.mark.django_db
quick = settings(
    max_examples=6, derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
BUILD = {"mode": "build", "parasites": True, "events": ["wildfire", "poaching", "spring_rain"]}
DEEDS = ["move", "move", "move", "next", "next", "join", "remove", "undo", "hatch", "pause", "resume"]


def any_move(pupil, number):
    state, seat = state_of(pupil.season), pupil.marks["seat"]
    if state.settings.building and state.turtles[seat].at is None:
        laid = completed(EMPTY, state.plan.chance, number)
        pupil.send(f"settle:{laid.tiles[0]}" if number % 3 else "", draft=to_draft(laid))
    elif offered := re.findall(r'data-move="([^"]+)"', pupil.text):
        pupil.send(offered[number % len(offered)])


lessons = given(
    st.sampled_from([EVERYTHING, BUILD]),
    st.lists(st.tuples(st.sampled_from(DEEDS), st.integers(0, 99)), min_size=20, max_size=40),
)


def taught(rules, deeds, after_each=lambda desk, pupils: None):
    desk = Desk(new_season({**rules, "calls": 8, "lives": 1}))
    pupils = [Pupil(desk.season, name) for name in ("Ada", "Ben")]
    seating.add_computers(desk.season.pk, 1)
    desk.press("start")
    for deed, number in deeds:
        pupil, match = pupils[number % len(pupils)], Match.objects.get(season=desk.season)
        if match.is_over:
            break
        if deed == "move":
            any_move(pupil, number)
        elif deed == "next":
            desk.press("next", match=match.pk, round=match.round)
        elif deed == "join":
            pupils.append(Pupil(desk.season, f"Late {len(pupils)}"))
        elif deed in ("remove", "undo"):
            desk.press(f"people/{pupil.player.pk}/remove", on=deed == "remove")
        elif deed == "hatch":
            pupil.press("hatch")
        else:
            desk.press("pause", on=deed == "pause")
        after_each(desk, pupils)
    return desk, pupils


@quick
@lessons
def test_a_worker_that_remembers_draws_what_a_new_one_would(rules, deeds):
    def compare(desk, pupils):
        assert_remembers_rightly(desk.season)

    # Nearly everything that a teacher does makes a worker forget.
    students_alone = [(deed if deed in ("move", "next", "join") else "hatch", n) for deed, n in deeds]
    taught(rules, students_alone + deeds, compare)


@quick
@lessons
def test_the_log_replays_to_the_snapshot_and_the_result(rules, deeds):
    desk, pupils = taught(rules, deeds)
    assert_replays(desk.season)
    desk.press("end")
    assert_replays(desk.season)
    assert all(pupil.marks["phase"] == "over" for pupil in pupils)
    assert desk.view("projector/")["marks"]["phase"] == "over"


def record_with(orders):
    desk, *pupils = class_in_play("Ada Ben Cem", {**EVERYTHING, "calls": 4})
    for order in orders:
        for pupil in [pupils[place] for place in order if pupils[place].choices()]:
            pupil.move(-1)
    desk.finish()
    return Result.objects.get(match__season=desk.season).record


@settings(quick, max_examples=3)
@given(st.lists(st.permutations([0, 1, 2]), min_size=4, max_size=4))
def test_the_order_of_clicks_changes_nothing(orders):
    assert record_with(orders) == record_with([[2, 1, 0]] * 4)


def rewrite_the_future(season):
    """Other seeds, and another order for the cards and events that are still to come."""
    state = state_of(season)
    plan, now = state.plan, state.round
    coming = {event: call for event, call in plan.event_calls.items() if call > now}
    plan = replace(
        plan,
        seed="other",
        play_seed="other",
        deck=plan.deck[:now] + plan.deck[now:][::-1],
        event_calls={**plan.event_calls, **dict.fromkeys(coming, 99)},
    )
    Snapshot.objects.filter(match__season=season).update(
        state=rulebook_of(season).rules.dump(replace(state, plan=plan))
    )
    Season.objects.filter(pk=season.pk).update(stamp=new_stamp(), room_stamp=new_stamp())


@quick
@given(st.sampled_from([EVERYTHING, BUILD]), st.integers(0, 8), st.text("abc", min_size=1, max_size=3))
def test_no_view_holds_a_secret(rules, calls, ending):
    """Nothing that is sent depends on a seed, a coming call or a coming event, or names a classmate."""
    season = new_season({**rules, "calls": 8}, seed=f"landseed{ending}", play_seed=f"deckseed{ending}")
    desk, ada = Desk(season), Pupil(season, "Ada")
    Pupil(season, "Zebedee")
    desk.press("start")
    for _ in range(calls):
        desk.next_call()

    def seen():
        views = [ada.view(), desk.view("projector/")]
        return [(view["parts"], view["marks"]) for view in views], ada.client.get(f"{ada.path}rules/").text

    pages = ada.client.get(ada.path).text + desk.client.get(f"{desk.path}projector/").text
    before = seen()
    for secret in ("landseed", "deckseed", "Zebedee"):
        assert secret not in pages + json.dumps(before)
    rewrite_the_future(season)
    assert seen() == before
