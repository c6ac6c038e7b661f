"""A signed-in teacher with a class, for the tests in this folder."""

import csv
import html
import io
import re
import zipfile

from django.apps import apps
from django.test import Client
from django.urls import reverse

from classrooms.coursework import seasons
from classrooms.home_range.review.report import Report
from classrooms.models import Teacher
from classrooms.models.coursework import Mark
from classrooms.race import RACE
from classrooms.roster import importing
from tests.classroom import Desk, Pupil, new_season, new_teacher
from tests.data.stored import rows_of

PASSWORD = "a long password"


class Office:
    def __init__(self, teacher=None, classroom=None):
        self.teacher = teacher or (classroom.teachers.first() if classroom else new_teacher())
        self.classroom = classroom or self.teacher.classrooms.create(name="Year 8")
        self.client = Client()
        self.client.force_login(self.teacher)

    def get(self, route, *arguments):
        return self.client.get(reverse(route, args=arguments))

    def post(self, route, *arguments, **fields):
        return self.client.post(reverse(route, args=arguments), fields)

    def season(self, rules=None, **details):
        return new_season(rules, classroom=self.classroom, **details)

    def race(self, names):
        season = seasons.create(self.classroom, RACE, {}, "", "hidden-dice", table_size=4)
        return Desk(season), *(Pupil(season, name) for name in names.split())

    def enrol(self, *names):
        return importing.add(self.classroom, names)

    def student(self, name):
        return self.classroom.students.get(name=name)

    @property
    def names(self):
        return list(self.classroom.students.values_list("name", flat=True))


def colleague_of(office, username=None):
    teacher = new_teacher(username)
    assert office.post("share-class", office.classroom.pk, username=teacher.username).status_code == 302
    return Office(teacher, office.classroom)


def make_administrator(teacher):
    Teacher.objects.filter(pk=teacher.pk).update(administrator=True)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def unzipped(response):
    assert response["Content-Type"] == "application/zip"
    with zipfile.ZipFile(io.BytesIO(response.content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def everything_stored():
    """Every row of every table, as text."""
    return repr(list(rows_of([*apps.get_models()]).values()))


def asked(response):
    """The question that joining answered with."""
    return response.templates[0].name.removeprefix("roster/join/").removesuffix(".html")


def teachers_pages(office):
    """By address: every page and file in which the class's teacher can read a student's name."""
    room, found = office.classroom, {}
    paths = [reverse(name, args=[room.pk]) for name in ("class", "gradebook", "gradebook-file", "class-keys")]
    paths += [reverse("student", args=[student.pk]) for student in room.students.all()]
    for season in room.seasons.all():
        base = f"/teach/seasons/{season.code}/"
        paths += [base, *(f"{base}review/{page}?names=real" for page in ("turtles/", "answers/"))]
    for path in paths:
        response = office.client.get(path, follow=True)
        found[path] = html.unescape(response.text) if response.status_code == 200 else ""
    files = unzipped(office.get("export-class", room.pk))
    return found | {name: data.decode() for name, data in files.items() if not name.endswith(".xlsx")}


def counted_in(season):
    """The players whose turtles are in the figures."""
    return [outcome.seat.player for outcome in Report(season).turtles]


def give_mark(player, points):
    """For the whole season: the rest of its prompts get 0."""
    for place, prompt in enumerate(player.season.prompts.filter(counts=True)):
        Mark.objects.create(prompt=prompt, player=player, points=0 if place else points)


def exported_marks(office, season):
    rows = csv.DictReader(
        io.StringIO(office.get("points-csv", office.classroom.pk).content.decode("utf-8-sig"))
    )
    return {
        row["student"]: int(cell)
        for row in rows
        for heading, cell in row.items()
        if cell and season.code in heading
    }
