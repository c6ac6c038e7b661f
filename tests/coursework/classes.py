"""A teacher with several classes, who sets assignments through the real forms."""

from django.test import Client

from classrooms.models import Season
from tests.classroom import Desk, Pupil, new_teacher
from tests.coursework.work import write
from tests.lessons.classes import go
from tests.roster.school import Office

LESSON, WRITE = "/teach/lessons/road/", "road-write"


def now(season):
    return Season.objects.get(pk=season.pk)


class Timetable:
    def __init__(self, count=3):
        self.teacher, self.client = new_teacher(), Client()
        self.rooms = [self.teacher.classrooms.create(name=f"Period {n + 1}") for n in range(count)]
        self.client.force_login(self.teacher)

    def office(self, number):
        return Office(self.teacher, self.rooms[number])

    def set(self, path=LESSON, **fields):
        sent = {"classes": [room.pk for room in self.rooms], "level": "younger", **fields}
        assert self.client.post(path, sent).status_code == 302
        return list(Season.objects.first().in_all_classes())

    def written(self, *classes):
        """A lesson in which they have all written. Gives its seasons, and the students class by class."""
        made, pupils = self.set(), []
        for season, names in zip(made, classes, strict=True):
            pupils.append([Pupil(season, name) for name in names])
            go(Desk(season), WRITE)
            for pupil, name in zip(pupils[-1], names, strict=True):
                assert write(pupil, WRITE, claim=f"The claim of {name}").status_code == 200
        return made, pupils
