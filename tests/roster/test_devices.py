"""Changing device, a device with several names, and keys."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from classrooms.common.limits import WRONG_CODES, WRONG_KEYS
from classrooms.home_range.review.report import Report
from classrooms.live import seating
from classrooms.live.turtle_names import NAMES, unused_name
from classrooms.models import Claim, Device, Student
from classrooms.roster import finding
from tests.classroom import Desk, Pupil, assert_replays, class_in_play, go_offline, time_passes
from tests.roster.school import Office, asked, words

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]


@pytest.fixture
def office():
    return Office()


def ask_for(owner, name, asker=None):
    """Presses “Yes, that's me”."""
    asker = asker or Pupil(owner.season)
    holds = owner.season.players.filter(browser=asker.browser).first()
    answers = {"replaces": holds.pk} if holds else {}
    assert asked(asker.join(name, **answers)) == "same_name"
    assert asker.join(name, claims="on", **answers).url.endswith("/wait/")
    return asker


def not_me(pupil, name, **answers):
    return pupil.join(name, replaces=pupil.player.pk, **answers)


def turtle_of(pupil):
    return pupil.player.seats.first().name


@pytest.mark.parametrize("button", ["start", "lock", "end"])
def test_a_classmates_name_leads_to_no_page_with_her_turtle_or_her_place_in_the_list(office, button):
    ada = Pupil(office.season(), "Ada")
    Desk(ada.season).press(button, on="on")
    go_offline(ada)
    question = Pupil(ada.season).join("Ada").text
    nosy = ask_for(ada, "Ada")
    pages = [question, *(nosy.client.get(f"/join/{ada.season.code}/{end}").text for end in ("", "wait/"))]
    assert [page for page in pages if turtle_of(ada) in page or f'value="{ada.player.pk}"' in page] == []
    assert turtle_of(ada) not in Desk(ada.season).view("projector/")["parts"]["claims"]


def test_a_request_says_that_the_owner_is_online_and_whom_the_asker_plays():
    desk, ada, ben = class_in_play("Ada Ben")
    ask_for(ada, "Ada", ben)
    office = Office(classroom=desk.season.classroom)
    for page in (desk.client.get(desk.path), office.get("classes"), office.get("class", office.classroom.pk)):
        assert "own device is online now. The asking device is playing as Ben." in words(page)
    go_offline(ada)
    assert "online now" not in desk.view()["parts"]["claims"]


def test_a_whole_class_on_a_new_address_is_approved_at_once_but_for_the_doubtful():
    desk, *old = class_in_play("Ada Ben Cem Dee")
    names, turtles = ["Ada", "Ben", "Cem", "Dee"], [turtle_of(pupil) for pupil in old]
    go_offline(*old)
    new = [ask_for(pupil, name) for pupil, name in zip(old, names, strict=True)]
    ask_for(old[3], "Dee")
    wall = desk.view("projector/")["parts"]["claims"]
    assert ("5 requests" in wall, any(name in wall for name in (*names, *turtles))) == (True, False)
    shown = re.search(r'"claims": "([\d ]+)"', desk.view()["parts"]["claims"])[1]
    old[2].view()
    desk.press("claims/all", claims=shown)
    assert [turtle_of(pupil) for pupil in new[:2]] == turtles[:2]
    assert [claim.player.name for claim in Claim.objects.all()] == ["Cem", "Dee", "Dee"]
    assert "teacher has moved your turtle" in old[0].client.get(old[0].path, follow=True).text


def test_homework_goes_on_elsewhere_with_the_key_and_no_teacher(office):
    school = Pupil(office.season(pace="own"), "Ann")
    school.move()
    school.move()
    key, home = school.key, Pupil(school.season)
    assert 'name="key"' in home.join("Ann").text
    assert (
        "Put your hand up"
        not in ask_for(school, "Ann", home).client.get(f"/join/{home.season.code}/wait/").text
    )
    assert home.join("", key=f" {key.lower()} ").url == home.path
    assert (home.marks["round"], home.key, Claim.objects.count()) == (2, key, 0)
    assert "where your key or sign-in was used" in school.client.get(school.path, follow=True).text
    assert office.student("Ann").spaced_key in office.get("class-keys", office.classroom.pk).text


