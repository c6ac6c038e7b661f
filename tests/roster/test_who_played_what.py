"""A class's seasons, with every mix-up and correction, against a plain model of who played what."""

import csv
import io
import json
import re
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from classrooms.common import limits
from classrooms.live.reading import forget
from classrooms.models import Claim, Merge, Player, Student
from tests.classroom import Desk, Pupil
from tests.coursework.work import put_answer
from tests.roster.school import Office, everything_stored, teachers_pages, unzipped

pytestmark = pytest.mark.django_db
NAMES = [
    start + end for start in ("Quir", "Xerx", "Zygq", "Vloq", "Wylq") for end in ("ina", "olm", "ubi", "esk")
]
"""No page holds one by chance, and none is part of another."""
some = st.integers(0, 99)


@dataclass(eq=False)
class Entry:
    """A line of the class's list."""

    pk: int
    name: str
    on_roster: bool = False
    other_names: set = field(default_factory=set)


@dataclass(eq=False)
class Turtle:
    pupil: Pupil
    pk: int
    name: str
    owner: Entry | None
    removed: bool = False

    @property
    def season(self):
        return self.pupil.season

    @property
    def answer(self):
        return f"answer-{self.pk}-"


def pick(things, number):
    return things[number % len(things)]


def stem(name):
    return name.partition(" (")[0]


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


