import json
import re
from collections import Counter

import pytest

from classrooms.coursework import seasons
from classrooms.home_range.forms.seasons import first_values, values_of
from classrooms.home_range.review.fair_test import FairTest
from classrooms.live import seating
from classrooms.models import Season
from games.home_range.presets import PRESETS, ROAD_TEST
from games.home_range.settings import Settings
from tests.classroom import Desk, Pupil, assert_replays, time_passes
from tests.games.home_range import referee
from tests.games.home_range.test_fair_test import trapped_in
from tests.home_range.known import own_page, plain, results_saved, review, rows_of, table_after
from tests.home_range.legs import (
    ROAD,
    choose,
    gathered,
    next_call,
    open_matches,
    play_leg,
    play_round,
    posted,
    turtle_of,
)
from tests.roster.school import Office

pytestmark = pytest.mark.django_db


def worlds(pupils):
    return [pupil.marks["world"] for pupil in pupils]


def test_the_class_is_dealt_evenly_and_swaps_with_the_same_traits():
    desk, pupils = gathered(ROAD, 12)
    assert "world" not in pupils[0].marks
    desk.press("start")
    first, turtles = worlds(pupils), list(map(turtle_of, pupils))
    assert set(Counter(zip(first, (t.temperament for t in turtles), strict=True)).values()) == {2}
    play_leg(desk, pupils)
    assert {(pupil.marks["phase"], pupil.marks["half"]) for pupil in pupils} == {("lobby", 2)}
    assert all(now != before for now, before in zip(worlds(pupils), first, strict=True))
    assert [t.boldness for t in map(turtle_of, pupils)] == [t.boldness for t in turtles]
    assert "Now the groups swap worlds" in pupils[0].text
    sides = plain(desk.view()["parts"]["worlds"])
    assert len(re.findall(r"This half: 6 of 6 still in play ?In all: Trapped on", sides)) == 2
    for page in ("debrief/", "lab/", "reflect/"):
        assert pupils[0].client.get(pupils[0].path + page).status_code == 409
    play_leg(desk, pupils)
    assert Season.objects.get().ended_at
    assert re.search("With the road: .* trapped on", plain(pupils[0].text))
    assert own_page(pupils[0], "debrief/")
    assert_replays(desk.season)


def test_neither_world_sees_a_card_first():
    desk, pupils = gathered(ROAD, call_seconds=30, rules={"lives": 5})
    desk.press("start")
    play_round(desk, pupils)
    quick = [pupil for pupil in pupils if pupil.marks["world"] == "control"]
    for pupil in quick:
        choose(pupil)
    assert {pupil.marks["round"] for pupil in pupils} == {1}
    assert {pupil.view()["parts"]["counter"] for pupil in pupils} == {"3 of 6 have moved"}
    time_passes(desk.season)
    assert len({(m["round"], m["call"], m["deadline"]) for m in (pupil.marks for pupil in pupils)}) == 1
    assert pupils[0].marks["round"] == 2
    desk.press("pause", on="on")
    assert all("frozen" in pupil.marks for pupil in pupils)
    desk.press("pause")
    one, other = open_matches(desk.season)
    for match in (one, other):
        desk.press("next", match=match.pk, round=2)
    assert [match.round for match in open_matches(desk.season)] == [3, 3]


def test_an_event_in_one_world_gives_both_the_time_to_read_it():
    desk, pupils = gathered({"change": {"events": ["drought"]}}, 2, {"lives": 5}, call_seconds=10)
    desk.press("start")
    for _round in range(4):
        play_round(desk, pupils)
        assert len({match.deadline for match in open_matches(desk.season)}) == 1
    assert sorted("data-event" in pupil.text for pupil in pupils) == [False, True]


def test_latecomers_the_removed_and_hatchlings():
    desk, pupils = gathered(ROAD, 3, {"lives": 1, "calls": 8})
    desk.press("start")
    larger = Counter(worlds(pupils)).most_common(1)[0][0]
    for pupil in pupils:
        pupil.move()
    late = Pupil(desk.season, "Late Lou")
    assert late.marks["world"] != larger
    choose(late)
    gone, unlucky = pupils[0], pupils[1]
    gones_world = gone.marks["world"]
    desk.press(f"people/{gone.player.pk}/remove", on="on")
    while not turtle_of(unlucky).end:
        next_call(desk)
    world = unlucky.marks["world"]
    unlucky.press("hatch")
    assert (turtle_of(unlucky).role, unlucky.marks["world"]) == ("hatchling", world)
    play_leg(desk, [late])
    assert (turtle_of(late).role, late.marks["world"]) == ("student", larger)
    assert (turtle_of(unlucky).role, unlucky.player.seats.count()) == ("student", 3)
    desk.press(f"people/{gone.player.pk}/remove")
    assert (gone.marks["half"], gone.marks["world"] == gones_world) == (2, False)
    play_leg(desk, [*pupils, late])
    assert_replays(desk.season)
    assert review(desk)


