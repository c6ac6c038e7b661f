"""Deleting students, seasons, classes and accounts, also during play."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection, connections

from classrooms.coursework import questions, seasons
from classrooms.coursework.catalogue import Questions
from classrooms.data import housekeeping
from classrooms.data.privacy import deleting, scrubbing
from classrooms.models import Classroom, Match, Player, Season, Student, Teacher
from tests.classroom import Desk, Pupil, assert_replays, class_in_play, state_of
from tests.coursework.work import put_answer
from tests.data.stored import everything
from tests.roster.school import (
    PASSWORD,
    Office,
    colleague_of,
    everything_stored,
    make_administrator,
    unzipped,
)
from tests.site.school import School

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql")]


def delete(pupil):
    office = Office(classroom=pupil.season.classroom)
    assert office.post("delete-student", pupil.player.student_id).status_code == 302
    return office


def test_no_round_waits_for_a_deleted_student_and_nothing_names_them():
    desk, ada, quentin = class_in_play("Ada Quentin", {"calls": 4})
    put_answer(quentin.player, "My secret", "prediction")
    Pupil(desk.season).join("Quentin", claims="on")
    ada.move()
    office = delete(quentin)
    assert ada.marks["round"] == 2
    assert quentin.client.get(quentin.path).url == f"/join/{desk.season.code}/"
    assert not any(secret in everything_stored() + str(desk.view()) for secret in ("Quentin", "My secret"))
    desk.finish()
    assert_replays(desk.season)
    assert office.get("review", desk.season.code).status_code == 200
    assert b"Quentin" not in b"".join(unzipped(office.get("export-class", office.classroom.pk)).values())


def test_a_student_deleted_in_the_lobby_does_not_come_back_with_new_settings():
    season = Office().season()
    ada, ben = Pupil(season, "Ada"), Pupil(season, "Ben")
    delete(ben)
    seasons.change(season.pk, season.settings, "creek")
    Desk(season).press("start")
    ada.move()
    assert ada.marks["phase"] == "play"
    assert len(state_of(season).turtles) == 1
    assert_replays(season)


@pytest.mark.parametrize("moves", [0, 2])
def test_a_deleted_students_own_match_ends(moves):
    season = Office().season({"lives": 5}, pace="own")
    ada, ben = Pupil(season, "Ada"), Pupil(season, "Ben")
    for _ in range(moves):
        ben.move()
    office = delete(ben)
    assert [match.is_over for match in Match.objects.filter(season=season)] == [False, True]
    assert "Ben" not in str(Desk(season).view())
    assert office.get("review", season.code).status_code == 200
    ada.move()
    assert_replays(season)


@pytest.mark.parametrize("presses", [[], ["start"], ["start", "end"]])
@pytest.mark.parametrize("names", ["Quentin Ada", "Ada Ben Cem Dua Quentin"])
def test_a_table_goes_on_without_a_deleted_student(presses, names):
    office = Office()
    desk, *pupils = office.race(names)
    quentin = pupils.pop(names.split().index("Quentin"))
    put_answer(quentin.player, "My secret", "prediction")
    for name in presses:
        assert desk.press(name).status_code == 204
    delete(quentin)
    if not desk.season.matches.filter(phase="over").exists():
        pupils.append(Pupil(desk.season, "Eli"))
        assert desk.press("start").status_code == 204
        for match in desk.season.matches.filter(phase="play"):
            assert match.seats.get(number=state_of(desk.season, pk=match.pk).actor).player
    seen = str([desk.view(), desk.view("projector/"), *(pupil.view() for pupil in pupils)])
    desk.press("end")
    seen += str(unzipped(office.get("export-class", office.classroom.pk)))
    assert not any(secret in everything_stored() + seen for secret in ("Quentin", "My secret"))
    assert office.get("race-review", desk.season.code).status_code == 200
    assert_replays(desk.season)


def test_a_deleted_class_leaves_no_row_behind_in_any_table():
    school = School()
    Season.objects.filter(classroom=None).delete()
    finished = Season.objects.get(code=school.things["finished"])
    finished.trials.create(key="k", recipe={})
    questions.edit(finished, Questions("Who?", (), ()))
    for classroom in Classroom.objects.all():
        deleting.delete_class(classroom)
    left = {table.removeprefix("classrooms_") for table, rows in everything().items() if rows}
    own = {"teacher", "preset", "termexport", "termexportpart", "link", "ownlesson", "lessonpicture"}
    assert left == {*own, "platform"}


def test_an_administrator_deletes_only_a_locked_account_and_only_with_their_password():
    head, gone = Office(), Office()
    make_administrator(head.teacher)
    Pupil(gone.season(), "Quentin")
    assert head.post("delete-teacher", gone.teacher.pk, password=PASSWORD).status_code == 409
    head.post("lock-teacher", gone.teacher.pk)
    assert "not your password" in head.post("delete-teacher", gone.teacher.pk, password="a guess").text
    assert gone.names == ["Quentin"]
    head.post("delete-teacher", gone.teacher.pk, password=PASSWORD)
    assert "Quentin" not in everything_stored()
    assert Teacher.objects.get() == head.teacher


def test_a_season_takes_along_only_those_who_have_nothing_else():
    office = Office()
    office.enrol("Ada King")
    first, second = office.season(), office.season()
    for season, name in ((first, "Ada"), (first, "Ben"), (first, "Cem"), (second, "Cem")):
        Pupil(season, name)
    assert first.spaced_code in office.get("delete-season", first.code).text
    office.post("delete-season", first.code)
    assert list(Season.objects.all()) == [second]
    assert office.names == ["Ada King", "Cem"]


def test_a_class_is_deleted_during_play_and_another_plays_on():
    desk, quentin = class_in_play("Quentin")
    _other_desk, ada = class_in_play("Ada")
    office = Office(classroom=desk.season.classroom)
    office.post("delete-class", office.classroom.pk)
    assert "Quentin" not in everything_stored()
    assert Match.objects.count() == Classroom.objects.count() == 1
    assert quentin.press("move", seat=1).status_code == 403
    ada.move()


def test_an_account_takes_its_own_classes_and_leaves_the_shared_ones():
    shared = Office()
    own, colleague = Office(shared.teacher), colleague_of(shared)
    Pupil(own.season(), "Quentin")
    ada = Pupil(shared.season(), "Ada")
    assert "not your password" in own.post("delete-account", password="a guess").text
    assert own.post("delete-account", password=PASSWORD).url == "/"
    assert not any(name in everything_stored() for name in ("Quentin", f"'{shared.teacher.username}'"))
    assert list(Classroom.objects.get().teachers.all()) == [colleague.teacher]
    assert ada.marks["phase"] == "lobby"
    assert own.get("classes").status_code == 302


def test_the_last_administrator_must_hand_over_unless_they_are_the_last_teacher():
    first, second = Office(), Office()
    sample = Teacher.objects.create(username="sample-1", sample=True)
    make_administrator(first.teacher)
    for successor in ("", sample.pk, first.teacher.pk):
        assert first.post("delete-account", password=PASSWORD, successor=successor).status_code == 200
    first.post("delete-account", password=PASSWORD, successor=second.teacher.pk)
    assert Teacher.objects.real().get().administrator
    assert second.post("delete-account", password=PASSWORD).status_code == 302
    assert not Teacher.objects.real().exists()


@pytest.mark.django_db(transaction=True)
def test_joins_moves_and_deletions_at_once_leave_a_season_that_replays():
    desk, *pupils = class_in_play("Ada Ben Cem Dua Eli Fay")
    office = Office(classroom=desk.season.classroom)
    late = [Pupil(desk.season) for _ in range(3)]
    doomed = [pupil.player.student for pupil in pupils[:3]]
    jobs = [
        *(pupil.move for pupil in pupils[3:]),
        *(lambda student=student: deleting.delete_student(student) for student in doomed),
        *(lambda n=n: late[n].join(f"Late{'abc'[n]}").url for n in range(3)),
        lambda: office.enrol("Latea Smit", "Dua Lund"),
    ]

    def run(job):
        try:
            job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(5) as threads:
        list(threads.map(run, random.Random(1).sample(jobs, len(jobs))))
    assert sorted(office.names) == ["Dua Lund", "Eli", "Fay", "Latea Smit", "Lateb", "Latec"]
    assert pupils[3].marks["round"] == 2
    assert_replays(desk.season)


if connection.vendor == "sqlite":

    def in_another_process(code, *arguments):
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    def on_disk():
        """Closing one of these files here would drop every lock that SQLite holds on it for this process."""
        path = Path(connection.settings_dict["NAME"])
        code = "import sys\nfor name in sys.argv[1:]: sys.stdout.buffer.write(open(name, 'rb').read())"
        return in_another_process(code, *path.parent.glob(f"{path.name}*"))

    @pytest.mark.django_db(transaction=True)
    def test_looking_at_the_file_leaves_it_locked():
        """Whoever takes itself for the last to leave deletes the write-ahead log, from under the others."""
        path = connection.settings_dict["NAME"]
        Office()
        on_disk()
        visit = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute(sys.argv[2]); c.close()"
        in_another_process(visit, path, "SELECT 1 FROM classrooms_student")
        assert Path(f"{path}-wal").exists()

    @pytest.mark.django_db(transaction=True)
    def test_deleted_names_leave_the_file_even_after_their_rows_have_moved_about():
        gone, kept, chance = Office(), Office(), random.Random(2)
        rooms = chance.choices([gone.classroom, kept.classroom], [4, 1], k=1500)
        people = [
            Student(classroom=r, name=f"{'Gone' if r == gone.classroom else 'Kept'}Name") for r in rooms
        ]
        Student.objects.bulk_create(people)
        for student in people:
            student.name += "x" * chance.randrange(50)
        Student.objects.bulk_update(people, ["name"])
        assert b"GoneName" in on_disk()
        gone.post("delete-class", gone.classroom.pk)
        assert b"GoneName" not in on_disk()
        assert b"KeptName" in on_disk()

    @pytest.mark.django_db(transaction=True)
    def test_a_reader_only_puts_the_wiping_off(monkeypatch):
        monkeypatch.setattr(scrubbing, "PATIENCE_MILLISECONDS", 10)
        quentin = Pupil(Office().season(), "Quentin")
        with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM classrooms_student").fetchall()
            delete(quentin)
        assert not Player.objects.exists()
        assert b"Quentin" in on_disk()
        housekeeping.sweep()
        assert b"Quentin" not in on_disk()

    @pytest.mark.django_db(transaction=True)
    def test_a_large_file_is_rewritten_only_when_nobody_plays(monkeypatch):
        monkeypatch.setattr(scrubbing, "AT_ONCE_BYTES", 0)
        rewrites, scrub = [], scrubbing._scrub
        monkeypatch.setattr(scrubbing, "_scrub", lambda rewrite: rewrites.append(rewrite) or scrub(rewrite))
        _desk, _ada, ben = class_in_play("Ada Ben")
        delete(ben)
        Player.objects.update(seen_at="2020-01-01T00:00Z")
        scrubbing.catch_up()
        scrubbing.catch_up()
        assert rewrites == [False, True]
