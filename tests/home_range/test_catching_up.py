"""Anyone who missed a part can do that part, and the class's figures stay as they were."""

import pytest

from classrooms.coursework.catalogue import listing_of
from classrooms.home_range.review.results import outcomes
from classrooms.home_range.screens.outcomes import Group
from classrooms.live.reading import scene_of
from classrooms.models import Player, Season
from tests.classroom import Desk, Pupil, assert_replays, new_season
from tests.coursework.work import write
from tests.home_range.known import review
from tests.home_range.legs import ROAD, choose, gathered, play_leg, populations, turtle_of
from tests.lessons import classes as guided

pytestmark = pytest.mark.django_db
OTHER_WORLD, ON_MY_OWN = "Play the other world", "Catch up on my own"


def offer(pupil):
    return pupil.view()["parts"].get("missed", "")


def play_alone(pupil):
    while choose(pupil):
        pass


def counted(season, group):
    found = (one for one in outcomes(Season.objects.get(pk=season.pk)) if one.group is group)
    return [(one.seat.number, one.seat.match.world.label, repr(one.counted)) for one in found]


def progress(pupil):
    stage = scene_of(pupil.season.pk).stage
    found = listing_of(stage.season).screens.progress(stage, stage.players[pupil.player.pk])
    return found.reached, found.late


def missing_a_half(desk, pupils, how, before_each=lambda: None):
    """Gives the one who missed it, the half, and the world that they did play."""
    *others, zoe = pupils
    if how == "joins between":
        others = pupils
    before_each()
    desk.press("start")
    worlds = [zoe.marks["world"]]
    play_leg(desk, [*others, zoe] if how == "misses the second" else others)
    if how == "joins between":
        zoe = Pupil(desk.season, "Zoe Late")
    assert not offer(zoe)
    worlds.append(zoe.marks["world"])
    play_leg(desk, others if how == "misses the second" else [*others, zoe])
    return (zoe, 2, worlds[0]) if how == "misses the second" else (zoe, 1, worlds[1])


@pytest.mark.parametrize("how", ["misses the first", "misses the second", "joins between"])
def test_someone_who_missed_one_half_plays_the_other_world_once(how):
    desk, pupils = gathered(ROAD, 3, {"calls": 4, "lives": 5})
    zoe, half, played = missing_a_half(desk, pupils, how)
    before, boldness, seat = counted(desk.season, Group.CLASS), turtle_of(zoe).boldness, zoe.marks["seat"]
    assert not offer(pupils[0])
    assert pupils[0].press("catch-up").status_code == 409
    assert OTHER_WORLD in offer(zoe)
    assert zoe.client.get(f"{zoe.path}debrief/").status_code == 200

    assert [zoe.press("catch-up", seat=seat).status_code for _double_click in range(2)] == [204, 204]
    other = ({"control", "changed"} - {played}).pop()
    assert (zoe.marks["half"], zoe.marks["world"], turtle_of(zoe).boldness) == (half, other, boldness)
    assert progress(zoe) == ("started", True)
    play_alone(zoe)

    assert progress(zoe) == ("finished", True)
    assert OTHER_WORLD not in zoe.text
    assert "Did not play" not in zoe.text + desk.view()["parts"]["people"]
    assert [zoe.press(button).status_code for button in ("catch-up", "go-on")] == [409, 409]
    assert counted(desk.season, Group.CLASS) == before
    assert [world for _seat, world, _history in counted(desk.season, Group.CAUGHT_UP)] == [other]
    assert review(desk, "?group=caught_up").status_code == 200
    assert_replays(desk.season)


def test_a_half_that_the_class_never_played_is_missed_only_by_those_who_played_nothing():
    desk, (ada, ben, idle) = gathered(ROAD, 3)
    play_leg(desk, [ada, ben])
    desk.press("end")
    assert not offer(ada)
    assert ON_MY_OWN in offer(idle)
    idle.press("catch-up")
    worlds = {idle.marks["world"]}
    play_alone(idle)
    assert OTHER_WORLD in idle.text
    idle.press("go-on")
    assert worlds | {idle.marks["world"]} == {"control", "changed"}


def plain_season_with_an_idler():
    desk = Desk(new_season({"calls": 4, "lives": 5}))
    ada, idle = Pupil(desk.season, "Ada"), Pupil(desk.season, "Ida")
    desk.press("start")
    choose(ada)
    assert idle.press("catch-up").status_code == 409
    desk.press("end")
    return desk, ada, idle


