"""Exports, the end of term, expiry, and the page that tells of them."""

import csv
import json
import os
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classrooms.coursework import questions
from classrooms.coursework.catalogue import Questions
from classrooms.data import housekeeping
from classrooms.data.backup.copies import copies_folder
from classrooms.data.privacy import expiry, exporting
from classrooms.models import Classroom, Move, Player, Season, Student, Teacher
from games.race.state import Pawn
from tests.classroom import Pupil, class_in_play
from tests.coursework.work import put_answer
from tests.roster.school import Office, colleague_of, everything_stored, unzipped, words

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]


def ago(days):
    return timezone.now() - timedelta(days=days)


def rows(files, ending):
    (content,) = (content for name, content in files.items() if name.endswith(ending))
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


@pytest.fixture
def lesson():
    """In play, at the second call."""
    desk, quentin, formula = class_in_play("Quentin =Zed", {"calls": 4})
    for pupil, text in ((quentin, "Mostly luck"), (formula, "Pure skill")):
        put_answer(pupil.player, text)
        pupil.move()
    return Office(classroom=desk.season.classroom), desk, quentin


def test_a_students_export_holds_all_of_theirs_and_nothing_of_a_classmates(lesson):
    office, desk, quentin = lesson
    desk.finish()
    files = unzipped(office.get("export-student", quentin.player.student_id))
    (played,) = json.loads(files["student.json"])["seasons"]
    assert played["answers"][0]["answer"] == "Mostly luck"
    assert [choice["round"] for choice in played["turtles"][0]["choices"]] == [0, 1]
    assert [row["student"] for row in rows(files, "turtles.csv")] == ["Quentin"]
    assert not any(theirs in b"".join(files.values()) for theirs in (b"Zed", b"Pure skill"))


def test_a_race_and_the_labs_experiments_are_exported_too():
    office = Office()
    desk, quentin, zed = office.race("Quentin Zed")
    put_answer(quentin.player, "The first", "prediction")
    assert quentin.send("pawn:" + (pawn := list(Pawn)[-1])).status_code == 200
    desk.press("start")
    while not Move.objects.filter(seat=quentin.marks["seat"]).exists():
        for pupil in (quentin, zed):
            pupil.send("throw")
    desk.press("end")
    office.season().trials.create(key="k", recipe={"seed": "meadow"}, finished=True, decks=[{"eggs": 8}])

    own = unzipped(office.get("export-student", quentin.player.student_id))
    (played,) = json.loads(own["student.json"])["seasons"]
    assert (played["answers"][0]["answer"], played["turtles"][0]["table"]) == ("The first", 1)
    assert played["turtles"][0]["other_choices"][0]["move"] == f"pawn:{pawn}"
    assert {row["student"] for row in rows(own, "turns.csv")} == {"Quentin"}
    assert b"Zed" not in b"".join(own.values())

    office.post("end-of-term", classes=office.classroom.pk)
    files = unzipped(office.get("term-export", office.teacher.term_exports.get().pk))
    assert [row["student"] for row in rows(files, "players.csv")] == ["Quentin", "Zed"]
    assert rows(files, f"{desk.season.code}/answers.csv")[0]["answer"] == "The first"
    (experiments,) = (json.loads(files[name]) for name in files if name.endswith("experiments.json"))
    assert experiments == {"experiments": [{"recipe": {"seed": "meadow"}, "decks": [{"eggs": 8}]}]}


def test_an_accounts_export_has_safe_paths_and_cells_and_no_secrets(lesson):
    office, desk, _quentin = lesson
    Pupil(Office().season(), "Stranger")
    office.post("rename-class", office.classroom.pk, name="../..\\C:")
    office.teacher.classrooms.create(name="../..\\C:")
    files = unzipped(office.get("export-account"))
    assert not any(".." in name or "\\" in name or ":" in name for name in files)
    assert sum(name.endswith("gradebook.csv") for name in files) == 2
    listed = rows(files, f"-{office.classroom.pk}/students.csv")
    assert [row["student"] for row in listed] == ["Quentin", "'=Zed"]
    for secret in ("Stranger", office.teacher.password, desk.season.play_seed):
        assert secret.encode() not in b"".join(files.values())


def test_the_end_of_term_exports_even_an_unfinished_season_and_keeps_the_teachers_work(lesson):
    office, desk, _quentin = lesson
    office.enrol("Ida Absent")
    office.season()
    office.teacher.presets.create(name="Mine", values={})
    questions.edit(desk.season, Questions("", (), ("Where did you nest?",)))
    page = office.client.get(office.post("end-of-term", classes=office.classroom.pk).url)
    held = office.teacher.term_exports.get()
    assert f"url=/teach/data/end-of-term/{held.pk}/" in page.text
    assert not any(model.objects.exists() for model in (Season, Student, Player))
    assert office.teacher.presets.exists()
    assert questions.questions_of(office.season()).reflections == ("Where did you nest?",)
    for _download in range(2):
        files = unzipped(office.get("term-export", held.pk))
        assert [row["calls_survived"] for row in rows(files, f"{desk.season.code}/turtles.csv")] == ["1", "1"]
        assert rows(files, f"{desk.season.code}/answers.csv")[0]["answer"] == "Mostly luck"
        assert "Ida Absent" in [row["student"] for row in rows(files, "gradebook.csv")]
    assert Office().get("term-export", held.pk).status_code == 404
    office.post("release-term-export", held.pk)
    assert not office.teacher.term_exports.exists()
    assert "Quentin" not in everything_stored()


