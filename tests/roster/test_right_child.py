"""Every result belongs to the right child, and one correction holds everywhere."""

from itertools import pairwise

import pytest

from classrooms.models import Merge
from tests.classroom import Desk, Pupil
from tests.coursework.work import put_answer
from tests.roster.school import Office, asked, everything_stored, teachers_pages, unzipped, words

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]


@pytest.fixture
def office():
    return Office()


def two_sams(office):
    season = office.season()
    first, second = Pupil(season, "Sam"), Pupil(season)
    second.join("Sam", is_namesake="on")
    office.post("settle", season.code, second.player.pk, ruling="namesake")
    return first, second


def back_on_the_device(before, season, name):
    """They know the turtle that it last had."""
    pupil = Pupil(season, client=before.client)
    assert asked(pupil.join(name)) == "last_time"
    assert pupil.join(name, was_me=before.player.pk).url == pupil.path
    return pupil


def played(office, name, client=None, **answers):
    pupil = Pupil(office.season({"calls": 4}), client=client)
    assert pupil.join(name, **answers).url == pupil.path
    desk = Desk(pupil.season)
    desk.press("start")
    pupil.play_on()
    desk.press("end")
    put_answer(pupil.player, "Luck")
    return pupil


def test_two_sams_keep_their_own_records_in_either_order(office):
    first, second = two_sams(office)
    later = office.season()
    again = [back_on_the_device(one, later, "sam") for one in (second, first)]
    assert [one.player.student for one in again] == [second.player.student, first.player.student]
    assert office.names == ["Sam", "Sam (2)"]


def test_one_sam_types_the_next_code_and_the_other_still_follows(office):
    first, second = two_sams(office)
    Desk(first.season).press("end")
    rerun = office.season(parent=first.season)
    back_on_the_device(second, rerun, "Sam")
    assert first.press("follow", rerun=rerun.pk).status_code == 200
    assert Pupil(rerun, client=first.client).player.student == first.player.student


def test_a_strange_device_is_not_guessed_to_be_either_sam(office):
    first, second = two_sams(office)
    stranger = Pupil(office.season())
    assert asked(stranger.join("Sam")) == "namesakes"
    stranger.join("Sam", as_typed="on")
    assert stranger.player.student.name == "Sam (3)"
    with_key = Pupil(stranger.season)
    with_key.join("", key=second.key)
    assert with_key.player.student == second.player.student
    last = Pupil(stranger.season)
    last.join("Sam", is_namesake="on")
    assert last.player.student == first.player.student


def test_a_new_sam_who_comes_first_does_not_keep_the_old_sams_record(office):
    old = Pupil(office.season(), "Sam")
    new = Pupil(office.season(), "Sam")
    back = Pupil(new.season, client=old.client)
    assert asked(back.join("Sam")) == "same_name"
    back.join("Sam", is_namesake="on")
    office.post("settle", new.season.code, back.player.pk, ruling="namesake")
    assert back.player.student == old.player.student
    assert new.player.real_name == "Sam (2)"


def test_whoever_came_by_key_is_not_displaced_from_their_old_device(office):
    old = Pupil(office.season(), "Sam")
    sam, moved = old.player.student, Pupil(office.season())
    moved.join("", key=old.key)
    borrower = Pupil(moved.season, client=old.client)
    borrower.join("Sam", is_namesake="on")
    office.post("settle", moved.season.code, borrower.player.pk, ruling="namesake")
    assert (moved.player.student, borrower.player.real_name) == (sam, "Sam (2)")


def test_the_user_of_a_device_can_say_that_they_are_the_other_sam(office):
    first, second = two_sams(office)
    borrowed = back_on_the_device(first, office.season(), "Sam")
    borrowed.join("Sam", replaces=borrowed.player.pk, is_namesake="on")
    assert borrowed.player.student == second.player.student


@pytest.mark.parametrize("way", ["split", "dashboard"])
def test_one_correction_holds_on_every_page_and_a_deleted_name_is_nowhere(office, way):
    office.enrol("Quirina Voss", "Noah Baker")
    quirina, noah = office.student("Quirina Voss"), office.student("Noah Baker")
    pupil = played(office, "Quirina")
    if way == "split":
        office.post("split-student", quirina.pk, player=pupil.player.pk, to=noah.pk)
    else:
        Desk(pupil.season).press(f"people/{pupil.player.pk}/edit", name="Noah")
    of_season = {path: page for path, page in teachers_pages(office).items() if pupil.season.code in path}
    assert sum("Noah Baker" in page for page in of_season.values()) >= 6
    assert [path for path, page in of_season.items() if "Quirina" in page] == []
    assert b"Quirina" not in b"".join(unzipped(office.get("export-student", noah.pk)).values())
    office.post("delete-student", quirina.pk)
    assert "Quirina" not in everything_stored() + str(teachers_pages(office)) + pupil.text