def test_someone_who_typed_the_code_but_never_played_catches_up():
    desk, ada, idle = plain_season_with_an_idler()
    before = counted(desk.season, Group.CLASS)
    assert not offer(ada)
    assert idle.join("Ida").url == idle.path
    assert ON_MY_OWN in offer(idle)
    idle.press("catch-up")
    assert idle.client.get(f"{idle.path}debrief/").status_code == 409
    play_alone(idle)
    assert progress(idle) == ("finished", True)
    assert not offer(idle)
    assert idle.press("catch-up").status_code == 409
    assert counted(desk.season, Group.CLASS) == before
    assert len(counted(desk.season, Group.CAUGHT_UP)) == 1
    shown = idle.text + desk.view()["parts"]["people"] + idle.client.get(f"{idle.path}debrief/").text
    assert not [words for words in ("Did not play", "Made no choice", "Hatchling") if words in shown]
    assert_replays(desk.season)


def test_a_lock_a_deck_in_use_and_a_try_under_another_turtle_each_keep_them_out():
    desk, ada, idle = plain_season_with_an_idler()
    desk.press("lock", on="on")
    assert not offer(idle)
    assert "locked" in idle.press("catch-up").text
    desk.press("lock")
    other = new_season(classroom=desk.season.classroom.teachers.get().classrooms.create(name="9"))
    assert "once the other classes have played it too" in idle.press("catch-up").text
    Desk(other).press("end")
    Player.objects.filter(pk=idle.player.pk).update(student=ada.player.student)
    desk.press("lock")
    assert not offer(idle)
    assert idle.press("catch-up").status_code == 409
    assert idle.player.seats.count() == 1


def test_of_generations_they_play_all_that_come_after_their_last():
    desk, (ada, ben, cem, idle) = populations(4)
    play_leg(desk, [ada, ben, cem])
    play_leg(desk, [ada, ben])
    assert not offer(ada)
    assert "Catch up on my own" in offer(cem)
    cem.press("catch-up")
    assert (cem.marks["generation"], cem.marks["phase"]) == (2, "lobby")
    idle.press("catch-up")
    assert idle.marks["generation"] == 1
    play_alone(idle)
    assert "Hatch the young" in idle.text
    idle.press("go-on")
    assert "Meet your new turtle" in idle.text
    idle.press("go-on")
    play_alone(idle)
    assert (idle.marks["generation"], idle.press("go-on").status_code) == (2, 409)


@pytest.mark.parametrize("how", ["misses the second", "joins between"])
def test_in_a_lesson_they_go_back_to_its_play_step_and_on_from_there(how):
    desk, pupils = guided.in_lesson(names=guided.NAMES[:3])
    write(pupils[0], "road-predict", prediction="More often")
    zoe, half, _played = missing_a_half(desk, pupils, how, lambda: guided.go(desk, "road-play"))
    guided.go(desk, "road-write")
    before = [
        guided.work(pupils[0], *asked).text for asked in (("road-look",), ("road-write", "turtles.csv"))
    ]
    assert OTHER_WORLD in offer(zoe)
    zoe.press("catch-up")
    assert (zoe.marks["step"], zoe.marks["half"]) == (3, half)
    assert "Finish playing first" in zoe.press("step", seen="road-play", to="road-look").text
    play_alone(zoe)
    assert zoe.press("step", seen="road-play", to="road-look").status_code == 204
    assert (zoe.marks["step"], pupils[0].marks["step"]) == (4, guided.number_of(desk, "road-write"))
    after = [guided.work(pupils[0], *asked).text for asked in (("road-look",), ("road-write", "turtles.csv"))]
    assert after == before


def test_in_a_lesson_with_two_games_each_is_caught_up_in_its_own_step():
    desk, (ada, first_only, idle) = guided.in_lesson("build", guided.NAMES[:3])
    assert write(idle, "build-wonder", notice="It stays near home").status_code == 200
    for step, pupils in (("build-play", [ada, first_only]), ("build-play-again", [ada])):
        guided.go(desk, step)
        play_leg(desk, pupils)
    guided.go(desk, "build-write")
    for pupil, step in ((first_only, 6), (idle, 3)):
        assert ON_MY_OWN in offer(pupil)
        pupil.press("catch-up")
        assert (pupil.marks["step"], pupil.marks["phase"]) == (step, "place")
    play_alone(idle)
    assert "go-on" not in idle.text
    assert idle.press("step", seen="build-play", to="build-look").status_code == 204