def test_ending_the_term_twice_keeps_the_first_export(lesson):
    office = lesson[0]
    office.post("end-of-term", classes=office.classroom.pk)
    assert "nothing to export" in office.post("end-of-term", classes=office.classroom.pk).text
    assert office.teacher.term_exports.count() == 1


def test_nothing_is_deleted_that_the_export_missed(lesson, monkeypatch):
    office, _desk, quentin = lesson
    zipped = exporting.zipped

    def slowly(files):
        archive = zipped(files)
        quentin.player.answers.update(value={"reflection": "On second thoughts"}, revision=2)
        return archive

    monkeypatch.setattr(exporting, "zipped", slowly)
    assert "nothing was deleted" in office.post("end-of-term", classes=office.classroom.pk).text
    assert office.names == ["Quentin", "=Zed"]


def test_the_end_of_term_leaves_shared_and_foreign_classes_unless_asked():
    shared, foreign = Office(), Office()
    own = Office(shared.teacher)
    colleague_of(shared)
    for office in (shared, foreign, own):
        office.enrol("Ada King")
    assert own.get("end-of-term").context["form"]["classes"].value() == [str(own.classroom.pk)]
    assert own.post("end-of-term", classes=foreign.classroom.pk).status_code == 200
    own.post("end-of-term", classes=own.classroom.pk)
    assert (own.names, shared.names, foreign.names) == ([], ["Ada King"], ["Ada King"])


def last_used(season, days):
    Season.objects.filter(pk=season.pk).update(created_at=ago(days))
    season.players.update(seen_at=ago(days))
    Student.objects.update(added_at=ago(400))


def test_student_data_expires_season_by_season_and_only_by_every_teachers_choice():
    office = Office()
    office.enrol("Ada King")
    old, recent = office.season(), office.season()
    Pupil(old, "Ben")
    Pupil(recent, "Cem")
    last_used(old, 91)
    last_used(recent, 89)

    def left(past_grace=True):
        if past_grace:
            Teacher.objects.update(keeps_since=ago(8))
        housekeeping.sweep()
        return office.names

    assert left() == ["Ada King", "Ben", "Cem"]
    office.post("set-expiry", days=30)
    assert "the first data goes on" in office.get("my-data").text
    assert left(past_grace=False) == ["Ada King", "Ben", "Cem"]
    colleague = colleague_of(office)
    assert left() == ["Ada King", "Ben", "Cem"]
    colleague.post("set-expiry", days=90)
    assert left() == ["Ada King", "Cem"]
    last_used(recent, 91)
    assert left() == []
    assert (Classroom.objects.count(), Season.objects.count()) == (1, 0)


def test_a_new_roster_and_homework_that_is_still_open_do_not_expire():
    listed = Office()
    homework = Office(listed.teacher).season(pace="own", closes_at=ago(-1))
    last_used(homework, 60)
    listed.enrol("Ada King")
    Teacher.objects.update(keeps_days=30, keeps_since=ago(60))
    housekeeping.sweep()
    assert (listed.names, Season.objects.count()) == (["Ada King"], 1)


def test_a_sample_teacher_expires_once_nobody_plays():
    office = Office(Teacher.objects.create(username="sample-1", sample=True))
    real = Office()
    season = Pupil(office.season(), "Ada").season
    Teacher.objects.update(created_at=ago(2))
    housekeeping.sweep()
    assert office.names == ["Ada"]
    last_used(season, 2)
    housekeeping.sweep()
    assert (Teacher.objects.get(), Classroom.objects.get()) == (real.teacher, real.classroom)


def test_held_exports_and_copies_last_as_long_as_the_privacy_page_says(settings, tmp_path):
    settings.DATA_DIR, teacher = tmp_path, Office().teacher
    copies_folder().mkdir()
    for days in (29, 31):
        (copy := copies_folder() / f"{days}.sqlite3").touch()
        os.utime(copy, (ago(days).timestamp(),) * 2)
    kept, _old = (teacher.term_exports.create(made_at=ago(days)) for days in (6, 8))
    housekeeping.sweep()
    assert [copy.name for copy in copies_folder().iterdir()] == ["29.sqlite3"]
    assert list(teacher.term_exports.all()) == [kept]
    page = words(Client().get("/privacy/"))
    assert "for at most 7 days" in page
    assert f"{min(expiry.PERIODS)} to {max(expiry.PERIODS)} days" in page
