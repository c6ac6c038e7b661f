"""Who sits where, and that no table stalls."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classrooms.common.refusals import Refused
from classrooms.data.privacy.deleting import delete_student
from classrooms.live import clock, pace, people, rematches, rounds, seating, tables
from classrooms.live.closing import AWAY_SECONDS
from classrooms.live.picture import Audience, Viewer
from classrooms.live.reading import scene_of
from classrooms.live.writing import writing
from classrooms.models import Match, Player
from classrooms.race.review.exports import RaceExports
from classrooms.room.painting import paint
from games.contract import IllegalMove
from tests.classroom import Pupil, assert_replays
from tests.race import races
from tests.race.races import (
    class_in_lobby,
    class_in_race,
    match_at,
    new_race,
    play_out,
    run_out,
    state_at,
    with_dice,
)

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]


def arrive(season):
    with writing(season.pk) as write:
        name = f"Student {season.players.count()}"
        student = season.classroom.students.create(name=name)
        seating.seat_player(
            write, season.players.create(name=name, browser=f"{name} {student.pk}", student=student)
        )


def sizes(season):
    return [len(names) for names in races.seating(season).values()]


def move(desk, pupil, table):
    return desk.press(f"people/{pupil.player.pk}/edit", name=pupil.player.name, table=table)


def remove(desk, pupil, **fields):
    assert desk.press(f"people/{pupil.player.pk}/remove", **fields).status_code == 204


def seconds_left(season):
    return (match_at(season).deadline - timezone.now()).total_seconds()


@pytest.mark.parametrize("size", [2, 4, 6])
def test_tables_stay_even_and_nobody_is_alone_as_a_class_arrives(size):
    season = new_race(size)
    arrive(season)
    for count in range(2, 14):
        arrive(season)
        seated = sizes(season)
        assert sum(seated) == count
        assert 2 <= min(seated) >= max(seated) - 1
        assert max(seated) <= max(size, 3)
    assert sorted(seated, reverse=True) == {2: [3, 2, 2, 2, 2, 2], 4: [4, 3, 3, 3], 6: [5, 4, 4]}[size]


def test_a_new_size_seats_everyone_afresh_and_a_pawn_goes_along():
    desk, pupils = class_in_lobby(4, 4)
    pawn = state_at(desk.season).free_pawns[0]
    assert pupils[3].send(f"pawn:{pawn}").status_code == 200
    assert desk.press("timing", table_size=2, call_seconds=45).status_code == 204
    assert races.seating(desk.season) == {1: ["Ada", "Ben"], 2: ["Cem", "Dov"]}
    assert state_at(desk.season, 2).players[4].pawn == pawn
    for bad in ({"table_size": 7, "call_seconds": 45}, {"table_size": 3, "call_seconds": 0}):
        assert desk.press("timing", **bad).status_code == 400
    assert_replays(desk.season)


def test_one_student_can_not_start_and_one_left_alone_joins_a_table_at_the_start():
    desk, _ = class_in_lobby(1)
    assert "at least 2 players" in desk.press("start").text
    _ben, _cem, dov = (Pupil(desk.season, name) for name in ("Ben", "Cem", "Dov"))
    assert move(desk, dov, 1).status_code == 204
    assert sizes(desk.season) == [3, 1]
    assert "Alone" in desk.view()["parts"]["tables"]
    desk.press("start")
    assert sizes(desk.season) == [4]


def test_a_student_moved_in_play_begins_again_and_sees_the_new_table():
    desk, (*_, fay) = class_in_race(6, 3)
    play_out(desk.season, 2, turns=3)
    assert fay.marks["at"] > 0
    assert move(desk, fay, 1).status_code == 204
    assert fay.marks["at"] == 0
    assert "Table 1" in fay.view()["parts"]["players"]
    assert sizes(desk.season) == [4, 2]
    assert "no longer playing" in move(desk, fay, 9).text
    assert_replays(desk.season)


def test_a_latecomer_who_finds_every_table_full_waits_for_a_second():
    desk, pupils = class_in_race(6, 6)
    gus = Pupil(desk.season, "Gus")
    assert "waiting for a second player" in gus.text
    assert "at most 6" in move(desk, gus, 1).text
    move(desk, pupils[0], 2)
    assert gus.marks["phase"] == "play"


def test_only_the_one_with_the_dice_throws_and_a_repeat_is_one_throw():
    desk, pupils = class_in_race(2)
    thrower = with_dice(pupils)
    [other] = set(pupils) - {thrower}
    assert "another player" in other.send("throw").text
    assert "no longer plays" in other.send("throw", seat=thrower.marks["seat"]).text
    assert "the app throws" in thrower.send("throw:5,4").text
    for _twice in range(2):
        assert thrower.send("throw", round=1).status_code == 200
    assert state_at(desk.season).turns == 1
    assert desk.season.play_seed not in thrower.client.get(thrower.path).text + str(desk.view("projector/"))


def test_an_absent_player_is_thrown_for_and_after_two_turns_hardly_waited_for():
    desk, pupils = class_in_race(2)
    absent = with_dice(pupils)
    [present] = set(pupils) - {absent}
    for _ in range(2):
        assert seconds_left(desk.season) > AWAY_SECONDS
        run_out()
        assert "The app threw" in present.view()["parts"]["story"]
        while "actor" in present.marks:
            present.send("throw")
    assert seconds_left(desk.season) <= AWAY_SECONDS
    assert "plays yours without waiting" in absent.text
    absent.press("back")
    assert seconds_left(desk.season) > AWAY_SECONDS
    assert absent.view()["parts"]["notice"] == ""


def test_a_table_with_nobody_at_it_sleeps_until_someone_is_back():
    desk, (ada, _ben) = class_in_race(2)
    Player.objects.update(seen_at=timezone.now() - timedelta(minutes=5))
    run_out()
    assert (match_at(desk.season).round, match_at(desk.season).deadline) == (1, None)
    ada.view()
    clock.tick()
    assert match_at(desk.season).round == 1
    assert seconds_left(desk.season) > AWAY_SECONDS


def test_a_turn_that_ran_out_while_the_server_was_down_starts_afresh():
    desk, _ = class_in_race(2)
    Match.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    clock.tick()
    assert state_at(desk.season).turns == 0
    assert seconds_left(desk.season) > AWAY_SECONDS


def test_a_pause_freezes_every_table():
    desk, pupils = class_in_race(4)
    desk.press("pause", on="on")
    assert not Match.objects.exclude(deadline=None)
    assert all("frozen" in pupil.marks for pupil in pupils)
    assert with_dice(pupils).send("throw").status_code == 409
    assert "Resume" in desk.view()["parts"]["controls"]
    desk.press("pause")
    assert Match.objects.exclude(deadline=None).count() == 2


def test_removal_passes_the_dice_on_and_an_undo_gives_the_square_back():
    desk, pupils = class_in_race(3, 3)
    play_out(desk.season, turns=3)
    gone = with_dice(pupils)
    square = gone.marks["at"]
    remove(desk, gone, on="on")
    assert with_dice(pupils) is not gone
    assert "taken you out" in gone.text
    remove(desk, gone)
    assert gone.marks["at"] == square > 0


def test_a_student_rejoins_and_takes_the_pawn_to_another_device():
    desk, (ada, _ben) = class_in_race(2)
    seat = ada.marks["seat"]
    assert ada.join("Ada").url == ada.path
    spare = Pupil(desk.season)
    spare.join("Ada", claims="on")
    desk.press(f"claims/{ada.player.claims.get().pk}", on="on")
    assert spare.marks["seat"] == seat
    assert sizes(desk.season) == [2]


def test_a_table_plays_again_while_others_play_on_and_then_the_teacher_decides():
    desk, (ada, ben, cem, _dov) = class_in_race(4)
    assert "once your table has finished" in ada.press("rematch").text
    play_out(desk.season, 1)
    pawns, old_seat = [p.pawn for p in state_at(desk.season).present], ben.marks["seat"]
    assert ada.press("rematch").status_code == ben.press("rematch", seat=old_seat).status_code == 204
    assert (match_at(desk.season).attempt, ben.marks["round"]) == (2, 1)
    assert [p.pawn for p in state_at(desk.season).present] == pawns
    desk.press("end")
    assert "Only your teacher" in cem.press("rematch").text
    assert "join its rematch" in Pupil(desk.season).join("Eli").text
    for _twice in range(2):
        assert desk.press("start", again="on").status_code == 204
    assert [match_at(desk.season, table).attempt for table in (1, 2)] == [3, 2]
    assert desk.view()["marks"]["phase"] == cem.marks["phase"] == "play"
    assert_replays(desk.season)


def anything(season, action, who, number):
    everyone = list(season.players.all())
    player = everyone[who % len(everyone)] if everyone else None
    match action:
        case "arrive":
            arrive(season)
        case "start":
            pace.start(season.pk)
        case "end":
            pace.end(season.pk)
        case "again":
            rematches.at_every_table(season.pk)
        case "size":
            tables.configure(season.pk, 2 + number, 20, True, True)
        case "throw" if match_at(season, number):
            play_out(season, number, turns=2)
        case "stop" if (match := match_at(season, number)) and match.is_running:
            with writing(season.pk) as write:
                rounds.stop(write, write.ledger(match.pk))
        case "move" if player:
            tables.move(player, number)
        case "remove" if player:
            people.set_removed(player, not player.removed)
        case "delete" if player:
            delete_student(player.student)
        case "rematch" if player:
            rematches.at_own_table(player, player.seats.last().number)


ACTIONS = "arrive arrive start start end again size throw stop move move remove remove delete rematch".split()  # noqa: SIM905


@settings(max_examples=6, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.tuples(st.sampled_from(ACTIONS), st.integers(0, 4), st.integers(0, 3)), min_size=14, max_size=20
    )
)
def test_whatever_happens_each_player_has_one_seat_and_every_screen_draws(steps):
    with transaction.atomic():
        season = new_race(2)
        for step in [("arrive", 0, 0)] * 5 + steps:
            try:
                anything(season, *step)
            except (Refused, IllegalMove):
                continue
            scene = scene_of(season.pk)
            sitting = [
                playing.seats[one.seat].player_id
                for playing in scene.stage.together
                if not playing.match.is_over
                for one in playing.state.present
            ]
            assert sorted(sitting) == sorted(s.player_id for t in tables.open_tables(season) for s in t.seats)
            assert len(set(sitting)) == len(sitting)
            assert max(sizes(season), default=0) <= tables.MOST
            if not scene.stage.season.ended_at:
                for player in season.players.filter(removed=False):
                    assert player.seats.filter(moved_on=False).count() == 1
            assert paint(scene, Viewer(Audience.DASHBOARD, "en")).parts["tables"]
            if players := list(scene.stage.players.values()):
                viewer = Viewer(Audience.STUDENT, "en", players[step[1] % len(players)].browser)
                assert paint(scene, viewer).parts["task"]
        assert_replays(season)
        assert all(row[2] for row in RaceExports(season).players.rows)
        transaction.set_rollback(True)
