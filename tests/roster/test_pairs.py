"""Two or three students on one device and turtle."""

import csv
import io
import json
import re

import pytest

from classrooms.home_range.review.report import Report
from classrooms.home_range.review.results import outcomes
from classrooms.live import pace
from classrooms.models import Claim, Player, Seat
from classrooms.roster.matching import names_in
from tests.classroom import Desk, Pupil, assert_replays, state_of
from tests.lessons.classes import go, in_lesson, play
from tests.race import races
from tests.roster.school import Office, asked, everything_stored, unzipped, words

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]
SAM, JO, MAX = "Samqir Lopez", "Jozwa Patel", "Maxqo Berg"


def pair(season, *partners):
    pupil = Pupil(season, SAM)
    for name in partners or (JO,):
        assert asked(pupil.add_partner(name)) == "paired"
    return pupil


def in_lobby(calls=8, **details):
    office = Office()
    season = office.season({"calls": calls, "lives": 5}, **details)
    return office, Desk(season), pair(season)


def player(name, season=None):
    return Player.objects.filter(name=name, **({"season": season} if season else {})).get()


def leave(pupil, name):
    return pupil.client.post(f"{pupil.path}partners/", {"leaves": player(name).pk})


def steers(pupil):
    found = re.search(r"data-steers><bdi[^>]*>(.*?)<", pupil.view()["parts"]["partners"])
    return found and found[1]


def presence(office):
    rows = csv.reader(
        io.StringIO(office.get("gradebook-file", office.classroom.pk).content.decode("utf-8-sig"))
    )
    return {row[1]: row[2] for row in list(rows)[1:]}


def turtles(season):
    season.refresh_from_db()
    return [outcome.student for outcome in Report(season).turtles]


@pytest.mark.parametrize("between", [" and ", " & ", "&", " + ", ", ", " en ", " y ", " AND ", "/"])
def test_two_names_typed_as_one_become_two_partners(between):
    office = Office()
    pupil = Pupil(office.season())
    question = pupil.join(f"{SAM}{between}{JO}")
    assert asked(question) == "two_names"
    assert office.names == []
    sent = dict(re.findall(r'name="(name|others)" value="(.*?)"', question.text.split("We are partners")[0]))
    assert asked(pupil.join(**sent)) == "paired"
    assert office.names == [SAM, JO]
    assert Seat.objects.count() == 1


def test_what_reads_like_several_names():
    assert names_in("Sam, Jo, and Max", 3) == ["Sam", "Jo", "Max"]
    assert names_in("Lopez, Sam & Patel, Jo", 3) == ["Lopez, Sam", "Patel, Jo"]
    assert names_in("Ana e Isabel", 3) == ["Ana", "Isabel"]
    for name in ("Andy Yen", "Sandy en", "John E Smith", "Sam,", "Sam + 1", "<b>Sam</b>", "=SUM(A1,B1)"):
        assert len(names_in(name, 3)) == 1


def test_one_name_with_a_comma_or_an_y_stays_one_student():
    office = Office()
    office.enrol(SAM)
    season = office.season()
    assert Pupil(season).join("Lopez, Samqir").status_code == 302
    pupil = Pupil(season)
    assert asked(pupil.join("Santiago Ramón y Cajal")) == "two_names"
    assert pupil.join("Santiago Ramón y Cajal", is_one_name="on").url == pupil.path
    assert office.names == [SAM, "Santiago Ramón y Cajal"]


def test_a_question_about_one_name_does_not_lose_the_other():
    office = Office()
    office.enrol("Emma Stone", "Emma Ray", JO, MAX)
    pupil = Pupil(office.season())
    question = pupil.join("Emma", others=f"{JO} + {MAX}")
    assert asked(question) == "last_name"
    assert question.text.count(f'name="others" value="{JO} + {MAX}"') == 2
    assert f'name="name" value="{MAX}"' in pupil.join("Emma Ray", others=f"{JO} + {MAX}").text


def test_a_partners_name_has_the_limit_of_any_name():
    office = Office()
    assert Pupil(office.season()).join(SAM, others="x" * 61).status_code == 200
    assert office.names == []


def test_the_join_page_and_the_lobby_offer_a_partner():
    season = Office().season()
    pupil = Pupil(season)
    assert "Add my partner" in pupil.client.get("/join/").text
    assert "Your partner's name" in words(pupil.client.get(pupil.join(SAM, with_partner="on").url))
    assert "Add my partner" in pupil.text