def test_typing_a_classmates_name_shows_a_key_that_opens_none_of_her_other_seasons(office):
    ann = Pupil(office.season(), "Ann")
    impostor = Pupil(office.season(pace="own"), "Ann")
    key = impostor.key
    assert key not in (ann.key, office.student("Ann").spaced_key)
    assert asked(Pupil(ann.season).join("", key=key)) == "same_name"
    elsewhere = Pupil(impostor.season)
    assert elsewhere.join("", key=key).url == elsewhere.path
    assert elsewhere.key == key


def test_a_key_that_the_wrong_child_used_is_replaced_by_the_correction(office):
    office.enrol("Quirina Voss", "Noah Baker")
    noah, seen = Pupil(office.season()), office.student("Quirina Voss").key
    noah.join("", key=seen)
    office.post(
        "split-student", noah.player.student_id, player=noah.player.pk, to=office.student("Noah Baker").pk
    )
    assert noah.player.real_name == "Noah Baker"
    assert Pupil(office.season()).join("", key=seen).status_code == 403


def test_a_key_outlasts_a_merge_and_stops_when_it_is_replaced(office):
    office.enrol("Zoë Abbott")
    zozo = Pupil(office.season(), "Zozo")
    key, zoe = zozo.key, office.student("Zoë Abbott")
    office.post("merge-student", zozo.player.student_id, into=zoe.pk)
    thief = Pupil(office.season())
    thief.join("", key=key)
    assert thief.player.student == zoe
    office.post("replace-key", zoe.pk)
    new = office.student("Zoë Abbott").spaced_key
    assert [Pupil(zozo.season).join("", key=old).status_code for old in (key, zoe.key)] == [403, 403]
    assert thief.client.get(thief.path).status_code == 302
    assert Pupil(office.season()).join("", key=new).status_code == 302


def test_a_key_is_of_one_class_and_passes_no_lock(office):
    ann, locked = Pupil(office.season(), "Ann"), office.season(locked=True)
    assert "not one of this class" in Pupil(Office().season()).join("", key=ann.key).text
    assert "locked" in Pupil(locked).join("", key=ann.key).text


def test_guessing_keys_is_stopped_and_costs_the_owner_nothing(office):
    ann = Pupil(office.season(), "Ann")
    guesser, key = Pupil(ann.season), ann.key
    # Twice the limit, in case a new minute begins meanwhile.
    tries = [guesser.join("", key=f"CCCCCC{n:02}").status_code for n in range(2 * WRONG_KEYS.per_browser + 1)]
    assert (tries[0], 429 in tries) == (403, True)
    assert Pupil(ann.season).join("", key=key).status_code == 302


def test_the_teacher_sees_a_second_try_under_another_name_and_takes_it_out_of_the_figures(office):
    season = office.season({"calls": 4}, pace="own")
    desk, ann = Desk(season), Pupil(season, "zzz")
    ann.play_on()
    preview = ann.player
    not_me(ann, "Ann")
    ann.play_on()
    assert re.search("zzz.* → .*Ann", desk.view()["parts"]["devices"])
    assert desk.client.get(f"{desk.path}review/turtles/").text.count("Shared device") == 2

    def counted():
        return [outcome.student for outcome in Report(season).turtles]

    for button in (f"people/{preview.pk}/leave-out", f"people/{preview.pk}/remove"):
        desk.press(button, on="on")
        assert counted() == ["Ann"]
        assert "Out of the figures" in desk.client.get(f"{desk.path}review/turtles/").text
        desk.press(button)
        assert counted() == ["zzz", "Ann"]
    desk.press(f"people/{preview.pk}/remove", on="on")
    office.post("delete-student", preview.student_id)
    assert counted() == ["Ann"]


def test_one_browser_starts_five_players_until_the_teacher_lets_in_more(office):
    bored = Pupil(office.season(), "Name 0")
    answers = [not_me(bored, f"Name {number}") for number in range(1, 7)]
    assert [answer.status_code for answer in answers] == [302] * 4 + [409] * 2
    assert ("has started 5 turtles" in answers[-1].text, Student.objects.count()) == (True, 5)
    desk = Desk(bored.season)
    assert "Let in more" in desk.view()["parts"]["devices"]
    desk.press(f"devices/{Device.objects.first().pk}/more")
    assert [not_me(bored, f"More {number}").status_code for number in range(6)] == [302] * 5 + [409]


