"""Large deletions and the end of term: in pieces, in the background, and finished after an interruption."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bench.review import played_season
from classrooms.data import housekeeping
from classrooms.data.privacy import deleting, exporting, purging, term
from classrooms.live import log, reading
from classrooms.models import Classroom, Season, Teacher
from classrooms.models.people import TermExport, TermExportPart
from classrooms.room.views import pictures
from games.home_range.settings import Settings
from tests.classroom import Desk, Pupil, class_in_play, new_season
from tests.roster.school import Office, everything_stored, unzipped

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql")]


class PowerCut(BaseException):
    pass


@pytest.fixture
def office(monkeypatch):
    monkeypatch.setattr(term, "SEASONS_WHILE_WAITING", 0)
    monkeypatch.setattr(term, "PART_BYTES", 4000)
    monkeypatch.setattr(purging, "TURTLES_AT_ONCE", 1)
    office = Office()
    for _ in range(3):
        Pupil(office.season(), "Quentin")
    return office


def cut_short(work, pieces, monkeypatch):
    """False if the work was done within that many pieces."""
    real, left = purging.giving_way, iter(range(pieces))

    def piece():
        if next(left, None) is None:
            raise PowerCut
        return real()

    with monkeypatch.context() as patch:
        patch.setattr(purging, "giving_way", piece)
        try:
            work()
        except PowerCut:
            return True
    return False


def test_a_deleted_account_is_gone_at_once_and_its_data_follows_after_a_restart(office, monkeypatch):
    office.teacher.term_exports.create().parts.create(content=b"Quentin")
    assert cut_short(lambda: deleting.delete_account(office.teacher), 1, monkeypatch)
    assert (Teacher.objects.count(), Season.objects.count()) == (0, 2)
    housekeeping.sweep()
    assert not any(model.objects.exists() for model in (Classroom, Season, TermExportPart))
    assert "Quentin" not in everything_stored()


def test_the_end_of_term_shows_its_progress_and_then_starts_the_download(office):
    page = office.client.get(office.post("end-of-term", classes=office.classroom.pk).url)
    held = TermExport.objects.get()
    assert ("<progress" in page.text, Season.objects.count()) == (True, 3)
    assert office.get("term-export", held.pk).status_code == 404
    assert office.post("release-term-export", held.pk).status_code == 404
    assert "under way already" in office.post("end-of-term", classes=office.classroom.pk).text
    term.carry_on()
    assert office.get("term-progress", held.pk)["HX-Redirect"].endswith(f"?download={held.pk}")
    assert (held.parts.count() > 1, Season.objects.count()) == (True, 0)
    assert sum(name.endswith("season.json") for name in unzipped(office.get("term-export", held.pk))) == 3
    office.post("release-term-export", held.pk)
    assert not TermExportPart.objects.exists()


def test_wherever_the_end_of_term_is_cut_short_it_finishes_with_a_whole_export(office, monkeypatch):
    second = Office(office.teacher)
    Pupil(second.season(), "Ida")
    held, states = term.begin(office.teacher, [office.classroom, second.classroom]), set()
    for pieces in range(100):
        if not cut_short(
            term.carry_on, pieces if TermExport.objects.get().state == "exporting" else 1, monkeypatch
        ):
            break
        states.add(TermExport.objects.get().state)
        term.forget_workers()
    files = unzipped(office.get("term-export", held.pk))
    assert sum(name.endswith("season.json") for name in files) == 4
    assert (states, TermExport.objects.get().state) == ({"exporting", "deleting"}, "done")
    assert (office.names, second.names, Classroom.objects.count(), Season.objects.count()) == ([], [], 2, 0)


def test_a_job_is_left_to_its_worker_until_that_falls_silent(office):
    term.begin(office.teacher, [office.classroom])
    for silent, state in ((timedelta(), "exporting"), (2 * term.SILENCE, "done")):
        TermExport.objects.update(heard_at=timezone.now() - silent)
        term.carry_on()
        assert TermExport.objects.get().state == state


def test_a_class_that_changes_after_its_export_is_stored_is_kept(office, monkeypatch):
    term.begin(office.teacher, [office.classroom])
    delete = term._delete
    monkeypatch.setattr(term, "_delete", lambda held: (office.enrol("Ida Late"), delete(held)))
    term.carry_on()
    assert (Season.objects.count(), "has not been emptied" in office.get("my-data").text) == (3, True)


def test_an_export_that_fails_says_so_and_deletes_nothing(office, monkeypatch):
    monkeypatch.setattr(exporting, "zipped", lambda files: 1 / 0)
    held = term.begin(office.teacher, [office.classroom])
    term.carry_on()
    assert (Season.objects.count(), "nothing was deleted" in office.get("my-data").text) == (3, True)
    office.post("release-term-export", held.pk)
    assert not TermExport.objects.exists()


def test_what_holds_the_lock_does_not_grow_with_a_class():
    def queries(seasons):
        office = Office()
        for _ in range(seasons):
            office.season()
        with CaptureQueriesContext(connection) as asked:
            office.enrol("Ada King")
        return len(asked)

    assert queries(1) == queries(8)


def test_a_poll_that_meets_the_deletion_of_its_class_is_told_so(monkeypatch):
    desk, ada = class_in_play("Ada")
    scene_of = pictures.scene_of
    monkeypatch.setattr(
        pictures, "scene_of", lambda pk: (deleting.delete_class(desk.season.classroom), scene_of(pk))[1]
    )
    answer = ada.client.get(f"{ada.path}view/", headers={"HX-Request": "true"})
    assert (answer.status_code, answer.text) == (404, "This season no longer exists.")


def test_deleting_a_student_costs_the_same_however_many_seasons_they_have_finished():
    def queries(seasons):
        office, laptop = Office(), Client()
        for _ in range(seasons):
            Desk(Pupil(office.season(), "Ada", laptop).season).press("end")
        with CaptureQueriesContext(connection) as asked:
            deleting.delete_student(office.classroom.students.get())
        return len(asked)

    assert queries(1) == queries(5)


def test_each_further_season_adds_few_queries_to_the_end_of_term(monkeypatch):
    # Reports come by the clock.
    monkeypatch.setattr(term, "REPORT_SECONDS", 1000)

    def queries(seasons):
        office = Office()
        for _ in range(seasons):
            played_season(office.classroom, Settings().to_json(), 3)
        with CaptureQueriesContext(connection) as asked:
            term.end(office.teacher, [office.classroom])
        return len(asked)

    # Its results, seats, players and answers, and three to delete its assignment.
    assert queries(5) - queries(1) == 4 * 7


def test_only_a_season_with_marks_exports_a_file_of_them(office):
    season = Season.objects.all()[1]
    why = season.prompts.create(key="why", kind="reflection", wordings=["Why?"])
    why.marks.create(player=season.players.get(), points=3)
    files = dict(exporting.class_files(office.classroom))
    (name,) = (name for name in files if name.endswith("/marks.csv"))
    assert (season.code in name, b"Quentin,why,Why?,3," in files[name]) == (True, True)


def test_matches_loaded_together_read_their_outcomes_at_once_and_as_far_as_they_had_got(
    django_assert_num_queries,
):
    season = new_season({"calls": 4, "lives": 5}, pace="own")
    ada, ben = Pupil(season, "Ada"), Pupil(season, "Ben")
    ada.play_on()
    ben.move(40)
    ben.move()
    (stage,) = reading.stages_once([season.pk])
    one_by_one = [log.outcomes_of(playing.match) for playing in stage.matches.values()]
    ben.play_on()
    Pupil(season, "Cleo").play_on()
    with django_assert_num_queries(1):
        assert [playing.outcomes() for playing in stage.matches.values()] == one_by_one
    assert len(one_by_one[0]) > len(one_by_one[1]) > 0