def test_the_turtle_counts_once_and_each_gets_the_credit():
    office, desk, pupil = in_lobby()
    other = Pupil(desk.season, MAX)
    desk.press("start")
    order = []
    while pupil.choices():
        order.append(steers(pupil))
        pupil.move()
        other.move()
    assert order[:8] == [SAM] * 4 + [JO] * 3 + [SAM]
    assert steers(other) is None
    desk.finish()
    assert turtles(desk.season) == [f"{SAM} & {JO}", MAX]
    assert presence(office) == dict.fromkeys((SAM, JO, MAX), "took_part")
    parts = desk.view()["parts"]
    assert parts["people"].count("With <bdi") == 2
    assert not parts["devices"]
    assert SAM not in " ".join(desk.view("projector/")["parts"].values()) + other.text
    pupil.pass_to(JO)
    assert pupil.client.get(f"{pupil.path}debrief/").status_code == 200


def test_three_can_share_and_a_fourth_cannot():
    office = Office()
    pupil = pair(office.season(), JO, MAX)
    refused = pupil.add_partner("Fourth Child")
    assert "At most 3 students" in refused.text
    assert office.names == [SAM, JO, MAX]


def test_a_partner_sent_twice_is_one_player_and_a_namesake_is_another():
    office, _desk, pupil = in_lobby()
    assert asked(again := pupil.add_partner(JO)) == "already_here"
    assert "data-student-key" not in again.text
    assert asked(pupil.add_partner(JO, is_namesake="on")) == "paired"
    assert office.names == [SAM, JO, f"{JO} (2)"]


def test_only_the_device_that_plays_a_turtle_can_add_a_partner_to_it():
    _office, desk, pupil = in_lobby()
    assert Pupil(desk.season).join(MAX, partner_of=pupil.player.pk).status_code == 409
    assert Player.objects.count() == 2


def test_naming_a_classmate_as_partner_opens_nothing_until_the_teacher_agrees():
    office = Office()
    season = office.season()
    sam, jo, desk = Pupil(season, SAM), Pupil(season, JO), Desk(season)
    assert asked(sam.add_partner(JO)) == "same_name"
    assert sam.add_partner(JO, claims="on").url.endswith("/wait/")
    assert jo.player.keeper is None
    assert "ask to be partners" in desk.view()["parts"]["claims"]
    office.post("claim", season.code, Claim.objects.get().pk, on="on")
    assert player(JO).team_id == player(SAM).team_id
    assert player(JO).browser == player(SAM).browser == sam.browser
    assert Seat.objects.count() == 1
    assert "data-student-key" not in sam.text
    assert_replays(season)


def test_whoever_has_played_their_own_turtle_cannot_take_a_share_in_another():
    season = Office().season(pace="own")
    sam, jo = Pupil(season, SAM), Pupil(season, JO)
    jo.move()
    assert "has played another turtle" in sam.add_partner("", key=jo.key).text
    assert jo.player.keeper is None


def test_joining_a_turtle_that_began_earlier_does_not_replace_a_first_try():
    office = Office()
    season = office.season({"calls": 4}, pace="own")
    sam, jo = Pupil(season, SAM), Pupil(season, JO)
    sam.play_on()
    jo.play_on()
    sam.add_partner(JO, name_was_used="on")
    second = Player.objects.latest("pk")
    office.post("settle", season.code, second.pk, ruling="twice", student=second.student_id)
    assert len(turtles(season)) == 2
    assert f'{second.pk}" class="link"' in next(
        row for row in Desk(season).view()["parts"]["people"].split("<li") if "Joined twice" in row
    )


@pytest.mark.parametrize("is_over", [False, True])
def test_a_late_partner_shares_the_turtle_and_is_marked_late(is_over):
    office, desk, pupil = in_lobby(4)
    desk.press("start")
    pupil.play_on() if is_over else pupil.move()
    assert asked(pupil.add_partner(MAX)) == "paired"
    pupil.play_on()
    assert turtles(desk.season) == [f"{SAM} & {JO} & {MAX}"]
    assert presence(office)[MAX] == "took_part"
    assert [one.name for one in Player.objects.filter(late=True)] == [MAX]


