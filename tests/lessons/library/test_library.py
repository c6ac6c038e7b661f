import re
from importlib import import_module
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from classrooms.common.refusals import Stale
from classrooms.data.privacy import deleting, term
from classrooms.lessons.document import Lesson, built_in
from classrooms.lessons.library import files, shelf
from classrooms.migrations._released_lessons import RELEASED
from classrooms.models import Season
from classrooms.models.lessons import LessonPicture, OwnLesson
from tests.classroom import Desk, Pupil
from tests.coursework.work import marking, write
from tests.lessons.classes import on_screen
from tests.lessons.library.shelves import ASKED, TICKET, Shelf, address_of, file_of, photo, with_a_picture
from tests.server import Server

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql")]


def start(mine, **source):
    answer = mine.client.post("/teach/library/new/", source)
    own = mine.teacher.lessons.get(pk=re.search(r"\d+", answer.url)[0])
    assert answer.url == reverse("edit-own-lesson", args=[own.pk])
    return own


def test_a_lesson_starts_from_ours_or_from_nothing_and_a_second_press_adds_none():
    mine = Shelf()
    road, empty = start(mine, key="road"), start(mine, key="")
    assert road.document == built_in()["road"].to_json()
    assert (start(mine, key="road"), start(mine)) == (road, empty)
    assert "need work" in mine.get(empty).text
    mine.press(road, "rename", title="What does a road do?")
    assert OwnLesson.objects.get(pk=road.pk).document == road.document, "it stays translated"

    mine.press(road, "rename", title="Our bypass")
    copy = start(mine, own=road.pk)
    assert copy.document == {**road.document, "title": "Our bypass (copy)"}
    assert start(mine, key="road") not in (road, copy)
    page = mine.client.get("/teach/lessons/?class=7").text
    assert re.findall("<bdi>(.*?)</bdi>", page) == [
        *("What does a road do?", "Our bypass (copy)", "Our bypass", "New lesson")
    ]
    assert f"{reverse('set-own-lesson', args=[copy.pk])}?class=7" in page
    assert Shelf().client.post("/teach/library/new/", {"own": road.pk}).status_code == 404


def test_an_old_tab_neither_saves_nor_renames_nor_deletes():
    mine = Shelf()
    old = mine.imported(file_of())
    shelf.save(OwnLesson.objects.get(), newer := {**old.document, "steps": [TICKET]}, old.revision)
    with pytest.raises(Stale):
        shelf.save(old, old.document, old.revision)
    assert [mine.press(old, button, title="Old").status_code for button in ("rename", "delete")] == [409, 409]
    assert OwnLesson.objects.get().document == newer