def test_a_namesakes_entry_that_is_merged_leaves_no_classmates_name_behind(office):
    quirina = Pupil(office.season(), "Quirina")
    noah, joker = Pupil(office.season(), "Noah"), Pupil(quirina.season)
    joker.join("Quirina", is_namesake="on")
    office.post("merge-student", joker.player.student_id, into=noah.player.student_id)
    assert b"Quirina" not in b"".join(unzipped(office.get("export-student", noah.player.student_id)).values())
    office.post("delete-student", quirina.player.student_id)
    assert "Quirina" not in everything_stored()


def test_a_merge_of_one_of_two_emmas_is_remembered_on_her_device(office):
    office.enrol("Emma Lund", "Emma Stone")
    emma = played(office, "Emma", as_typed="on")
    office.post("merge-student", emma.player.student_id, into=office.student("Emma Stone").pk)
    assert back_on_the_device(emma, office.season(), "Emma").player.real_name == "Emma Stone"
    assert office.names == ["Emma Lund", "Emma Stone"]


def test_a_split_is_remembered_on_its_device_and_makes_the_name_doubtful_elsewhere(office):
    office.enrol("Sam Jones", "Samuel Ortiz")
    sam = played(office, "Sam")
    office.post(
        "split-student", sam.player.student_id, player=sam.player.pk, to=office.student("Samuel Ortiz").pk
    )
    assert back_on_the_device(sam, office.season(), "Sam").player.real_name == "Samuel Ortiz"
    assert asked(Pupil(office.season()).join("Sam")) == "last_name"


def test_a_corrected_name_that_is_a_classmates_asks_which_of_the_two_it_is(office):
    office.enrol("Bill Jones", "William Smith")
    bill = played(office, "Bill")
    Desk(bill.season).press(f"people/{bill.player.pk}/edit", name="William Smith")
    again = Pupil(office.season(), client=bill.client)
    question = again.join("Bill")
    assert (asked(question), "Go on as William Smith" in words(question)) == ("corrected", True)
    again.join("Bill", as_typed="on")
    assert again.player.real_name == "Bill Jones"


def test_a_rude_name_is_remembered_without_being_stored(office):
    rude = played(office, "Rudeword")
    key = rude.key
    Desk(rude.season).press(f"people/{rude.player.pk}/edit", name="Robin")
    assert ("Rudeword" in everything_stored(), rude.key) == (False, key)
    assert "Go on as Robin" in words(Pupil(office.season(), client=rude.client).join("Rudeword"))
    assert "Rudeword" not in everything_stored()


def test_a_split_can_name_the_new_student(office):
    office.enrol("Quirina Voss")
    noah = played(office, "Quirina")
    office.post("split-student", noah.player.student_id, player=noah.player.pk, name="Noah")
    assert (noah.player.name, office.names) == ("Noah", ["Quirina Voss", "Noah"])


def test_merging_two_of_the_roster_says_who_disappears_and_can_be_undone(office):
    office.enrol("Ada King", "Ben Ode")
    ada, ben = played(office, "Ada"), played(office, "Ben")
    keys = [office.student(name).key for name in office.names]
    gone, kept = ada.player.student_id, ben.player.student_id
    assert "Ada King will disappear" in words(office.post("merge-student", gone, into=kept))
    assert office.names == ["Ada King", "Ben Ode"]
    office.post("merge-student", gone, into=kept, sure="on")
    since = played(office, "Ada King")
    assert (office.names, since.player.student_id) == (["Ben Ode"], kept)
    merged = Merge.objects.get().pk
    office.post("undo-merge", kept, merged)
    assert office.post("undo-merge", kept, merged).status_code == 404
    assert [one.player.real_name for one in (ada, ben, since)] == ["Ada King", "Ben Ode", "Ada King"]
    assert office.student("Ada King").on_roster
    assert [office.student(name).key for name in ("Ada King", "Ben Ode")] == keys


@pytest.mark.parametrize("order", [list, reversed])
def test_merges_are_undone_in_either_order(office, order):
    pupils = [played(office, name) for name in ("Ada", "Ben", "Cem")]
    for one, other in pairwise(pupils):
        office.post("merge-student", one.player.student_id, into=other.player.student_id)
    for pk in order(list(Merge.objects.values_list("pk", flat=True))):
        office.post("undo-merge", Merge.objects.get(pk=pk).into_id, pk)
    assert [pupil.player.real_name for pupil in pupils] == ["Ada", "Ben", "Cem"]
