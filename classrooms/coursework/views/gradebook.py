"""A class's gradebook, and its files."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_teacher, own_classroom
from classrooms.common.spreadsheets import csv_bytes, download, xlsx_bytes
from classrooms.coursework.gradebook import gradebook
from classrooms.models import Teacher
from classrooms.roster import disputes


@require_safe
@for_teacher
def gradebook_page(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    classroom = own_classroom(teacher, pk)
    book = gradebook(classroom)
    columns = list(zip(book.seasons, book.out_of, strict=True))
    context = {"classroom": classroom, "book": book, "columns": columns, "has_points": any(book.out_of)}
    context["disputes"] = disputes.in_class(classroom)
    context["lacks_points"] = any(
        one.score and not one.score.is_whole for _student, own in book.rows for one in own
    )
    return render(request, "coursework/gradebook.html", context)


@require_safe
@for_teacher
def gradebook_file(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return download("gradebook.csv", csv_bytes(gradebook(own_classroom(teacher, pk)).table()))


@require_safe
@for_teacher
def points_file(request: HttpRequest, teacher: Teacher, pk: int, ending: str) -> HttpResponse:
    table = gradebook(own_classroom(teacher, pk)).points()
    return download(f"marks.{ending}", csv_bytes(table) if ending == "csv" else xlsx_bytes([table]))