def test_a_full_library_takes_no_more_and_keeps_no_picture_of_what_it_refused(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_LESSONS", 1)
    mine = Shelf()
    mine.imported(file_of())
    assert "Delete one first" in mine.send(with_a_picture()).text
    assert (OwnLesson.objects.count(), LessonPicture.objects.count()) == (1, 0)


def test_a_colleague_gets_one_copy_of_their_own_which_outlasts_its_sender():
    mine, theirs = Shelf(), Shelf()
    own, name = mine.imported(with_a_picture()), mine.teacher.username
    private = mine.imported(with_a_picture(TICKET))
    mine.taught(private)
    assert "No teacher here" in mine.press(own, "share", username="nobody").text
    for _press in range(2):
        assert mine.press(own, "share", username=theirs.teacher.username.upper()).status_code == 302
    copy = theirs.teacher.lessons.get()
    assert f"from <bdi translate=no>{name}<" in theirs.client.get("/teach/lessons/").text
    theirs.press(copy, "rename", title="Theirs")
    assert OwnLesson.objects.get(pk=own.pk).document["title"] == "Our pond"

    deleting.delete_account(mine.teacher)
    assert name not in theirs.client.get("/teach/lessons/").text
    assert (OwnLesson.objects.get(), LessonPicture.objects.count()) == (copy, 1)
    assert theirs.client.get(address_of(copy)).status_code == 200
    deleting.delete_account(theirs.teacher)
    assert (OwnLesson.objects.count(), LessonPicture.objects.count()) == (0, 0)


def test_the_library_is_in_the_accounts_export_and_lasts_beyond_the_end_of_term():
    mine = Shelf()
    own = mine.imported(with_a_picture())
    Pupil(season := mine.taught(own), "Ada")
    with ZipFile(BytesIO(mine.client.get(reverse("export-account")).content)) as packed:
        unpacked = files.read(packed.read(f"lessons/our-pond-{own.pk}.json"))
        taught = packed.read(f"year-8-{season.classroom_id}/{own.document['steps'][0]['picture']}")
    assert (unpacked.lesson.title, len(unpacked.pictures)) == ("Our pond", 1)
    term.end(mine.teacher, [season.classroom])
    assert (Season.objects.count(), mine.teacher.lessons.get().document) == (0, own.document)
    assert mine.client.get(address_of(own)).content == taught


@pytest.mark.django_db(transaction=True)
def test_a_version_that_a_release_kept_is_in_the_library_to_be_shared_and_taught():
    call_command("restore", Path(__file__).parents[2] / "backup/releases/format-1-migration-0014.turtles")
    own = OwnLesson.objects.get()
    mine, lesson = Shelf(own.teacher), Lesson.model_validate(own.document)
    assert (lesson.level, lesson.step("road-write").prompt) == ("older", "And our bypass?")
    assert [step.id for step in lesson.steps if step.skipped] == ["road-chance"]
    assert f'data-lesson="{own.pk}"' in mine.client.get("/teach/lessons/").text
    assert [*files.read(mine.get(own, "file/").content).lesson.steps] == lesson.as_taught().taught
    room = own.teacher.classrooms.create(name="Next year")
    mine.client.post(reverse("set-own-lesson", args=[own.pk]), {"classes": room.pk, "level": "older"})
    assert Lesson.of(room.seasons.get()).step("road-write").prompt == "And our bypass?"


@pytest.mark.parametrize("key", RELEASED)
def test_a_kept_version_of_any_released_lesson_can_still_be_taught(key):
    migration = import_module("classrooms.migrations.0016_lessons_as_documents")
    assert Lesson.model_validate(migration.document({"key": key})).problems() == {}


def test_a_step_that_was_deleted_is_handed_to_nobody_nor_is_its_picture():
    mine, theirs = Shelf(), Shelf()
    own = mine.imported(with_a_picture(TICKET))
    deleted, left = own.document["steps"]
    shelf.save(own, {**own.document, "steps": [{**deleted, "skipped": True}, left]}, own.revision)
    mine.press(own, "share", username=theirs.teacher.username)
    assert mine.get(own, "file/").json() == {**own.document, "steps": [left]}
    assert theirs.teacher.lessons.get().document["steps"] == [left]
    assert theirs.client.get(address_of(own)).status_code == 404


def test_a_lesson_of_one_step_and_no_play_reaches_the_gradebook():
    mine = Shelf()
    season = mine.taught(mine.imported(file_of({**TICKET, "counted": True})))
    write(Pupil(season, "Ada"), "exit", choice="No")
    assert (
        mine.client.get(f"/teach/classes/{season.classroom_id}/marks.csv").text.splitlines()[1] == "1,Ada,1"
    )


class Visitor(httpx.Client):
    """At another site, over HTTP."""

    def __init__(self, site):
        super().__init__(base_url=site.url, trust_env=False, follow_redirects=True)

    def press(self, path, files=None, **fields):
        answer = self.post(path, data=fields, files=files, headers={"X-CSRFToken": self.cookies["csrftoken"]})
        assert answer.is_success, answer.text
        return answer


@pytest.mark.runs_on("postgresql")
def test_a_lesson_with_a_picture_and_an_exit_ticket_is_taught_and_marked_on_another_site(tmp_path):
    mine = Shelf()
    own = start(mine, key="road")
    asked = {**ASKED, "picture": mine.upload(photo("red")).json()["picture"], "picture_shows": "A road"}
    added = [{**asked, "counted": True, "out_of": 5}, {**TICKET, "counted": True, "out_of": 2}]
    shelf.save(own, {**own.document, "steps": own.document["steps"] + added}, own.revision)
    file = mine.get(own, "file/").content

    with Server(tmp_path) as site, Visitor(site) as teacher:
        teacher.get(site.demo()["teacher_path"])
        page = teacher.press("/teach/library/upload/lesson/", {"file": ("road.json", file)})
        setting = reverse("set-own-lesson", args=[page.url.path.split("/")[-2]])
        room = re.search(r'name="classes" value="(\d+)"', teacher.get(setting).text)[1]
        desk = teacher.press(setting, classes=room, level="younger").url.path
        code = desk.split("/")[3]
        with Visitor(site) as ada, Visitor(site) as ben:
            for pupil, name in ((ada, "Ada King"), (ben, "Ben Okri")):
                pupil.get("/join/")
                pupil.press("/join/", code=code, name=name)
            teacher.press(f"{desk}step/", seen="road-wonder", to="why")
            step = ada.get(f"/play/{code}/view/").json()["parts"]["step"]
            shown = ada.get(re.search(r'<img src="(.*?)" alt="A road"', step)[1])
            assert Image.open(BytesIO(shown.content)).getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=9)
            for pupil in (ada, ben):
                pupil.press(f"/play/{code}/answers/road-write/", revision=0, claim="It traps them.")
                pupil.press(f"/play/{code}/answers/why/", revision=0, reflection="It lies between two ponds.")
            teacher.press(f"{desk}step/", seen="why", to="exit")
            for pupil, choice, verdict in ((ada, "No", "right"), (ben, "Yes", "wrong")):
                pupil.press(f"/play/{code}/answers/exit/", revision=0, choice=choice)
                assert f'data-verdict="{verdict}"' in pupil.get(f"/play/{code}/steps/exit/").text
        for key, points in (("why", 4), ("road-write", 1)):
            for paper in set(
                re.findall(rf"{desk}marks/{key}/\d+/", teacher.get(f"{desk}marks/?prompt={key}").text)
            ):
                seen = teacher.get(paper).json()
                teacher.press(paper, revision=seen["revision"], read=seen["read"], points=points)
        marks = teacher.get(f"/teach/classes/{room}/marks.csv").text.splitlines()
    assert [row.split(",")[1:] for row in marks[1:]] == [["Ada King", "7"], ["Ben Okri", "5"]]
    assert not Season.objects.exists(), "this site's database had no part in it"


def test_a_teacher_without_a_class_finds_a_colleagues_lesson_on_the_first_page():
    mine, other = Shelf(), Shelf()
    mine.press(mine.imported(file_of()), "share", username=other.teacher.username)
    assert f"/teach/library/{other.teacher.lessons.get().pk}/set/" in other.client.get("/teach/").text


def test_marking_shows_a_steps_picture_and_number_and_the_dashboard_has_no_empty_notes():
    mine, guess = Shelf(), {"id": "guess", "kind": "predict", "prompt": "Which?", "choices": ["A", "B"]}
    own = mine.imported(with_a_picture(guess, TICKET))
    desk = Desk(mine.taught(own))
    assert f'src="{address_of(own)}" alt="A green pond"' in marking(desk, "why")
    assert address_of(own) not in marking(desk, "exit")
    assert ">3. Is it safe?<" in marking(desk, "why")
    assert "Your notes" not in on_screen(desk)
