"""Filling a school's file without a database. The samples' names are invented."""

import io
import zipfile
from decimal import Decimal
from pathlib import Path

from openpyxl import Workbook

from classrooms.coursework.school_file.filling import Changes, likely_maximum
from classrooms.coursework.school_file.rows import SchoolFile, open_sheets
from classrooms.models import Student

OUT_OF = 12


def sample(name):
    return (Path(__file__).parent / "gradebooks" / name).read_bytes()


def opened(content, points):
    """`points` is by name. None is a student without a mark."""
    students = [Student(pk=number, name=name) for number, name in enumerate(points, 1)]
    marked = {one.pk: points[one.name] for one in students if points[one.name] is not None}
    sheets = open_sheets(content if isinstance(content, bytes) else content.encode(), students)
    return SchoolFile(sheets[0], students, marked)


def changes(content, points, heading="Turtles", maximum=None, row=None):
    """`row` is the teacher's answer for whoever is in doubt."""
    file = opened(content, points)
    column = file.columns.find(heading)
    maximum = Decimal(maximum) if maximum else likely_maximum(file, column, OUT_OF)
    return Changes(file, column, OUT_OF, maximum, {doubt.student.pk: row for doubt in file.doubts})


def as_xlsx(rows, change=lambda _sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def with_part(content, name, change):
    parts = parts_of(content)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for one, part in {**parts, name: change(parts.get(name))}.items():
            packed.writestr(one, part)
    return file.getvalue()