class School(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.saved = transaction.savepoint()
        self.office, self.unused, self.deleted = Office(), NAMES[2:], set()
        self.office.enrol(*NAMES[:2])
        self.entries = [Entry(self.office.student(name).pk, name, True) for name in NAMES[:2]]
        self.turtles, self.seasons, self.usual = [], [], {}
        self.next_season()

    def teardown(self):
        try:
            self.check_files()
        finally:
            for season in self.seasons:
                forget(season.pk)
            transaction.savepoint_rollback(self.saved)

    @property
    def owned(self):
        return [turtle for turtle in self.turtles if turtle.owner]

    @property
    def absent(self):
        here = {turtle.owner for turtle in self.turtles if turtle.season == self.season}
        return [entry for entry in self.entries if entry not in here]

    def seated(self, pupil, owner, name=""):
        """Without an owner, they must have become a new student with this name."""
        player = pupil.player
        if owner is None:
            assert player.student_id not in [entry.pk for entry in self.entries]
            assert stem(player.student.name) == name
            self.entries.append(owner := Entry(player.student_id, player.student.name))
        self.turtles.append(turtle := Turtle(pupil, player.pk, player.seats.get().name, owner))
        put_answer(player, turtle.answer)
        self.usual[pupil.client] = turtle

    @precondition(lambda self: len(self.seasons) < 4)
    @rule()
    def next_season(self):
        self.season = self.office.season({"calls": 4})
        self.seasons.append(self.season)

    @precondition(lambda self: self.unused)
    @rule()
    def join_as_someone_new(self):
        name = self.unused.pop()
        self.seated(Pupil(self.season, name), None, name)

    @rule(which=some)
    def join_on_the_usual_device(self, which):
        busy = {turtle.pupil.client for turtle in self.turtles if turtle.season == self.season}
        free = [
            (c, last.owner) for c, last in self.usual.items() if last.owner in self.absent and c not in busy
        ]
        if free:
            client, owner = pick(free, which)
            pupil, last = Pupil(self.season, client=client), self.usual[client]
            if Player.objects.filter(browser=pupil.browser).last() == Player(pk=last.pk):
                pupil.join(stem(owner.name).lower(), was_me=last.pk)
                self.seated(pupil, owner)

    @precondition(lambda self: self.absent)
    @rule(which=some)
    def join_by_key_on_a_new_device(self, which):
        owner, pupil = pick(self.absent, which), Pupil(self.season)
        pupil.join("", key=Student.objects.get(pk=owner.pk).key)
        self.seated(pupil, owner)

    @rule(which=some)
    def join_as_a_namesake(self, which):
        if names := sorted({stem(e.name) for e in self.entries} - {stem(e.name) for e in self.absent}):
            pupil, name = Pupil(self.season), pick(names, which)
            pupil.join(name, is_namesake="on", as_typed="on")
            Desk(self.season).press(f"people/{pupil.player.pk}/settle", ruling="namesake")
            self.seated(pupil, None, name)

    @precondition(lambda self: self.owned)
    @rule(which=some)
    def change_device(self, which):
        turtle = pick(self.owned, which)
        other = Pupil(turtle.season)
        other.join(turtle.owner.name, claims="on")
        Desk(turtle.season).press(f"claims/{Claim.objects.get(player=turtle.pk).pk}", on="on")
        assert (other.player.pk, turtle.pupil.client.get(other.path).status_code) == (turtle.pk, 302)
        turtle.pupil, self.usual[other.client] = other, turtle

    @precondition(lambda self: self.entries and self.unused)
    @rule(which=some)
    def rename(self, which):
        entry = pick(self.entries, which)
        entry.name = self.unused.pop()
        self.office.post("rename-student", entry.pk, name=entry.name)

    @precondition(lambda self: len(self.entries) > 1)
    @rule(which=some, whom=some, undone=st.booleans())
    def merge(self, which, whom, undone):
        goes = pick(self.entries, which)
        stays = pick([entry for entry in self.entries if entry is not goes], whom)
        self.office.post("merge-student", goes.pk, into=stays.pk, sure="on")
        if goes.on_roster and not stays.on_roster:
            goes, stays = stays, goes
        if undone:
            back = self.office.post("undo-merge", stays.pk, Merge.objects.last().pk)
            goes.pk = int(back.url.split("/")[-2])
            return
        for turtle in self.turtles:
            turtle.owner = stays if turtle.owner is goes else turtle.owner
        stays.other_names |= {goes.name, *goes.other_names}
        self.entries.remove(goes)

    @precondition(lambda self: self.owned and len(self.entries) > 1)
    @rule(which=some, whom=some)
    def split(self, which, whom):
        turtle = pick(self.owned, which)
        before, turtle.owner = turtle.owner, pick([e for e in self.entries if e is not turtle.owner], whom)
        self.office.post("split-student", before.pk, player=turtle.pk, to=turtle.owner.pk)
        if not before.on_roster and before not in [other.owner for other in self.turtles]:
            self.entries.remove(before)

    @precondition(lambda self: self.owned)
    @rule(which=some)
    def remove_or_undo(self, which):
        turtle = pick(self.owned, which)
        turtle.removed = not turtle.removed
        Desk(turtle.season).press(f"people/{turtle.pk}/remove", on="on" * turtle.removed)

    @precondition(lambda self: self.entries)
    @rule(which=some)
    def delete(self, which):
        entry = pick(self.entries, which)
        self.office.post("delete-student", entry.pk)
        self.entries.remove(entry)
        self.deleted |= set(map(stem, (entry.name, *entry.other_names)))
        for turtle in self.turtles:
            if turtle.owner is entry:
                turtle.owner = None
                self.deleted.add(turtle.answer)

    def remains_in(self, text):
        """A namesake's own name stays."""
        in_use = {stem(name) for entry in self.entries for name in (entry.name, *entry.other_names)}
        return {name for name in self.deleted - in_use if name.lower() in text.lower()}

    @invariant()
    def the_tables_and_dashboards_agree(self):
        limits.counts.clear()
        students = Student.objects.filter(classroom=self.office.classroom).values_list("pk", "name")
        assert set(students) == {(entry.pk, entry.name) for entry in self.entries}
        assert set(Player.objects.values_list("pk", "student")) == {(t.pk, t.owner.pk) for t in self.owned}
        for season in self.seasons:
            listed = self.office.get("dashboard-view", season.code).json()["parts"]["people"]
            shown = re.findall(r"<bdi[^>]*>([^<]*)</bdi></button> <small[^>]*>(?:<[^>]*>)?(\w+ \w+)", listed)
            assert set(shown) == {(t.owner.name, t.name) for t in self.owned if t.season == season}
        assert not self.remains_in(everything_stored())

    def check_files(self):
        for season in self.seasons:
            for button in ("start", "end"):
                Desk(season).press(button)
        pages = teachers_pages(self.office)
        assert not self.remains_in(str(pages))
        files = unzipped(self.office.get("export-class", self.office.classroom.pk))
        book = {row["student"]: str(row) for row in rows(files["gradebook.csv"])}
        assert set(book) == {entry.name for entry in self.entries}
        for season in self.seasons:
            here = [turtle for turtle in self.owned if turtle.season == season]
            own = {name.rpartition("/")[2]: data for name, data in files.items() if season.code in name}
            named = {(row["student"], row["turtle_name"]) for row in rows(own["turtles.csv"])}
            assert named == {(turtle.owner.name, turtle.name) for turtle in here}
            written = {(row["student"], row["answer"]) for row in rows(own["answers.csv"])}
            assert written == {(t.owner.name, t.answer) for t in here if not t.removed}
            page = pages[f"/teach/seasons/{season.code}/review/turtles/?names=real"]
            shown = re.findall(r"<tr data-turtle.*?<bdi[^>]*>([^<]*)", page, re.DOTALL)
            assert sorted(shown) == sorted(turtle.owner.name for turtle in here)
        for entry in self.entries:
            theirs = {turtle.answer for turtle in self.owned if turtle.owner is entry}
            export = unzipped(self.office.get("export-student", entry.pk))["student.json"].decode()
            assert {one["answers"][0]["answer"] for one in json.loads(export)["seasons"]} == theirs
            there = [
                turtle for turtle in reversed(self.owned) if turtle.owner is entry and not turtle.removed
            ]
            first_tries = {turtle.season: turtle.answer for turtle in there}
            in_book = {turtle.answer for turtle in self.owned if turtle.answer in book[entry.name]}
            assert in_book == set(first_tries.values())
            assert {stem(e.name) for e in self.entries if stem(e.name) in export} == {stem(entry.name)}


def test_every_page_and_export_agrees_with_who_played_what():
    quick = settings(
        max_examples=8,
        stateful_step_count=25,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(
        School, settings=settings(quick, deadline=None, derandomize=True, database=None)
    )