def test_a_locked_season_and_closed_homework_take_no_partner():
    _office, desk, pupil = in_lobby()
    desk.press("lock", on="on")
    assert "locked this season" in pupil.add_partner(MAX).text
    _office, desk, pupil = in_lobby(pace="own")
    pace.end(desk.season.pk)
    assert "has closed" in pupil.add_partner(MAX).text


@pytest.mark.parametrize(("leaver", "stays"), [(SAM, JO), (JO, SAM)])
def test_whoever_leaves_in_the_lobby_starts_afresh_elsewhere(leaver, stays):
    office, desk, pupil = in_lobby()
    seat = pupil.marks["seat"]
    leave(pupil, leaver)
    assert office.names == [stays]
    assert (pupil.player.name, pupil.marks["seat"]) == (stays, seat)
    assert Pupil(desk.season, leaver).marks["seat"] != seat
    assert_replays(desk.season)


@pytest.mark.parametrize(("leaver", "stays"), [(SAM, JO), (JO, SAM)])
def test_whoever_leaves_in_play_keeps_the_credit_and_the_turtle_goes_on(leaver, stays):
    office, desk, pupil = in_lobby(4)
    desk.press("start")
    pupil.move()
    leave(pupil, leaver)
    assert (pupil.player.name, steers(pupil)) == (stays, None)
    assert asked(Pupil(desk.season).join(leaver)) == "same_name"
    pupil.play_on()
    assert turtles(desk.season) == [f"{SAM} & {JO}"]
    assert set(presence(office).values()) == {"took_part"}


@pytest.mark.parametrize("mover", [SAM, JO])
def test_on_two_devices_they_play_one_turtle_and_can_come_together_again(mover):
    _office, desk, pupil = in_lobby(4)
    desk.press("start")
    pupil.move()
    second, key = Pupil(desk.season), player(mover).key
    second.join("", key=key)
    assert {pupil.player.name, second.player.name} == {SAM, JO}
    assert second.key.replace("-", "") == key
    second.move()
    pupil.move()
    assert pupil.marks["round"] == second.marks["round"] == 3
    assert "stay partners" in leave(second, mover).text
    pupil.join("", key=key)
    assert Player.objects.filter(browser=pupil.browser).count() == 2
    assert "data-student-key" not in pupil.text
    pupil.play_on()
    assert turtles(desk.season) == [f"{SAM} & {JO}"]


def test_on_a_second_device_before_play_one_can_take_a_turtle_of_their_own():
    _office, desk, pupil = in_lobby()
    second = Pupil(desk.season)
    second.join("", key=player(SAM).key)
    leave(second, SAM)
    assert pupil.marks["seat"] != second.marks["seat"]
    assert not Seat.objects.filter(abandoned=True)
    assert_replays(desk.season)


def test_not_you_gives_a_partner_the_keyboard_and_signs_nobody_off():
    _office, _desk, pupil = in_lobby()
    assert pupil.join(JO, replaces=pupil.player.pk).url == pupil.path
    assert (pupil.player.name, player(SAM).browser) == (JO, pupil.browser)


def test_signing_off_or_a_classmate_takes_both_off_the_device():
    office, _desk, pupil = in_lobby()
    page = pupil.client.get(f"{pupil.path}sign-off/").text
    assert "data-student-key" not in page
    pupil.client.post(f"{pupil.path}sign-off/", {"player": player(JO).pk})
    assert not Player.objects.exclude(browser="")
    assert Seat.objects.get().abandoned
    pupil = pair(office.season())
    assert f"{SAM} & {JO}" in words(pupil.join(MAX))
    Pupil(office.season(), MAX, pupil.client)
    assert [one.name for one in Player.objects.exclude(browser="")] == [MAX]


def test_yesterdays_partner_does_not_get_what_was_done_alone_since():
    office, desk, pupil = in_lobby()
    tuesday = office.season()
    Pupil(tuesday, SAM, pupil.client)
    Pupil(office.season(), JO, pupil.client)
    assert player(SAM, tuesday).browser == ""
    assert player(SAM, desk.season).browser == pupil.browser


