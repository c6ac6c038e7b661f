"""Joining a class that has a roster."""

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from classrooms.common.limits import WRONG_CODES
from classrooms.roster import recognition, sizes
from classrooms.roster.matching import Index, resembles
from tests.classroom import Desk, Pupil
from tests.roster.school import Office, asked, words

pytestmark = pytest.mark.django_db
ROSTER = (
    *("Zoë Abbott", "Sean O'Neil", "Emma Lund", "Emma Stone-Ray", "Jan van der Berg", "Søren Łuk"),
    *("Lee Kim", "Kim Lee", "王 芳", "Noor", "Jose Ruiz", "José Ruiz"),
)


@pytest.fixture
def office():
    office = Office()
    office.enrol(*ROSTER)
    return office


NAMES = st.lists(
    st.sampled_from(["A", "Al", "Ann", "anna", "Ánn", "Lee", "L.", "Annlee"]), min_size=1, max_size=3
).map(" ".join)


@given(NAMES, st.lists(NAMES, min_size=8, max_size=20))
def test_loading_only_those_who_resemble_a_name_loses_no_match(typed, listed):
    whole, few = (
        Index(zip(some, some, strict=True))
        for some in (listed, [one for one in listed if resembles(typed, one)])
    )
    assert (few.whole(typed), few.partly(typed)) == (whole.whole(typed), whole.partly(typed))


def test_a_typed_name_finds_its_roster_entry(office):
    meant = {
        "Zoë Abbott": ["zoe", "ZOE ABBOTT", "Abbott, Zoë", "abbott zoe", "Zoe A.", "zoeabbott"],
        "Sean O'Neil": ["Sean O’Neil", "sean oneil", "Sean O Neil", "Sean O´Neil", "Sean O‘Neil"],
        "Emma Stone-Ray": ["Emma S", "Emma Stone", "emma ray", "Emma Stone Ray"],
        "Jan van der Berg": ["Jan Berg", "van der Berg, Jan", "Jan vanderBerg"],
        "Søren Łuk": ["soren luk"],
        "Lee Kim": ["lee kim", "Lee"],
        "Kim Lee": ["Kim Lee"],
        "王 芳": ["王芳"],
        "Noor": ["Noor Haddad"],
        "Emma Lund": ["Emmaline Lund", "Emm Lund"],
        "José Ruiz": ["José Ruiz"],
        "Jose Ruiz": ["Jose Ruiz"],
        None: ["Abbott", "Zoe Baker", "Z", "Zo", "Emma Brown", "Emma", "...", "🐢"],
    }
    for name, spellings in meant.items():
        for typed in spellings:
            found = recognition.by_name(office.classroom, typed).students
            assert (found[0].name if found else None) == name, typed


def test_a_given_name_counts_for_the_roster_entry_and_does_not_show_the_rest_of_it(office):
    season = office.season()
    zoe = Pupil(season, "zoe")
    assert zoe.player.student == office.student("Zoë Abbott")
    assert office.names == list(ROSTER)
    pages = [zoe.client.get(path).text for path in (zoe.path, f"/join/{season.code}/")]
    for page in [*pages, Pupil(season).join("Zoe").text, Pupil(season).join("Emma").text]:
        assert not any(family in page for family in ("Abbott", "Lund", "Stone", "Neil"))


def test_a_whole_name_takes_the_rosters_spelling(office):
    assert Pupil(office.season(), "abbott zoe").player.name == "Zoë Abbott"


def test_another_spelling_is_the_same_turtle(office):
    season = office.season()
    zoe = Pupil(season, "zoe")
    assert zoe.join("Zoë Abbott").url == zoe.path
    other_device = Pupil(season)
    assert asked(other_device.join("Abbott, Zoe")) == "same_name"
    assert other_device.join("Abbott, Zoe", claims="on").url.endswith("/wait/")
    assert season.players.count() == 1