def test_removing_the_last_one_awaited_leaves_both_worlds_time_for_undo():
    desk, pupils = gathered(ROAD, 4)
    desk.press("start")
    for pupil in pupils[1:]:
        choose(pupil)
    desk.press(f"people/{pupils[0].player.pk}/remove", on="on")
    assert [(match.round, match.undo_time) for match in open_matches(desk.season)] == [(0, True)] * 2
    time_passes(desk.season)
    assert [match.round for match in open_matches(desk.season)] == [1, 1]


@pytest.mark.parametrize("pace", ["live", "own"])
def test_someone_alone_plays_both_worlds(pace):
    desk, pupils = gathered(ROAD, 2 * (pace == "live"), pace=pace)
    if pupils:
        play_leg(desk, pupils)
        play_leg(desk, pupils)
    alone = Pupil(desk.season)
    alone.join("Abe", catches_up="on")
    seen = []
    for _half in range(2):
        seen.append((alone.marks["half"], alone.marks["world"], turtle_of(alone).boldness))
        while choose(alone):
            pass
        finished, offered = alone.marks["seat"], "Play the other world" in alone.text
        answers = [alone.press("go-on", seat=finished).status_code for _press in range(2)]
        assert answers == ([204, 204] if offered else [409, 409])
    assert [len(set(column)) for column in zip(*seen, strict=True)] == [2, 2, 1]
    assert alone.player.seats.count() == 2
    assert "turtles were trapped on" in review(desk, "" if pace == "own" else "?group=caught_up").text
    assert_replays(desk.season)


def test_the_result_the_tally_and_the_files_are_those_of_the_records():
    desk, pupils = gathered(ROAD, 8, {"calls": 8})
    play_leg(desk, pupils)
    assert "This is the first half alone" in review(desk).text
    tallies = re.findall(r"Trapped on (\d+) of (\d+) moves", desk.view("projector/")["parts"]["worlds"])
    play_leg(desk, pupils)
    records = [json.loads(line) for line in review(desk, "downloads/records.jsonl").text.splitlines()]
    assert all(map(referee.check, records))
    assert tallies == [(str(sum(moves)), str(len(moves))) for moves in map(trapped_in, records[:2])]
    moves = {
        w: [m for r in records if r["world"] == w for m in trapped_in(r)] for w in ("control", "changed")
    }
    before, after = (int(100 * sum(own) / len(own) + 0.5) for own in moves.values())
    sentence = f"With the road, turtles were trapped on {after} calls in 100. Without the road, on {before}."
    page = review(desk, "?names=real").text
    assert sentence in page
    assert sentence in desk.client.get(f"{desk.path}results/?projector").text
    assert [row[0] for row in table_after(page, 'id="own-results"')] == [f"Kid {x}" for x in "ABCDEFGH"]
    rows = rows_of(review(desk, "downloads/turtles.csv").content)
    for world, own in moves.items():
        assert sum(int(row["times_trapped"]) for row in rows if row["world"] == world) == sum(own)
    assert results_saved(desk) == ["gap.png", "chance.png", "gains.png"]
    for world in desk.season.worlds.all():
        for tab in ("turtles/", "compare/", "downloads/"):
            assert review(desk, f"{tab}?world={world.pk}")
        assert len(table_after(review(desk, f"turtles/?world={world.pk}").text, 'id="counted"')) == 4


@pytest.mark.parametrize(("p", "said"), [(0.049, True), (0.05, False)])
def test_the_words_claim_no_more_than_the_shuffle(monkeypatch, p, said):
    desk, pupils = gathered(ROAD, 2)
    play_leg(desk, pupils)
    monkeypatch.setattr("games.home_range.fair_test.Finding.p", p)
    assert ("more than chance" in review(desk).text) is said


def test_a_half_that_was_cut_short_says_nothing_of_survival():
    desk, pupils = gathered({"change": {"lives": 1}}, 4)
    desk.press("start")
    for _round in range(3):
        play_round(desk, pupils)
    desk.press("end")
    assert "There is no result yet" in review(desk).text
    assert {pupil.marks["phase"] for pupil in pupils} == {"over"}


