"""One teacher's classes of 40 finished seasons. The first is played, and the others copy its rows."""

from itertools import count, cycle
from typing import Any

from django.db import connection, models, transaction

from bench.review import LESSONS, played_season
from classrooms.common import codes
from classrooms.models import Classroom, Teacher
from classrooms.models.coursework import Answer

SEASONS_IN_A_CLASS, STUDENTS = 40, 30
STRIDE = 10**7
"""Between a row's id and its copy's."""
QUESTIONS = 2


def first_class(teacher: Teacher) -> Classroom:
    classroom = teacher.classrooms.create(name="Year 8")
    for number, settings in zip(range(SEASONS_IN_A_CLASS), cycle(LESSONS.values())):
        season = played_season(classroom, settings.to_json(), STUDENTS, f"year-{number}")
        Answer.objects.bulk_create(
            Answer(
                player=player, prompt=asked, value={"reflection": f"It stayed near the pond, {player.pk}."}
            )
            for player in season.players.all()
            for asked in season.prompts.filter(kind="reflection")[:QUESTIONS]
        )
    return classroom


def multiply(classes: int) -> None:
    """For a database that holds only the first class."""
    tables, numbers = _below(Classroom), count()
    with transaction.atomic(), connection.cursor() as cursor:
        connection.connection.create_function("new_code", 0, lambda: _code(next(numbers)))
        for copy in range(1, classes):
            for table in tables:
                fields, name = table._meta.concrete_fields, table._meta.db_table
                columns = ", ".join(f'"{field.column}"' for field in fields)
                values = ", ".join(_copied(field, tables, copy) for field in fields)
                originals = f"{name} WHERE {table._meta.pk.column} < {STRIDE}"
                cursor.execute(f"INSERT INTO {name} ({columns}) SELECT {values} FROM {originals}")


def _below(top: type[models.Model]) -> list[Any]:
    found: list[Any] = [top]
    for table in found:
        links = [f for f in table._meta.get_fields(include_hidden=True) if f.auto_created and not f.concrete]
        found += {link.related_model for link in links if not link.many_to_many} - set(found)
    return found


def _copied(field: Any, tables: list[Any], copy: int) -> str:
    if field.primary_key or field.related_model in tables:
        return f'"{field.column}" + {copy * STRIDE}'
    if field.name.endswith("stamp"):
        return f'"{field.column}" + {copy}'
    return "new_code()" if field.unique else f'"{field.column}"'


def _code(number: int) -> str:
    base = len(codes.ALPHABET)
    return "".join(codes.ALPHABET[number // base**place % base] for place in range(codes.LENGTH))