def test_a_removed_student_does_not_return_as_someone_else():
    desk, _ada, ben = class_in_play("Ada Ben")
    desk.press(f"people/{ben.player.pk}/remove", on="on")
    assert "removed this device" in not_me(ben, "Benny").text
    assert "Let someone else join" in desk.client.get(f"{desk.path}people/{ben.player.pk}/").text
    desk.press(f"devices/{ben.player.devices.get().pk}/more")
    assert not_me(ben, "Cem").status_code == 302


def test_nobody_waits_for_an_abandoned_turtle_until_it_has_a_device_again():
    desk, ada, ben = class_in_play("Ada Ben")
    key = ben.key
    ada.move()
    not_me(ben, "Cem")
    assert (ada.marks["round"], "On no device" in desk.view()["parts"]["people"]) == (2, True)
    assert desk.view()["parts"]["counter"] == "0 of 1 have moved"
    Pupil(desk.season).join("", key=key)
    ada.move()
    assert (ada.marks["round"], "Ben" in desk.view()["parts"]["awaited"]) == (2, True)


def test_one_action_removes_all_that_a_device_made_frees_its_room_and_can_be_undone(office, monkeypatch):
    monkeypatch.setattr(seating, "SEASON_SIZE", 4)
    desk = Desk(office.season({"calls": 4}))
    ada, bored = Pupil(desk.season, "Ada"), Pupil(desk.season, "Junk 1")
    not_me(bored, "Junk 2")
    not_me(bored, "Junk 3")
    assert "room for 4" in Pupil(desk.season).join("Ben").text
    desk.press("start")
    ada.move()
    remove = f"devices/{bored.player.devices.get().pk}/remove"
    desk.press(remove, on="on")
    desk.press(remove)
    assert desk.season.players.filter(removed=False, seats__left_out=False).count() == 4
    desk.press(remove, on="on")
    time_passes(desk.season)
    Pupil(desk.season, "Ben")
    assert "room for 4" in desk.press(remove).text
    ada.play_on()
    desk.finish()
    assert [outcome.student for outcome in Report(desk.season).turtles] == ["Ada"]
    assert "Junk" not in office.get("gradebook", office.classroom.pk).text
    assert_replays(desk.season)


def test_turtle_names_do_not_run_out():
    taken = set(NAMES["en"])
    for _ in range(3):
        taken.add(unused_name(taken))
    assert len(taken) == len(NAMES["en"]) + 3


def test_reloading_a_wrong_code_without_cookies_locks_nobody_out(office, monkeypatch):
    monkeypatch.setattr(finding, "WRONG_CODES", replace(WRONG_CODES, per_address=30))
    office.enrol("Ada King")
    office.post("picking", office.classroom.pk, on="on")
    season, reloader = office.season(), Client()
    for _ in range(61):
        reloader.cookies.clear()
        reloader.get("/join/CCCCCC/")
    assert "Ada King" in Client().get(f"/join/{season.code}/").text
    Pupil(office.season(), "Ada King")


def test_a_script_that_uses_up_the_address_does_not_lock_out_the_class_that_is_there(office):
    ours, theirs = office.season(), Office().season()
    Desk(ours).client.get(Desk(ours).path)
    pupil = Pupil(theirs)

    def used_up():
        for number in range(WRONG_CODES.per_address):
            WRONG_CODES.wrong_guess(f"browser {number}", "127.0.0.1", str(number))
        return pupil.join("Eve", code="CCCCCC").status_code == 429

    # A new minute may begin in between, but not twice.
    assert used_up() or used_up()
    assert asked(Pupil(ours, "Ada").join("Ben")) == "same_device"


def test_a_name_that_was_borrowed_and_thrown_out_is_its_owners_again_and_gave_no_key_away(office):
    office.enrol("Émile Roux")
    bored = Pupil(office.season(), "zzz")
    not_me(bored, "Emile")
    assert bored.key != office.student("Émile Roux").spaced_key
    Desk(bored.season).press(f"devices/{Device.objects.first().pk}/remove", on="on")
    assert Pupil(bored.season, "Emile").player.real_name == "Émile Roux"