def test_a_shared_given_name_is_asked_for_more_but_may_go_on(office):
    season = office.season()
    first, second = Pupil(season), Pupil(season)
    assert asked(first.join("Emma")) == "last_name"
    assert first.join("Emma L").url == first.path
    assert first.player.student.name == "Emma Lund"
    assert asked(second.join("Emma")) == "last_name"
    assert asked(second.join("Emma", as_typed="on")) == "same_name"
    assert second.join("Emma", as_typed="on", is_namesake="on").url == second.path
    assert not second.player.student.on_roster


def test_someone_who_matches_nobody_plays_and_is_known_after_a_merge(office):
    stranger = Pupil(office.season(), "Zozo").player.student
    assert "Not on the roster" in words(office.get("class", office.classroom.pk))
    office.post("merge-student", stranger.pk, into=office.student("Zoë Abbott").pk)
    assert Pupil(office.season(), "zozo").player.student.name == "Zoë Abbott"
    assert office.names == list(ROSTER)


def test_a_merge_never_decides_between_two_emmas(office):
    emma = Pupil(office.season())
    emma.join("Emma", as_typed="on")
    office.post("merge-student", emma.player.student_id, into=office.student("Emma Lund").pk)
    assert asked(Pupil(office.season()).join("Emma")) == "last_name"


@pytest.mark.parametrize("name", ["Sam Lee", "Samantha " + "Lee" * 17])
def test_namesakes_get_an_entry_each_and_keep_it_on_their_own_device(name):
    office = Office()
    office.enrol(name, name)
    season, later = office.season(), office.season()
    first, second = Pupil(season), Pupil(season)
    for pupil, student in zip((first, second), office.classroom.students.all(), strict=True):
        pupil.join(name, is_namesake="on", as_typed="on")
        office.post("settle", season.code, pupil.player.pk, ruling="is", student=student.pk)
    assert [first.player.student, second.player.student] == list(office.classroom.students.all())
    again = Pupil(later, client=second.client)
    again.join(name, was_me=second.player.pk)
    assert again.player.student == second.player.student


def test_the_teacher_playing_along_is_nobody_on_the_roster(office):
    assert Pupil(office.season(), "Emma", office.client).player.student is None


def test_the_list_shows_only_by_choice_and_only_for_an_open_season(office):
    season = office.season()

    def shows():
        pages = Client().get(f"/join/{season.code}/"), Pupil(season).join("Emma")
        return {"Abbott" in page.text for page in pages}

    assert shows() == {False}
    office.post("picking", office.classroom.pk, on="on")
    assert shows() == {True}
    Desk(season).press("lock", on="on")
    assert shows() == {False}
    Desk(season).press("lock")
    Desk(season).press("start")
    Desk(season).press("end")
    assert shows() == {False}


def test_picking_takes_the_very_namesake_and_locks_nobody_out():
    office = Office()
    office.enrol("Sam Lee", "Sam Lee")
    office.post("picking", office.classroom.pk, on="on")
    season = office.season()
    assert Pupil(season, "Sam Lee (2)").player.student.name == "Sam Lee (2)"
    newcomer = Pupil(season)
    assert asked(newcomer.join("Ida")) == "pick"
    assert newcomer.join("Ida", as_typed="on").url == newcomer.path


def test_lists_cannot_be_found_by_trying_addresses(office):
    office.post("picking", office.classroom.pk, on="on")
    season, guesser = office.season(), Client()
    # Twice the limit, in case a new minute begins meanwhile.
    for _ in range(2 * WRONG_CODES.per_browser + 1):
        guesser.get("/join/AAAAAA/")
    assert "Abbott" not in guesser.get(f"/join/{season.code}/").text


def test_a_full_class_refuses_only_new_names(office, monkeypatch):
    monkeypatch.setattr(sizes, "MOST_STUDENTS", len(ROSTER))
    season = office.season()
    assert "room for 12 students" in Pupil(season).join("Ida").text
    assert Pupil(season, "Sean").player.student.on_roster