@pytest.mark.parametrize("gone", [SAM, JO])
def test_the_turtle_leaves_play_only_with_the_last_partner_who_is_removed(gone):
    office, desk, pupil = in_lobby(4)
    Pupil(desk.season, MAX)
    desk.press("start")
    [other] = {SAM, JO} - {gone}
    desk.press(f"people/{player(gone).pk}/remove", on="on")
    assert pupil.player.name == other
    pupil.move()
    desk.press(f"people/{player(other).pk}/remove", on="on")
    assert "frozen" in pupil.marks
    desk.press(f"people/{player(gone).pk}/remove")
    assert pupil.player.name == gone
    desk.next_call()
    while pupil.choices():
        pupil.move()
        desk.next_call() if pupil.choices() else None
    assert turtles(desk.season) == [gone]
    assert presence(office)[other] == "removed"
    assert_replays(desk.season)


def test_extra_time_for_one_is_extra_time_for_the_turtle():
    _office, desk, _pupil = in_lobby()
    desk.press(f"people/{player(JO).pk}/edit", name=JO, extra_time="on")
    assert Seat.objects.get().player.extra_time


@pytest.mark.parametrize("gone", [SAM, JO])
@pytest.mark.parametrize("details", [{}, {"pace": "own"}])
def test_deleting_one_leaves_the_turtle_to_the_other(gone, details):
    office, desk, pupil = in_lobby(4, **details)
    desk.press("start")
    pupil.move()
    [other] = {SAM, JO} - {gone}
    office.post("delete-student", office.student(gone).pk)
    assert gone.split()[0] not in everything_stored() + pupil.text
    pupil.play_on()
    assert turtles(desk.season) == [other]
    assert_replays(desk.season)


@pytest.mark.parametrize(("name", "partner"), [(SAM, JO), (JO, SAM)])
def test_an_export_of_one_has_the_turtle_and_nothing_of_the_other(name, partner):
    office, desk, pupil = in_lobby(4)
    desk.press("start")
    pupil.play_on()
    files = unzipped(office.get("export-student", office.student(name).pk))
    [season] = json.loads(files["student.json"])["seasons"]
    assert (season["partners"], len(season["turtles"])) == (1, 1)
    assert name in files[f"{desk.season.code}/turtles.csv"].decode()
    assert partner.split()[0].encode() not in b"".join(files.values())


def test_partners_follow_into_the_next_season_together():
    office, desk, pupil = in_lobby(4)
    desk.press("start")
    pupil.play_on()
    pupil.pass_to(JO)
    rerun = office.season(parent=desk.season)
    Pupil(rerun, MAX)
    pupil.press("follow", rerun=rerun.pk)
    assert player(SAM, rerun).keeper == player(JO, rerun)
    assert state_of(rerun).turtles[2].boldness == state_of(desk.season).turtles[1].boldness
    assert "data-student-key" not in Pupil(rerun, client=pupil.client).text


def test_a_pair_keeps_one_turtle_through_the_legs_of_a_lesson_whoever_has_the_keyboard():
    desk, pupils = in_lesson("road", [SAM, MAX])
    pupils[0].add_partner(JO)
    pupils[0].pass_to(JO)
    play(desk, pupils)
    go(desk, "road-write")
    assert player(JO).team_seats.count() == 2
    assert sorted(one.student for one in outcomes(desk.season)) == [
        MAX,
        MAX,
        f"{SAM} & {JO}",
        f"{SAM} & {JO}",
    ]


def test_at_home_a_further_try_is_the_teams():
    _office, _desk, pupil = in_lobby(4, pace="own", more_tries=True)
    pupil.play_on()
    pupil.pass_to(JO)
    assert pupil.press("again").status_code == 204
    assert (player(SAM).seats.count(), steers(pupil)) == (2, JO)


def test_a_pair_is_one_racer():
    office = Office()
    season = races.new_race(classroom=office.classroom, play_seed=races.SHORT_RACES)
    pupil, other, desk = pair(season), Pupil(season, MAX), Desk(season)
    assert races.seating(season) == {1: [SAM, MAX]}
    desk.press("start")
    pupil.pass_to(JO)
    seen = set()
    while races.match_at(season).is_running:
        seen.add(steers(pupil))
        assert races.with_dice([pupil, other]).send("throw").status_code == 200
    assert seen == {SAM, JO}
    assert set(presence(office).values()) == {"took_part"}
    assert f"{SAM} & {JO}" in office.client.get(f"{desk.path}races/downloads/players.csv?names=real").text
    desk.press("start", again="on")
    assert races.seating(season) == {1: [SAM, MAX]}
    assert_replays(season)
