"""Renaming, archiving and sharing a class, correcting its students, and presets."""

import pytest
from django.test import Client

from classrooms.accounts import substitutes
from classrooms.home_range.forms.seasons import first_values
from classrooms.live.reading import scene_of
from classrooms.models import Link, Teacher
from classrooms.roster import sizes
from tests.classroom import Desk, Pupil, new_teacher
from tests.roster.school import Office, colleague_of, words

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]


@pytest.fixture
def office():
    return Office()


def season_form(**changes):
    return {key: value for key, value in {**first_values(), **changes}.items() if value is not False}


def test_a_class_is_renamed_in_its_open_seasons_too(office):
    season = office.season()
    scene_of(season.pk)
    office.post("rename-class", office.classroom.pk, name="  <b>9</b>  ")
    assert scene_of(season.pk).stage.season.classroom.name == "<b>9</b>"
    assert "&lt;b&gt;9" in office.get("class", office.classroom.pk).text
    assert "at most 60" in office.post("rename-class", office.classroom.pk, name="x" * 61).text


def test_an_archived_class_is_put_away_and_comes_back(office):
    room, season = office.classroom, office.season()
    office.post("archive-class", room.pk, on="on")
    assert office.get("classes").context["archived"] == [room]
    assert Client().get(f"/class/{room.link_key}/").status_code == 404
    assert "classes" in office.post("new-season", **season_form(classes=room.pk)).context["form"].errors
    assert office.post("edit-season", season.code, **season_form()).status_code == 302
    office.post("archive-class", room.pk)
    assert office.get("classes").context["classes"] == [room]


def test_a_co_teacher_can_watch_at_once_and_stops_at_once(office):
    season = office.season()
    assert scene_of(season.pk).stage.teachers == {office.teacher.pk}
    colleague = colleague_of(office)
    assert colleague.teacher.pk in scene_of(season.pk).stage.teachers
    substitutes.issue(season, colleague.teacher, 1)
    office.post("unshare-class", office.classroom.pk, colleague.teacher.pk)
    assert scene_of(season.pk).stage.teachers == {office.teacher.pk}
    assert colleague.get("class", office.classroom.pk).status_code == 404
    assert not Link.objects.exists()


def test_a_class_keeps_a_teacher(office):
    assert "needs a teacher" in office.post("unshare-class", office.classroom.pk, office.teacher.pk).text
    assert office.classroom.teachers.count() == 1


def test_only_real_teachers_share(office):
    sample = Office(Teacher.objects.create(username="sample-1", sample=True))
    for username in ("nobody", "sample-1"):
        assert "No teacher here" in office.post("share-class", office.classroom.pk, username=username).text
    assert (
        sample.post("share-class", sample.classroom.pk, username=office.teacher.username).status_code == 409
    )


def test_renaming_a_student_reaches_the_dashboard(office):
    season = office.season()
    rude = Pupil(season, "Bumface")
    Pupil(season, "Ben")
    desk = Desk(season)
    desk.view()
    office.post("rename-student", rude.player.student_id, name="Ben")
    assert office.names == ["Ben (2)", "Ben"]
    people = desk.view()["parts"]["people"]
    assert "Ben (2)" in people
    assert "Bumface" not in people


def test_a_merge_adds_results_up_and_a_split_undoes_it(office):
    sam, sammy = Pupil(office.season(), "Sam"), Pupil(office.season(), "Sammy")
    office.post("merge-student", sammy.player.student_id, into=sam.player.student_id)
    assert office.names == ["Sam"]
    assert office.student("Sam").players.count() == 2
    office.post("split-student", sam.player.student_id, player=sammy.player.pk, name="Sammy")
    assert (sam.player.student.name, sammy.player.student.name) == ("Sam", "Sammy")
    office.post("split-student", sammy.player.student_id, player=sammy.player.pk, to=sam.player.student_id)
    assert office.names == ["Sam"]


def test_a_merge_keeps_the_rosters_entry_whichever_way_it_is_asked(office):
    office.enrol("Zoë Abbott")
    zozo = Pupil(office.season(), "Zozo")
    office.post("merge-student", office.student("Zoë Abbott").pk, into=zozo.player.student_id)
    assert office.names == ["Zoë Abbott"]
    assert zozo.player.student.on_roster


def test_students_are_never_mixed_across_classes(office):
    other = Office(office.teacher)
    own, foreign = Pupil(office.season(), "Ada").player, Pupil(other.season(), "Ben").player
    assert (
        "no longer in this class"
        in office.post("merge-student", own.student_id, into=foreign.student_id).text
    )
    for fields in ({"player": foreign.pk}, {"player": own.pk, "to": foreign.student_id}):
        assert office.post("split-student", own.student_id, **fields).context["split_form"].errors
    assert (office.names, other.names) == (["Ada"], ["Ben"])


def test_a_preset_is_saved_replaced_and_deleted(office):
    office.post("save-preset", **season_form(preset_name="Short", calls=8, seed="pond"))
    office.post("save-preset", **season_form(preset_name="Short", calls=4, seed="pond", keep_landscape="on"))
    preset = office.teacher.presets.get()
    assert (preset.values["calls"], preset.values["seed"], preset.values["call_seconds"]) == (4, "pond", 30)
    assert "Short" in office.get("new-season").text
    stranger = Office()
    assert "Short" not in stranger.get("new-season").text
    assert stranger.post("delete-preset", preset.pk).status_code == 404
    office.post("delete-preset", preset.pk)
    assert not office.teacher.presets.exists()


def test_a_preset_that_could_not_be_played_is_refused(office):
    refusal = office.post("save-preset", **season_form(preset_name="Odd", road=False, events=["underpass"]))
    assert "needs the north–south road" in refusal.text
    assert not office.teacher.presets.exists()


def test_each_limit_is_named_when_it_refuses(office, monkeypatch):
    for limit in ("MOST_CLASSES", "MOST_TEACHERS", "MOST_SEASONS", "MOST_PRESETS"):
        monkeypatch.setattr(sizes, limit, 1)
    office.season()
    office.post("save-preset", **season_form(preset_name="One"))
    refusals = {
        "1 classes": office.post("classes", name="Year 9"),
        "1 teachers": office.post("share-class", office.classroom.pk, username=new_teacher().username),
        "1 seasons": office.post("new-season", **season_form(classes=office.classroom.pk)),
        "1 presets": office.post("save-preset", **season_form(preset_name="Two")),
    }
    for cause, refusal in refusals.items():
        assert (refusal.status_code, cause in words(refusal)) == (409, True)
    assert office.post("save-preset", **season_form(preset_name="One")).status_code == 200