def test_a_rehearsal_has_a_result_of_its_computer_turtles():
    desk, _nobody = gathered({"change": {"foxes": 3}}, 0)
    seating.add_computers(desk.season.pk, 6)
    play_leg(desk, [])
    play_leg(desk, [])
    page = plain(review(desk).text)
    assert re.search(r"These are bots, not students.*With predators, \d+ of \d+ \(\d+%\) survived", page)
    assert "so there is no map of them" in page


def test_several_classes_are_pooled_first_and_then_paired():
    office = Office()
    desks = []
    for room in (office.classroom, office.teacher.classrooms.create(name="$9 \\b$ 組")):
        desk, pupils = gathered({"change": {"foxes": 4}}, 6, classroom=room)
        desks.append(desk)
        play_leg(desk, pupils)
    page = review(desks[0], "compare/").text
    rows = table_after(page, 'data-chart="gap"')
    assert [row[0] for row in rows] == ["All classes", "Year 8 (one half)", "$9 \\b$ 組 (one half)"]
    shares = [FairTest([desk.season]).finding.share("changed") for desk in desks]
    assert int(rows[0][2]) == int(100 * sum(s.part for s in shares) / sum(s.whole for s in shares) + 0.5)
    assert "Did personality matter, in all 6 turtles?" in page
    assert all(review(desks[0], f"compare/?image={number}").content for number in range(3))


def test_the_road_preset_gives_the_lessons_two_worlds_to_each_class():
    office = Office()
    other = office.teacher.classrooms.create(name="Year 9")
    posted(
        office,
        "/teach/seasons/new/",
        {**first_values("road_test"), "classes": [office.classroom.pk, other.pk]},
    )
    one, two = Season.objects.all()
    assert (Settings.from_json(one.settings), one.sequence) == (ROAD_TEST[0], {"change": ROAD_TEST[1]})
    assert [w.plan for w in one.worlds.all()] == [w.plan for w in two.worlds.all()]
    assert one.title == "Fair test: With the road"


@pytest.mark.parametrize("name", PRESETS)
def test_the_form_gives_the_preset_whose_balance_is_measured(name):
    assert PRESETS[name].to_json().items() <= first_values(name).items()


@pytest.mark.parametrize(
    ("change", "differs"),
    [
        ("culverts", {"culverts": 2}),
        ("predators", {"badgers": 3, "foxes": 3}),
        ("parasites", {"parasites": True}),
        ("disease", {"disease": True}),
        ("fewer-lives", {"lives": 1}),
        ("more-lives", {"lives": 3}),
        ("wildfire", {"events": ["wildfire"]}),
    ],
)
def test_each_change_on_the_form_makes_two_worlds_and_saving_again_keeps_them(change, differs):
    office = Office()
    posted(office, "/teach/seasons/new/", {**first_values(), "kind": "fair_test", "change": change})
    season = Season.objects.get()
    assert season.sequence == {"change": differs}
    plans = [world.plan for world in season.worlds.all()]
    Pupil(season, "Ada")
    assert posted(office, f"{Desk(season).path}edit/", values_of(season)).status_code == 302
    assert [world.plan for world in season.worlds.all()] == plans


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"change": ""}, "Choose the one change"),
        ({"change": "fewer-lives", "lives": 1}, "A turtle has 1 to 5 lives"),
        ({"change": "road", "mode": "build"}, "works only in Settle mode"),
        ({"change": "underpass"}, "needs the north–south road"),
    ],
)
def test_the_form_says_why_it_cannot_be_played(values, said):
    office, sent = Office(), {**first_values(), "kind": "fair_test", **values}
    assert said in plain(posted(office, "/teach/seasons/new/", sent).text)
    assert posted(office, "/teach/seasons/preview/", sent).status_code == 200
    assert not Season.objects.exists()


def test_a_fair_test_can_become_a_plain_season_before_it_starts():
    desk, (ada,) = gathered(ROAD, 1)
    seasons.change(desk.season.pk, Settings().to_json(), "meadow", sequence={})
    desk.press("start")
    assert (desk.season.worlds.get().label, "world" in ada.marks) == ("", False)


def test_under_the_printed_rule_the_review_says_why_a_road_can_seem_to_help():
    desk, pupils = gathered({"change": {"road": True}}, 2)
    play_leg(desk, pupils)
    assert "a road can seem to help" in review(desk).text
