"""A word bank and frames, which never show whom the teacher chose."""

import io
import json
import re
import zipfile

import pytest

from classrooms.models import Player, Student
from classrooms.roster import corrections
from tests.classroom import Pupil
from tests.lessons.classes import UNIT, go, in_lesson, on_screen, work

pytestmark = pytest.mark.django_db


def choose(desk, has=(), had=()):
    sent = {"has": [one.player.student_id for one in has], "had": [one.player.student_id for one in had]}
    assert desk.client.post(f"/teach/classes/{desk.season.classroom_id}/word-bank/", sent).status_code == 302


def bank(pupil, step="road-wonder"):
    return re.findall("data-bank-word[^>]*>(.*?)<", work(pupil, step).text)


def is_open(pupil, step="road-wonder"):
    return '"word-bank" open' in work(pupil, step).text


def with_key(season, pupil):
    proved = Pupil(season)
    proved.join("", key=pupil.player.student.key)
    return proved


def test_a_typed_name_does_not_show_who_was_chosen():
    desk, (ada, ben) = in_lesson(names=["Ada Lovelace", "Ben Okri"])

    def screens():
        pages = (
            ada.text,
            work(ada, "road-wonder").text,
            ben.text,
            on_screen(desk),
            on_screen(desk, "projector/"),
        )
        return ada.marks["work"], [re.sub(r"answers/\?\w+", "", page) for page in pages]

    address = ada.marks["work"]
    assert not bank(ada)
    choose(desk, [ben])
    not_chosen = screens()
    choose(desk, [ada], had=[ben])
    assert screens() == not_chosen
    assert (ada.marks["work"] != address, "culvert" in bank(ada), is_open(ada)) == (True, True, False)
    _next, [same_device] = in_lesson(names=["Cem"], room=desk.season.classroom)
    assert not is_open(Pupil(same_device.season, "Ada Lovelace", ada.client))


def test_their_key_opens_it_in_the_next_lesson_also_for_a_partner_but_not_while_in_doubt():
    desk, (ada, ben) = in_lesson(names=["Ada Lovelace", "Ben Okri"])
    choose(desk, [ada])
    later, _nobody = in_lesson(names=[], room=desk.season.classroom)
    ada, ben = (with_key(later.season, pupil) for pupil in (ada, ben))
    assert (is_open(ada), is_open(ben)) == (True, False)
    ada.add_partner("Jo Patel")
    ada.pass_to("Jo Patel")
    assert is_open(ada)
    Player.objects.update(doubt="used")
    choose(desk)
    assert not is_open(ada)


@pytest.mark.parametrize("key", UNIT)
def test_each_box_has_a_frame_and_the_concept_joins_the_words_once_it_is_named(key):
    desk, [ada] = in_lesson(key, ["Ada"])
    choose(desk, [ada])
    term = None
    for step in (
        step for step in UNIT[key].steps if step.kind in ("wonder", "predict", "look", "concept", "write")
    ):
        go(desk, step.id)
        page, term = work(ada, step.id).text, getattr(step, "term", term)
        assert len(re.findall('data-frame="[^"]*___', page)) == page.count("<textarea") > 0
        assert bank(ada, step.id) == [*str(UNIT[key].word_bank).split(", "), *([str(term)] if term else [])]


def test_an_old_tab_changes_only_what_was_changed_there_and_no_other_class():
    desk, (ada, ben, cem, _) = in_lesson()
    _other, [zoe] = in_lesson(names=["Zoe"])
    choose(desk, [ada, ben])
    choose(desk, [cem, zoe], had=[ben])
    assert [pupil.player.student.word_bank for pupil in (ada, ben, cem, zoe)] == [True, False, True, False]


def test_it_outlasts_a_merge_and_its_undoing_and_is_exported():
    desk, (ada, ben, *_) = in_lesson()
    choose(desk, [ada])
    kept = corrections.merge(ada.player.student, ben.player.student)
    assert Student.objects.get(pk=kept.pk).word_bank
    back = corrections.undo_merge(kept.merges.get())
    export = zipfile.ZipFile(io.BytesIO(desk.client.get(f"/teach/students/{back.pk}/export/").content))
    assert json.loads(export.read("student.json"))["word_bank"] is True
