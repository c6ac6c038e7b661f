"""Names that went wrong in a real class, each as it was seen."""

import re

import pytest

from classrooms.models import Claim
from tests.classroom import Desk, Pupil, go_offline
from tests.roster.school import (
    Office,
    asked,
    counted_in,
    everything_stored,
    exported_marks,
    give_mark,
    teachers_pages,
    unzipped,
    words,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def office():
    office = Office()
    office.enrol("Pia Novak", "Ted Marsh", "Tom Becker", "Samuel Ortiz")
    return office


def homework(office):
    return office.season({"calls": 4}, pace="own")


def done_by(season, name, client=None, **answers):
    pupil = Pupil(season, client=client)
    assert pupil.join(name, **answers).url == pupil.path
    pupil.play_on()
    return pupil


def click(office, season, words_on_it):
    """A button of the first dispute on the dashboard."""
    card = Desk(season).view()["parts"]["disputes"]
    buttons = re.findall(
        r'hx-post="([^"]+)" hx-vals=\'\{"ruling": "(\w+)"(?:, "student": (\d+))?\}\'>(.*?)</button>', card
    )
    path, ruling, student, _label = next(one for one in buttons if words_on_it in re.sub("<.*?>", "", one[3]))
    assert office.client.post(path, {"ruling": ruling, "student": student}).status_code == 204


def gradebook_row(office, name):
    text = office.get("gradebook-file", office.classroom.pk).content.decode()
    return next(line for line in text.splitlines() if f",{name}," in line)


def test_pia_says_that_her_name_was_used_and_no_mark_leaves_until_one_click(office):
    ted = done_by(homework(office), "Pia Novak")
    season, pia = ted.season, Pupil(ted.season)
    assert "someone else used my name" in pia.join("Pia Novak").text
    pia.join("Pia Novak", name_was_used="on")
    assert (pia.player.real_name, pia.marks["phase"]) == ("Pia Novak", "place")
    assert ("disputed" in gradebook_row(office, "Pia Novak"), len(office.names)) == (True, 4)
    pia.play_on()
    give_mark(ted.player, 1)
    give_mark(pia.player, 4)
    assert exported_marks(office, season) == {}
    for page in (
        office.get("classes"),
        office.get("class", office.classroom.pk),
        office.get("dashboard", season.code),
    ):
        assert "Two children claim the name Pia Novak" in words(page)
    ending = office.post("end-of-term", classes=office.classroom.pk)
    assert "Settle it first" in ending.text
    assert "Pia" not in str(Desk(season).view("projector/"))
    click(office, season, "is someone else")
    unknown = f"Unknown ({ted.player.seats.get().name})"
    assert exported_marks(office, season) == {"Pia Novak": 4, unknown: 1}
    assert counted_in(season) == [ted.player, pia.player]


def test_pressing_no_for_a_namesake_is_a_dispute_too_and_leaves_no_numbered_copy(office):
    ted = done_by(homework(office), "Pia Novak")
    pia = done_by(ted.season, "Pia Novak", is_namesake="on")
    give_mark(ted.player, 1)
    assert exported_marks(office, ted.season) == {}
    click(office, ted.season, "is someone else")
    assert (pia.player.student, pia.player.name) == (office.student("Pia Novak"), "Pia Novak")
    assert [name for name in office.names if "Pia" in name] == ["Pia Novak"]


def test_with_her_own_key_she_is_asked_and_her_try_is_the_one_that_counts(office):
    ted = done_by(homework(office), "Pia Novak")
    pia, key = Pupil(ted.season), office.student("Pia Novak").key
    assert asked(pia.join("", key=key)) == "under_your_name"
    pia.join("", key=key, name_was_used="on")
    pia.play_on()
    assert counted_in(ted.season) == [pia.player]
    elsewhere, hers = Pupil(ted.season), pia.player
    elsewhere.join("", key=key)
    assert elsewhere.player == hers


def test_she_can_leave_the_wrong_turtle_after_an_approval(office):
    ted = done_by(homework(office), "Pia Novak")
    his, pia = ted.player, Pupil(ted.season)
    pia.join("Pia Novak", claims="on")
    Desk(ted.season).press(f"claims/{Claim.objects.get().pk}", on="on")
    assert (
        "but someone else played this turtle" in pia.client.get(f"/join/{ted.season.code}/?not={his.pk}").text
    )
    pia.join("Pia Novak", replaces=his.pk, name_was_used="on")
    assert (pia.player != his, pia.player.student, pia.marks["phase"]) == (True, his.student, "place")


@pytest.mark.parametrize("has_roster", [True, False])
def test_giving_an_approved_turtle_to_ted_takes_it_and_its_key_from_pias_device(office, has_roster):
    office = office if has_roster else Office()
    ted = done_by(homework(office), "Pia Novak")
    his, pia, desk = ted.player, Pupil(ted.season), Desk(ted.season)
    pia.join("Pia Novak", claims="on")
    desk.press(f"claims/{Claim.objects.get().pk}", on="on")
    seen = pia.key
    desk.press(f"people/{his.pk}/edit", name="Ted Marsh")
    assert pia.client.get(pia.path).status_code == 302
    assert Pupil(ted.season).join("", key=seen).status_code == 403
    assert done_by(ted.season, "Pia Novak", pia.client).player.real_name == "Pia Novak"


def test_no_screen_shows_a_students_own_key(office):
    own = office.student("Pia Novak").spaced_key
    typed, by_key = Pupil(homework(office), "Pia Novak"), Pupil(homework(office))
    by_key.join("", key=own)
    for pupil in (typed, by_key):
        assert own not in pupil.text + pupil.client.get(f"{pupil.path}sign-off/").text
    assert asked(Pupil(by_key.season).join("", key=typed.key)) == "same_name"


def test_a_turtle_given_to_tom_who_has_since_played_is_his_one_counted_try(office):
    first = done_by(homework(office), "Pia Novak")
    second, desk = done_by(first.season, "Tom Becker"), Desk(first.season)
    desk.press(f"people/{first.player.pk}/edit", name="Tom Becker")
    give_mark(first.player, 1)
    give_mark(second.player, 4)
    assert (len(office.names), counted_in(first.season)) == (4, [first.player])
    assert exported_marks(office, first.season) == {"Tom Becker": 1}
    assert desk.view()["parts"]["people"].count("Joined twice: not counted") == 1
    assert "your marks are with your first turtle" in second.client.get(f"{second.path}marks/").text
    office.post("delete-student", first.player.student_id)
    assert counted_in(first.season) == [None]


def test_joining_and_walking_away_is_no_try_and_the_first_to_play_counts(office):
    idle = Pupil(homework(office), "Tom Becker")
    preview = done_by(idle.season, "zzz")
    office.post("merge-student", preview.player.student_id, into=idle.player.student_id)
    assert counted_in(idle.season) == [preview.player]
    idle.play_on()
    assert counted_in(idle.season) == [preview.player]


def test_two_sams_who_both_change_device_cannot_swap_turtles():
    office = Office()
    first = Pupil(office.season(), "Sam")
    second = Pupil(first.season)
    second.join("Sam", is_namesake="on")
    click(office, first.season, "Another child with this name")
    rerun = office.season()
    old = [Pupil(rerun), Pupil(rerun)]
    for pupil, before in zip(old, (second, first), strict=True):
        pupil.join("", key=before.key)
    go_offline(*old)
    turtles, new, desk = [pupil.player for pupil in old], [Pupil(rerun), Pupil(rerun)], Desk(rerun)
    for pupil in new:
        assert pupil.join("Sam").text.count('name="claims"') == 1
        pupil.join("Sam", claims="on")
    assert "Approve all" not in desk.view()["parts"]["claims"]
    desk.press("claims/all", claims=" ".join(str(claim.pk) for claim in Claim.objects.all()))
    assert Claim.objects.count() == 4
    for pupil, turtle in zip(new, turtles, strict=True):
        number = re.search(r"data-request>(\d+)<", pupil.client.get(f"/join/{rerun.code}/wait/").text)[1]
        card = desk.view()["parts"]["claims"].split(f'data-request="{number}"')[1]
        assert "Ask which is theirs" in card
        button = re.search(rf'hx-post="([^"]+)"[^>]*><span><bdi[^>]*>{re.escape(turtle.real_name)}<', card)
        desk.client.post(button[1], {"on": "on"})
    assert [pupil.player for pupil in new] == turtles


def test_a_sam_on_the_other_sams_device_is_asked_about_its_turtle_and_placed_by_one_click():
    office = Office()
    office.enrol("Sam Lee", "Sam Lee")
    first = Pupil(office.season())
    first.join("", key=office.student("Sam Lee").key)
    second = Pupil(first.season)
    second.join("Sam Lee", is_namesake="on")
    his, swapped = second.player.student, Pupil(office.season(), client=first.client)
    question = swapped.join("Sam Lee")
    assert (asked(question), first.player.seats.get().name in question.text) == ("last_time", True)
    swapped.join("Sam Lee", replaces=first.player.pk, as_typed="on")
    assert first.client.get(first.path).status_code == 302
    click(office, swapped.season, "Sam Lee (2)")
    assert (swapped.player.student, office.names) == (his, ["Sam Lee", "Sam Lee (2)"])


def test_two_of_a_roster_without_their_keys_are_not_shown_as_a_third_and_a_fourth():
    office = Office()
    office.enrol("Max Roe", "Max Roe")
    season = homework(office)
    for _each in range(3):
        done_by(season, "Max Roe", is_namesake="on", as_typed="on")
    assert office.names[2:] == ["Max Roe (?)", "Max Roe (??)", "Max Roe (???)"]
    assert not [path for path, text in teachers_pages(office).items() if "Roe (3)" in text]
    assert "Year 8 2 students" in words(office.get("classes"))
    for button in ("Another child with this name", "Max Roe (2)", "Max Roe"):
        click(office, season, button)
    assert [one.real_name for one in season.players.all()] == ["Max Roe (3)", "Max Roe (2)", "Max Roe"]
    assert len(office.names) == 3


def test_two_of_a_roster_are_not_told_apart_by_who_comes_first_but_by_their_keys():
    office = Office()
    office.enrol("Max Roe", "Max Roe")
    one, other = office.classroom.students.all()
    second = Pupil(homework(office))
    assert asked(second.join("Max Roe")) == "namesakes"
    second.join("Max Roe", as_typed="on")
    his, first = second.player, Pupil(second.season)
    assert (his.name, first.join("", key=one.key).url) == ("Max Roe", first.path)
    assert first.player != his
    assert asked(second.join("", key=other.key)) == "under_your_name"
    second.join("", key=other.key, was_me=his.pk)
    assert (second.player, second.player.student, len(office.names)) == (his, other, 2)


def test_marking_tells_two_papers_of_one_name_apart(office):
    ted = done_by(homework(office), "Pia Novak")
    pia = done_by(ted.season, "Pia Novak", name_was_used="on")
    page = words(office.get("marking", ted.season.code))
    assert [f"Name in dispute {one.player.seats.get().name}" in page for one in (ted, pia)] == [True, True]


def test_samuel_who_returns_as_sam_is_asked_for_his_turtle(office):
    samuel = done_by(homework(office), "Samuel Ortiz")
    assert samuel.join("Sam Ortiz").url == samuel.path
    assert asked(Pupil(samuel.season).join("Sam Ortiz")) == "same_name"
    assert Pupil(homework(office), "sam ortiz").player.real_name == "Samuel Ortiz"


def test_alice_is_never_silently_a_second_student():
    office = Office()
    alice = Pupil(office.season(), "Alice Wong")
    again = Pupil(office.season(), client=alice.client)
    assert asked(again.join("Alice")) == "last_time"
    again.join("Alice", was_me=alice.player.pk)
    assert office.names == ["Alice Wong"]
    other = Office()
    Pupil(other.season(), "Alice Wong")
    elsewhere = Pupil(other.season())
    assert asked(elsewhere.join("Alice")) == "last_name"
    elsewhere.join("Alice", as_typed="on")
    click(other, elsewhere.season, "Alice Wong")
    assert other.names == ["Alice Wong"]


def test_without_a_roster_a_merged_joke_does_not_swallow_the_real_pia():
    office = Office()
    ted, joke = Pupil(office.season(), "Ted Marsh"), Pupil(office.season(), "Pia Novak")
    office.post("merge-student", joke.player.student_id, into=ted.player.student_id)
    assert Pupil(office.season(), "Pia Novak").player.real_name == "Pia Novak"
    assert office.enrol("Ted Marsh", "Pia Novak") == 2


@pytest.mark.parametrize("way", ["split", "namesake", "ticked"])
def test_a_deleted_name_is_in_no_numbered_copy(office, way):
    office.enrol("Xavier Thistlewood")
    xavier = office.student("Xavier Thistlewood")
    pupil, ticked = done_by(homework(office), "Xavier Thistlewood"), {}
    if way == "namesake":
        done_by(pupil.season, "Xavier Thistlewood", is_namesake="on")
    else:
        office.post("split-student", xavier.pk, player=pupil.player.pk, name=xavier.name * (way == "ticked"))
    if way == "ticked":
        ticked = {
            "copies": re.findall(r'name="copies" value="(\d+)"', office.get("delete-student", xavier.pk).text)
        }
    office.post("delete-student", xavier.pk, **ticked)
    assert pupil.season.players.count() == 1
    assert "Thistlewood" not in everything_stored() + str(teachers_pages(office))


def test_a_confirmed_namesake_keeps_their_name_when_the_other_is_deleted(office):
    first = Pupil(office.season(), "Pia Novak")
    Pupil(first.season).join("Pia Novak", is_namesake="on")
    click(office, first.season, "Another child with this name")
    office.post("delete-student", first.player.student_id)
    assert "Pia Novak (2)" in office.names


@pytest.mark.parametrize("change", ["merge", "rename"])
def test_importing_the_same_list_again_undoes_no_correction(change):
    office, listed = Office(), ["Bobby Quimby", "Robert Quimby"]
    office.enrol(*listed)
    bobby, robert = (office.student(name) for name in listed)
    if change == "merge":
        office.post("merge-student", bobby.pk, into=robert.pk, sure="on")
    else:
        office.post("rename-student", bobby.pk, name="Bea Quimby")
        assert "Bobby" not in everything_stored()
    before = office.names
    assert (office.enrol(*listed), office.names) == (0, before)
    if change == "merge":
        assert Pupil(office.season(), "Bobby Quimby").player.student == robert


def test_carl_on_bens_device_opens_nothing_of_bens_in_any_season():
    office = Office()
    monday = done_by(homework(office), "Ben")
    ben = done_by(homework(office), "Ben", monday.client)
    question = ben.join("Carl")
    assert (asked(question), ben.path in question.text) == ("same_device", False)
    ben.join("Carl", replaces=ben.player.pk)
    assert monday.client.get(monday.path).status_code == 302
    assert asked(monday.join("Ben")) == "same_name"


def test_signing_off_closes_every_season_and_the_key_opens_them_again():
    office = Office()
    monday = done_by(homework(office), "Ben")
    ben = done_by(homework(office), "Ben", monday.client)
    path, his = f"{ben.path}sign-off/", ben.player
    assert path in ben.client.get(f"{ben.path}marks/").text
    key = re.search(r"data-student-key[^>]*>([\w-]+)<", ben.client.get(path).text)[1]
    ben.client.post(path, {"player": his.pk + 99})
    assert ben.player == his, "that was another child's old tab"
    ben.client.post(path, {"player": his.pk})
    assert [one.client.get(f"{one.path}marks/").status_code for one in (monday, ben)] == [302, 302]
    assert asked(ben.join("Ben")) == "same_name"
    ben.join("", key=key)
    assert ben.player == his


class TestMovingClass:
    @pytest.fixture
    def pia(self, office):
        pupil = done_by(homework(office), "Pia Novak")
        give_mark(pupil.player, 3)
        self.new = Office(office.teacher)
        return pupil

    def move(self, office):
        return office.post("move-student", office.student("Pia Novak").pk, classroom=self.new.classroom.pk)

    def test_their_marks_their_work_and_their_key_go_with_them(self, office, pia):
        key, hers = office.student("Pia Novak").key, pia.player
        self.new.enrol("Ida Berg")
        self.move(office)
        assert ("Pia Novak" in office.names, self.new.student("Pia Novak").on_roster) == (False, True)
        assert exported_marks(self.new, pia.season) == {"Pia Novak": 3}
        assert counted_in(pia.season) == [hers]
        files = unzipped(self.new.get("export-class", self.new.classroom.pk))
        assert pia.season.code in files["moved-here-1/student.json"].decode()
        for season, answers in ((pia.season, {"was_me": hers.pk}), (self.new.season(), {})):
            pupil = Pupil(season)
            pupil.join("", key=key, **answers)
            assert pupil.player.real_name == "Pia Novak"

    def test_the_old_class_does_not_take_them_in_again(self, office, pia):
        key = office.student("Pia Novak").key
        self.move(office)
        later = Pupil(office.season(), client=pia.client)
        for answer in (later.join("Pia Novak"), later.join("", key=key)):
            assert "You have moved to another class" in answer.text

    def test_they_become_the_entry_that_the_new_roster_has_for_them(self, office, pia):
        self.new.enrol("Pia Novak")
        self.move(office)
        assert (self.new.names, pia.player.student.classroom) == (["Pia Novak"], self.new.classroom)

    @pytest.mark.parametrize("what", ["student", "class"])
    def test_deleting_reaches_the_old_class(self, office, pia, what):
        self.move(office)
        assert "Pia Novak" in office.get("delete-class", office.classroom.pk).text
        assert "Pia Novak" in Desk(pia.season).view()["parts"]["people"]
        office.post(
            f"delete-{what}", (self.new.student("Pia Novak") if what == "student" else self.new.classroom).pk
        )
        assert "Novak" not in everything_stored() + Desk(pia.season).view()["parts"]["people"]

    def test_not_into_another_teachers_class_nor_while_their_name_is_disputed(self, office, pia):
        student = office.student("Pia Novak")
        office.post("move-student", student.pk, classroom=Office().classroom.pk)
        Pupil(pia.season).join("Pia Novak", name_was_used="on")
        assert "First settle" in self.move(office).text
        assert office.student("Pia Novak") == student
