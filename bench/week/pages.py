"""A teacher with a week of lessons, the first of them written and half marked, and her pages."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from classrooms.coursework import assignments
from classrooms.lessons import setting_up
from classrooms.lessons.document import built_in
from classrooms.models import Season, Teacher

WRITTEN = dict.fromkeys(("claim", "evidence", "reasoning"), "The road kept our turtles from their food. " * 3)


def of_teacher(classes: int, students: int, lessons: int = 4) -> dict[str, Callable[[], Any]]:
    teacher, client = Teacher.objects.create(username=f"of-{classes}-{students}"), Client()
    client.force_login(teacher)
    rooms = [teacher.classrooms.create(name=f"Period {number + 1}") for number in range(classes)]
    week = [
        assignments.set_for(
            rooms,
            partial(setting_up.create, lesson=lesson, seed="week"),
            timezone.localdate() + timedelta(days),
        )
        for days, lesson in enumerate([*built_in().values()][:lessons])
    ]
    names = [name for season in week[0] for name in _written(season, students)]
    path, key = f"/teach/seasons/{week[0][0].code}/", week[0][0].prompts.filter(counts=True)[0].key

    def school_file() -> Any:
        file = SimpleUploadedFile(
            "grades.csv", "\n".join(["Name,Quiz", *(f"{one},1" for one in names)]).encode()
        )
        return client.post(f"{path}marks/school/", {"file": file, "heading": "Turtles", "download": "on"})

    return {
        "My classes": partial(client.get, "/teach/"),
        "Day and classes": partial(client.get, f"{path}assignment/"),
        "Marking": partial(client.get, f"{path}marks/"),
        "Its check for changes": partial(client.get, f"{path}marks/{key}/news/"),
        "Return": partial(client.post, f"{path}marks/return/", {"on": "on"}),
        "School file": school_file,
    }


def _written(season: Season, students: int) -> list[str]:
    assert season.classroom
    prompt, names = season.prompts.filter(counts=True)[0], []
    for number in range(students):
        given, family = ("".join(chr(97 + int(digit)) for digit in str(n)) for n in (number, season.pk))
        student = season.classroom.students.create(name=f"Ann{given} Smith{family}")
        player = season.players.create(student=student, name=student.name)
        prompt.answers.create(player=player, value=WRITTEN, revision=1)
        if number % 2:
            prompt.marks.create(player=player, points=3, revision=1, read=1)
        names.append(student.name)
    return names
