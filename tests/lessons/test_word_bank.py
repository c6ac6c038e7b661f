"""A word bank and frames, for chosen students alone."""

import io
import json
import re
import zipfile

import pytest

from classrooms.models import Player, Student
from classrooms.roster import corrections
from tests.lessons.classes import UNIT, go, in_lesson, on_screen, work

pytestmark = pytest.mark.django_db


def choose(desk, has=(), had=()):
    sent = {"has": [one.player.student_id for one in has], "had": [one.player.student_id for one in had]}
    assert desk.client.post(f"/teach/classes/{desk.season.classroom_id}/word-bank/", sent).status_code == 302


def bank(pupil, step="road-wonder"):
    return re.findall("data-bank-word[^>]*>(.*?)<", work(pupil, step).text)


def test_only_the_chosen_students_own_page_changes_and_it_lasts_into_the_next_lesson():
    desk, (ada, ben) = in_lesson(names=["Ada Lovelace", "Ben Okri"])

    def others():
        return ben.text, work(ben, "road-wonder").text, on_screen(desk), on_screen(desk, "projector/")

    before, address = [re.sub(r"answers/\?\w+", "", page) for page in others()], ada.marks["work"]
    choose(desk, [ada])
    assert [re.sub(r"answers/\?\w+", "", page) for page in others()] == before
    assert ada.marks["work"] != address
    assert "culvert" in bank(ada)
    _next, (ada, ben) = in_lesson("build", ["Ada Lovelace", "Ben Okri"], desk.season.classroom)
    assert [bool(bank(pupil, "build-wonder")) for pupil in (ada, ben)] == [True, False]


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
    assert [bool(bank(pupil)) for pupil in (ada, ben, cem, zoe)] == [True, False, True, False]


def test_partners_on_one_device_both_have_it():
    desk, [ada] = in_lesson(names=["Ada"])
    choose(desk, [ada])
    ada.add_partner("Jo Patel")
    ada.pass_to("Jo Patel")
    assert bank(ada)


def test_a_name_in_doubt_does_not_show_it():
    desk, [ada] = in_lesson(names=["Ada"])
    Player.objects.update(doubt="used")
    choose(desk, [ada])
    assert not bank(ada)


def test_it_outlasts_a_merge_and_its_undoing_and_is_exported():
    desk, (ada, ben, *_) = in_lesson()
    choose(desk, [ada])
    kept = corrections.merge(ada.player.student, ben.player.student)
    assert Student.objects.get(pk=kept.pk).word_bank
    back = corrections.undo_merge(kept.merges.get())
    export = zipfile.ZipFile(io.BytesIO(desk.client.get(f"/teach/students/{back.pk}/export/").content))
    assert json.loads(export.read("student.json"))["word_bank"] is True
