"""Partners share a draft and its tests, whoever comes, goes or is deleted."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from classrooms.common.refusals import Refused
from classrooms.data.privacy import deleting, exporting, term
from classrooms.home_range.rescue import field_tests
from classrooms.live import people
from classrooms.live.writing import writing
from classrooms.models import Player
from classrooms.models.rescue import Draft, FieldTest
from classrooms.roster import pairs
from tests.classroom import Pupil
from tests.home_range.rescue.teams import (
    NOTHING,
    brief_in,
    culverts,
    field_test,
    in_rescue,
    planted,
    send,
    stage_in,
    state,
)

pytestmark = pytest.mark.django_db


def on_two_devices(**options):
    desk, ada = in_rescue(["Ada Lovelace"], **options)
    ada.add_partner("Ben Okri")
    ben = Pupil(desk.season)
    ben.join("", key=desk.season.players.get(name="Ben Okri").key)
    assert ben.player.keeper == ada.player
    return desk, ada, ben


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_two_devices_build_one_draft_within_one_budget():
    desk, ada, ben = on_two_devices()
    dug = culverts(desk.season, 0, 1)
    send(ada, draft=dug)
    both = send(ben, draft=planted(6)).json()
    assert (both["draft"], both["isShared"]) == ({**dug, "plantings": planted(6)["plantings"]}, True)
    over = send(ada, began=dug, draft=culverts(desk.season, 0, 1, 2)).json()
    assert ("9 projects" in over["refusal"], over["draft"]) == (True, both["draft"])
    assert send(ada, began=dug, draft=NOTHING).json()["draft"] == planted(6)


def test_partners_who_both_press_spend_one_test():
    _, ada, ben = on_two_devices()
    field_test(ada, planted(1), seen=0)
    assert "Yours was not spent" in field_test(ben, planted(2), seen=0)["refusal"]
    assert state(ada)["html"] == state(ben)["html"]
    assert state(ben)["left"] == 4


@pytest.mark.django_db(transaction=True)
@pytest.mark.runs_on("sqlite", "postgresql")
def test_presses_at_the_same_moment_spend_one_test():
    desk, ada, ben = on_two_devices()
    proposals = [brief_in(desk.season).read(planted(count)) for count in (1, 1, 2, 3)]

    def press(player, proposal):
        try:
            field_tests.spend(player, proposal, 0, 5, True, "Why not")
        except Refused as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        refusals = list(threads.map(press, [ada.player, ben.player] * 2, proposals))
    assert FieldTest.objects.count() == 1
    assert all("Yours was not spent" in one for one in refusals if one)


def test_a_late_partner_gets_the_teams_work_and_no_new_tests():
    desk, ada, ben, cem = in_rescue()
    send(ben, draft=planted(5))
    field_test(ada, planted(1))
    field_test(cem, planted(2))
    with pytest.raises(Refused, match="another turtle"):
        pairs.check_room(ada.player, cem.player)
    joining = ben.player
    with writing(desk.season.pk) as write:
        pairs.bring_in(write, joining, ada.player)
    assert [test.number for test in field_tests.tests_of(stage_in(desk.season), joining)] == [1]
    assert not Draft.objects.filter(player=joining).exists()
    assert [len(team.members) for team in field_tests.teams_in(stage_in(desk.season))] == [2, 1]


def test_partners_who_part_each_keep_the_draft_and_a_tested_team_stays_together():
    _, ada, ben = on_two_devices()
    send(ada, draft=planted(2))
    pairs.leave(ada.player, ada.player.pk)
    assert ben.player.keeper is None
    assert state(ada)["draft"] == state(ben)["draft"] == planted(2)
    _, ada, ben = on_two_devices()
    field_test(ada, planted(1))
    with pytest.raises(Refused, match="stay partners"):
        pairs.leave(ben.player, ben.player.pk)


def test_the_work_outlasts_a_removed_or_deleted_keeper_and_goes_with_the_last_partner():
    _, ada, ben = on_two_devices()
    field_test(ada, planted(1))
    send(ada, draft=planted(1))
    before = state(ben)
    people.set_removed(ada.player, True)
    assert state(ben)["html"] == before["html"]
    assert send(ada, draft=planted(3)).status_code == 409
    people.set_removed(ada.player, False)
    assert state(ada)["html"] == before["html"]
    deleting.delete_student(ben.player.student)
    assert (state(ada)["html"], state(ada)["draft"]) == (before["html"], planted(1))
    deleting.delete_student(ada.player.student)
    assert [table.objects.count() for table in (Player, FieldTest, Draft)] == [0, 0, 0]


def test_exports_hold_tests_and_drafts_and_a_students_no_classmate():
    desk, ada, ben = on_two_devices()
    room = desk.season.classroom
    field_test(Pupil(desk.season, "Cem Yıldız"), planted(3), reason="Not theirs")
    unchanged = term._digest(room)
    field_test(ada, planted(1), reason="=1+1")
    send(ben, began=planted(1), draft=planted(2))
    assert term._digest(room) != unchanged
    own = rows(dict(exporting.student_files(ben.player.student))[f"{desk.season.code}/field-tests.csv"])
    assert [(row["student"], row["test"], bool(row["score"])) for row in own] == [
        ("Ben Okri", "1", True),
        ("Ben Okri", "draft", False),
    ]
    assert own[0]["reason"].endswith("=1+1")
    assert not own[0]["reason"].startswith("=")
    [whole] = [content for name, content in exporting.class_files(room) if name.endswith("field-tests.csv")]
    assert {row["student"] for row in rows(whole)} == {"Ada Lovelace + Ben Okri", "Cem Yıldız"}
