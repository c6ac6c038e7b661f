"""The promises of `classrooms.roster`, against children who swap and share devices, and borrow names.

The model knows who really sat at each device. Children answer questions truthfully, and so does the teacher.
"""

import itertools
import re
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from classrooms.common import codes, limits
from classrooms.live import pace
from classrooms.models import Claim, Player, Student
from classrooms.roster import corrections, disputes, keys, tries
from classrooms.roster.disputes import Ruling
from tests.classroom import Pupil
from tests.roster.school import Office, asked, counted_in, everything_stored, exported_marks, give_mark

pytestmark = [pytest.mark.django_db]
NAMES = ["Quirina Voss", "Xerxolm Drub", "Xerxolm Drub", "Zygqubi Pell", "Wylqesk Tarn"]
"""Two are namesakes. No page holds one by chance."""
LIMITS = ("has started 5 turtles", "At most 3 students", "has played another turtle")
some = st.integers(0, 59)


@dataclass(eq=False)
class Child:
    name: str
    student: int | None = None
    """The entry that the teacher knows to be theirs."""
    keys_seen: list = field(default_factory=list)


def pick(things, number):
    things = list(things)
    return things[number % len(things)]


class School(RuleBasedStateMachine):
    reached = set()

    def __init__(self):
        super().__init__()
        self.saved = transaction.savepoint()
        self.office, self.children = Office(), [Child(name) for name in NAMES]
        self.devices, self.made_by, self.deleted, self.seasons = [Client() for _ in range(3)], {}, [], []
        self.began, self.clock = {}, itertools.count(1)
        self.office.enrol(*NAMES[:-1])
        for child, student in zip(self.children, self.office.classroom.students.all(), strict=False):
            child.student = student.pk
        self.next_season()

    def teardown(self):
        try:
            self.check_figures_and_marks()
        finally:
            transaction.savepoint_rollback(self.saved)

    @property
    def players(self):
        return Player.objects.filter(season__classroom=self.office.classroom).select_related("student")

    def own(self, child, season):
        return [player for player in self.players.filter(season=season) if self.made_by[player.pk] is child]

    def on(self, pupil):
        return self.players.filter(season=self.season, browser=pupil.browser)

    def sits_at(self, child, which, name):
        """A device that is still signed in under a name is that name's, so nobody else types it there."""
        pupil = Pupil(self.season, client=pick(self.devices, which))
        held = self.players.filter(browser=pupil.browser)
        if any(self.made_by[one.pk] is not child and one.real_name.startswith(name) for one in held):
            return Pupil(self.season)
        return pupil

    def comes_in(self, child, pupil, name, key="", host=None, moves=True):
        """Through every question. Returns the player that they get, if any."""
        had, answers = self.own(child, self.season), {"key": key} if key else {}
        if host:
            answers["partner_of"], beside = host.pk, [one.pk for one in self.on(pupil)]
        for _question in range(5):
            response = pupil.join(name, **answers)
            if response.status_code != 200:
                break
            topic = asked(response)
            self.reached.add(topic)
            if topic == "paired":
                break
            offered = [
                int(pk)
                for pk in re.findall(r'<button[^>]*"(?:was_me|replaces)" value="(\d+)"', response.text)
            ]
            theirs = [pk for pk in offered if self.made_by[pk] is child]
            if topic in ("last_time", "under_your_name") and theirs:
                answers["was_me"] = theirs[0]
            elif topic in ("last_time", "same_device"):
                answers["replaces"] = offered[0]
            elif topic == "same_name" and any(one.real_name.startswith(name or child.name) for one in had):
                answers["claims"] = "on"
            elif topic in ("same_name", "under_your_name", "already_here"):
                has_namesake = NAMES.count(name) > 1 or name not in ("", child.name)
                answers["is_namesake" if has_namesake else "name_was_used"] = "on"
            else:
                assert topic in ("namesakes", "corrected", "last_name"), topic
                answers["as_typed"] = "on"
        if response.status_code == 409 and any(limit in response.text for limit in LIMITS):
            return None
        assert response.status_code == 302 or asked(response) == "paired", asked(response)
        if response.get("Location", "").endswith("/wait/"):
            self.reached.add("approval")
            claims = Claim.objects.filter(browser=pupil.browser)
            claim = next(claim for claim in claims if self.made_by[claim.player_id] is child)
            answer = self.office.post("claim", self.season.code, claim.pk, on="on")
            if host and any(limit in answer.text for limit in LIMITS):
                return None
        player = pupil.player
        if host:
            [player] = self.on(pupil).exclude(pk__in=beside)
            assert player.team_id == Player.objects.get(pk=host.pk).team_id
        assert self.made_by.setdefault(player.pk, child) is child, (
            "promise 1: another child's work was opened"
        )
        held = self.players.filter(browser=pupil.browser)
        teams = {one.team_id for one in held if one.student_id == player.student_id}
        for other in held.exclude(student=player.student_id):
            is_partner = other.team_id in teams or self.on(pupil).filter(student=other.student_id)
            assert is_partner, "promise 1: a classmate is still signed in here"
            assert "data-student-key" not in Pupil(other.season, client=pupil.client).text, "promise 1"
        if host or "data-student-key" in pupil.text:
            child.keys_seen.append(player.key if host else codes.normalised(pupil.key))
        if moves and pupil.choices() and not tries.have_chosen([player]):
            pupil.move()
        if tries.have_chosen([player]):
            for one in player.team:
                self.began.setdefault(one.pk, next(self.clock))
        return player

    @initialize(moves=st.booleans(), leaves=st.booleans())
    def begin_with_a_pair(self, moves, leaves):
        """Chance alone makes too few."""
        self.type_own_name(0, 0, moves=False)
        self.add_a_partner(2, 0, 0, "name", moves)
        self.leave_or_take_the_keyboard(0, leaves=False)
        if leaves:
            self.leave_or_take_the_keyboard(0, leaves=True)

    @precondition(lambda self: len(self.seasons) < 3)
    @rule()
    def next_season(self):
        self.season = self.office.season({"calls": 4}, pace="own")
        self.seasons.append(self.season)

    @rule(who=some, device=some, moves=st.booleans())
    def type_own_name(self, who, device, moves):
        child = pick(self.children, who)
        self.comes_in(child, self.sits_at(child, device, child.name), child.name, moves=moves)

    @precondition(lambda self: self.players.filter(season=self.season).exclude(browser=""))
    @rule(
        who=some,
        whose=some,
        device=some,
        way=st.sampled_from(["name", "key", "borrowed"]),
        moves=st.booleans(),
    )
    def add_a_partner(self, who, whose, device, way, moves):
        pupils = [Pupil(self.season, client=client) for client in self.devices]
        if not (in_use := [pupil for pupil in pupils if self.on(pupil)]):
            return
        pupil = pick(in_use, device)
        here = [self.made_by[one.pk] for one in self.on(pupil)]
        if not (others := [child for child in self.children if child not in here]):
            return
        child = pick(others, who)
        student = Student.objects.filter(pk=child.student).first()
        name = pick(self.children, whose).name if way == "borrowed" else child.name
        if self.sits_at(child, self.devices.index(pupil.client), name).client is pupil.client:
            name, key = ("", student.key) if way == "key" and student else (name, "")
            self.comes_in(child, pupil, name, key, pupil.player, moves)

    @precondition(lambda self: self.players.filter(season=self.season, waits=True))
    @rule(which=some, leaves=st.booleans())
    def leave_or_take_the_keyboard(self, which, leaves):
        player = pick(self.players.filter(season=self.season, waits=True), which)
        pupils = (Pupil(self.season, client=client) for client in self.devices)
        pupil = next(pupil for pupil in pupils if pupil.browser == player.browser)
        self.reached.add("leave" if leaves else "pass")
        pupil.client.post(
            f"{pupil.path}{'partners' if leaves else 'pass'}/", {"leaves": player.pk, "to": player.pk}
        )
        assert (player not in self.on(pupil)) if leaves else pupil.player == player

    @rule(who=some, whose=some, device=some)
    def type_a_classmates_name(self, who, whose, device):
        child = pick(self.children, who)
        name = pick(sorted({other.name for other in self.children} - {child.name}), whose)
        self.comes_in(child, self.sits_at(child, device, name), name)

    @rule(who=some, device=some)
    def use_the_key_from_the_teacher(self, who, device):
        child = pick(self.children, who)
        if student := Student.objects.filter(pk=child.student).first():
            before = {one.pk for one in self.players}
            player = self.comes_in(child, self.sits_at(child, device, child.name), "", student.key)
            if player and player.pk not in before:
                counts = tries.of_each(self.players.filter(season=self.season))[student.pk][0]
                assert counts == player, "promise 2: their first try does not count"

    @rule(who=some, device=some, which=some)
    def use_a_key_from_a_screen(self, who, device, which):
        child = pick(self.children, who)
        if child.keys_seen and (holder := keys.holder_of(self.season, key := pick(child.keys_seen, which))):
            self.reached.add("screen's key")
            if holder.student.name.startswith(child.name):
                self.comes_in(child, self.sits_at(child, device, child.name), "", key)

    @rule(device=some)
    def sign_off(self, device):
        pupil = Pupil(self.season, client=pick(self.devices, device))
        if player := self.players.filter(season=self.season, browser=pupil.browser).first():
            pupil.client.post(f"{pupil.path}sign-off/", {"player": player.pk})
            assert not self.players.filter(browser=pupil.browser, student=player.student_id)

    @precondition(lambda self: disputes.in_class(self.office.classroom))
    @rule(which=some)
    def settle(self, which):
        dispute = pick(disputes.in_class(self.office.classroom), which)
        child, ruling, student = self.made_by[dispute.player.pk], Ruling.IS_NOT, ""
        for candidate, rivals in dispute.candidates:
            theirs = {self.made_by[rival.player.pk] is child for rival in rivals}
            if candidate.pk == child.student:
                if len(theirs) > 1:
                    return
                ruling, student = Ruling.TWICE if theirs == {True} else Ruling.IS, candidate.pk
        if ruling is not Ruling.IS_NOT and any(
            self.made_by[one.pk] is not child for one in dispute.player.student.players.filter(doubt="who")
        ):
            return
        self.reached.add(ruling)
        code = dispute.player.season.code
        for _click in range(1 + (ruling is not Ruling.IS_NOT)):
            self.office.post("settle", code, dispute.player.pk, ruling=ruling.value, student=student)
        left = [one.player for one in disputes.in_class(self.office.classroom) if one.name == dispute.name]
        assert ruling is Ruling.IS_NOT or dispute.player not in left, "promise 4: one click did not settle it"

    @precondition(lambda self: self.players)
    @rule(which=some, way=st.sampled_from(["dashboard", "split", "merge", "nameless"]))
    def correct(self, which, way):
        player = pick(self.players, which)
        child, before = self.made_by[player.pk], player.student
        to = Student.objects.filter(pk=child.student).first()
        others = self.players.filter(season=player.season, student=child.student)
        if to is None or to == before or any(self.made_by[one.pk] is not child for one in others):
            return
        self.reached.add(way)
        if way == "dashboard":
            self.office.post("edit-person", player.season.code, player.pk, name=to.name)
        elif way == "merge" and not before.on_roster and before.players.count() == 1:
            self.office.post("merge-student", before.pk, into=to.pk)
        else:
            self.office.post(
                "split-student", before.pk, player=player.pk, to="" if way == "nameless" else to.pk
            )

    @rule(who=some)
    def replace_a_key(self, who):
        if student := Student.objects.filter(pk=pick(self.children, who).student).first():
            corrections.replace_key(student)

    @rule()
    def import_the_list(self):
        self.office.enrol(*(child.name for child in self.children))
        roster = self.office.classroom.students.filter(on_roster=True)
        assert roster.count() == len(self.children)
        for child in self.children:
            child.student = child.student or roster.get(name__startswith=child.name).pk

    @precondition(lambda self: len(self.children) > 3)
    @rule(who=some)
    def delete(self, who):
        child = pick(self.children, who)
        if child.student:
            self.reached.add("delete")
            self.office.post("delete-student", child.student)
            self.children.remove(child)
            self.deleted.append(child.name)

    @invariant()
    def a_key_that_a_screen_showed_opens_only_that_childs_work(self):
        limits.counts.clear()
        own_keys = {key for student in Student.objects.all() for key in keys.all_of(student)}
        for child in self.children:
            assert not own_keys & set(child.keys_seen), "promise 1"
            assert {self.made_by[one.pk] for one in self.players.filter(key__in=child.keys_seen)} <= {child}

    @invariant()
    def two_children_under_one_name_are_a_dispute(self):
        withheld = disputes.withheld(self.players)
        for season in self.seasons:
            for student, theirs in tries.of_each(self.players.filter(season=season)).items():
                if len({self.made_by[player.pk] for player in theirs}) > 1:
                    assert student in withheld[season.pk], "promise 4"
                elif student not in withheld[season.pk]:
                    began = [one.pk for one in theirs if self.began.get(one.pk)] or [one.pk for one in theirs]
                    assert theirs[0].pk == min(began, key=lambda pk: (self.began.get(pk, 0), pk)), "promise 3"

    @invariant()
    def each_team_has_one_turtle_and_each_device_one_team(self):
        everyone = list(self.players.prefetch_related("seats"))
        for player in everyone:
            assert len(player.seats.all()) == (player.keeper_id is None)
            here = [
                one for one in everyone if (one.season_id, one.browser) == (player.season_id, player.browser)
            ]
            if player.browser:
                assert {one.team_id for one in here} == {player.team_id}
                assert sum(not one.waits for one in here) == 1
                assert not player.team_seats.get().abandoned

    @invariant()
    def a_deleted_name_is_nowhere(self):
        if gone := set(self.deleted) - {child.name for child in self.children}:
            stored = everything_stored().lower()
            assert not [name for name in gone if name.split()[0].lower() in stored], "promise 5"

    def check_figures_and_marks(self):
        for season in self.seasons:
            pace.end(season.pk)
            players = self.players.filter(season=season)
            withheld = disputes.withheld(players)[season.pk]
            counting = {pk: own[0] for pk, own in tries.of_each(players).items()}
            counted = [player.pk for player in counted_in(season) if player]
            tried = {one.team_id for one in counting.values() if one.pk in self.began}
            assert sorted(counted) == sorted(tried), "promise 3"
            for player in players:
                give_mark(player, player.pk % 5)
            marks = {one.real_name: one.pk % 5 for pk, one in counting.items() if pk not in withheld}
            assert exported_marks(self.office, season) == marks, "promises 3 and 4"
            shown = self.office.get("dashboard-view", season.code).json()["parts"]["disputes"]
            assert bool(shown) == bool(withheld), "promise 4"


def test_the_five_promises_hold():
    quick = settings(
        max_examples=10,
        stateful_step_count=30,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(School, settings=quick)
    wanted = {"same_name", "same_device", "under_your_name", "namesakes", "approval", "delete", Ruling.IS}
    assert wanted | {"paired", "leave", "pass"} <= School.reached
