"""All that is stored about a student, a class or an account, as a zip file."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from classrooms.common.spreadsheets import Cell, Table, csv_bytes
from classrooms.coursework import archive, questions
from classrooms.coursework.answers import Response
from classrooms.coursework.gradebook import gradebook
from classrooms.coursework.marks import as_given
from classrooms.coursework.steps import OWN_PICTURE
from classrooms.lessons.library import files as lesson_files
from classrooms.live.log import Kind
from classrooms.lti import archive as courses
from classrooms.models import Classroom, Entry, Move, Player, Season, Seat, Student, Teacher
from classrooms.models.coursework import Answer, Mark
from classrooms.models.lessons import LessonPicture
from classrooms.models.review import Trial
from classrooms.models.seasons import Proof, with_settings
from classrooms.roster.corrections import is_a_classmates
from games.contract import Json

Files = Iterator[tuple[str, bytes]]


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files:
            packed.writestr(name, content)
    return buffer.getvalue()


def student_files(student: Student) -> Files:
    """Nothing about a classmate is in them, so they can go to the student or a parent as they are."""
    players = list(student.players.select_related("season"))
    about: Json = {"name": student.name, "class": student.classroom.name, "on_roster": student.on_roster}
    classmates = list(student.classroom.students.exclude(pk=student.pk))
    merged = [one.name for one in student.merges.all() if not is_a_classmates(one.name, student, classmates)]
    about |= {"merged_from": merged, "added_at": student.added_at, "word_bank": student.word_bank}
    yield "student.json", _json({**about, **courses.of_student(student), "seasons": [*map(_played, players)]})
    for season in {player.season for player in players}:
        seats = Seat.objects.filter(match__season=season, player__in=[one.team_id for one in players])
        own = archive.seat_files(season, set(seats.values_list("number", flat=True)), student.name)
        yield from _under(season.code, own.items())


def class_files(classroom: Classroom) -> Files:
    yield "students.csv", csv_bytes(_students(classroom.students.all()))
    yield "gradebook.csv", csv_bytes(gradebook(classroom).table())
    shown = LessonPicture.objects.filter(seasons__classroom=classroom)
    for picture in LessonPicture.objects.filter(pk__in=shown):
        yield OWN_PICTURE.format(picture.name), bytes(picture.content)
    if course := courses.of_class(classroom):
        yield "course.json", _json(course)
    earlier = Player.objects.filter(student__classroom=classroom).exclude(season__classroom=classroom)
    for number, student in enumerate(classroom.students.filter(players__in=earlier).distinct(), 1):
        yield from _under(f"moved-here-{number}", student_files(student))
    trials = Prefetch("trials", Trial.objects.filter(finished=True).order_by("pk"))
    seasons = list(classroom.seasons.order_by("pk").prefetch_related(with_settings(), trials, "prompts"))
    marked = set(classroom.seasons.filter(players__marks__isnull=False).values_list("pk", flat=True))
    for season in seasons:
        folder = f"{timezone.localdate(season.created_at).isoformat()}-{season.code}"
        yield f"{folder}/season.json", _json(_season(season))
        if experiments := [_fields(trial, "recipe decks") for trial in season.trials.all()]:
            yield f"{folder}/experiments.json", _json({"experiments": experiments})
        yield from _under(folder, archive.season_files(season, season.pk in marked).items())


def account_files(teacher: Teacher, classrooms: Iterable[Classroom]) -> Files:
    account = {
        **_fields(teacher, "username administrator time_zone created_at last_login keeps_days"),
        "classes": list(teacher.classrooms.values("name", "archived", "created_at")),
        "links": list(teacher.links_made.values("purpose", "note", "expires_at")),
        "presets": list(teacher.presets.values("name", "values")),
        "comments": list(teacher.comments.values_list("text", flat=True)),
        "questions": list(teacher.default_questions.values("game", "prediction", "choices", "reflections")),
    }
    yield "account.json", _json(account | courses.of_teacher(teacher))
    for own in teacher.lessons.all():
        yield f"lessons/{lesson_files.name_for(own.document)}-{own.pk}.json", lesson_files.write(own.document)
    for classroom in classrooms:
        yield from _under(file_name(classroom), class_files(classroom))


def file_name(classroom: Classroom) -> str:
    """Safe on any file system, and its own even if two classes share a name."""
    return f"{slugify(classroom.name, allow_unicode=True)[:40].strip('-_') or 'class'}-{classroom.pk}"


def _under(folder: str, files: Iterable[tuple[str, bytes]]) -> Files:
    return ((f"{folder}/{name}", content) for name, content in files)


def _students(students: QuerySet[Student]) -> Table:
    """One row for each season that a student joined, which ties its names to the class's."""
    rows: list[tuple[Cell, ...]] = []
    in_season = [f"players__{name}" for name in ("season__code", "name", "extra_time", "removed", "seen_at")]
    joined = students.order_by("pk", "players").values_list("pk", "name", "on_roster", *in_season)
    numbers: dict[int, int] = {}
    for pk, *cells, seen_at in joined:
        seen = seen_at and timezone.localtime(seen_at).isoformat(timespec="seconds")
        rows.append((numbers.setdefault(pk, len(numbers) + 1), *cells, seen))
    columns = ("number", "student", "on_roster", "season", "joined_as", "extra_time", "removed", "seen_at")
    return Table("students", columns, rows)


def _season(season: Season) -> Json:
    return {
        **_fields(season, "code game title pace seed day created_at started_at closes_at ended_at"),
        "settings": season.settings,
        **({"sequence": season.sequence} if season.sequence else {}),
        **(_lesson(season) if season.lesson else {}),
        "questions": asdict(questions.questions_of(season)),
    }


def _lesson(season: Season) -> Json:
    picks = _picks(Answer.objects.filter(prompt__season=season), student="player__student__name")
    return {**_fields(season, "lesson step"), "picks": picks}


def _picks(answers: QuerySet[Answer], **more: str) -> list[Json]:
    columns = {"prompt": "prompt__key", "starred": "starred", "hidden": "hidden", "shown": "shown", **more}
    picked = answers.exclude(starred=False, hidden=False, shown={}).values_list(*columns.values())
    return [dict(zip(columns, row, strict=True)) for row in picked]


def _played(player: Player) -> Json:
    answers = [
        {"kind": part, "prompt": answer.prompt.key, "question": question, "answer": text}
        for answer in player.answers.select_related("prompt")
        for part, question, text in Response(answer).parts()
    ]
    return {
        **_fields(player.season, "code game title"),
        "joined_as": player.name,
        "devices": player.devices.count(),
        "partners": player.team.count() - 1,
        "proof": Proof(player.proof).name.lower(),
        "in_dispute": bool(player.doubt),
        **_fields(player, "extra_time removed late seen_at"),
        "turtles": [_turtle(seat) for seat in player.team_seats.select_related("match")],
        "answers": answers,
        "marks": [
            _mark(one) for one in player.marks.select_related("prompt") if as_given(one) or one.returned
        ],
        **(_in_lesson(player) if player.season.lesson else {}),
    }


def _in_lesson(player: Player) -> Json:
    return {**_fields(player, "step furthest_step"), "picks": _picks(player.answers.all())}


def _mark(mark: Mark) -> Json:
    now = as_given(mark) or {"points": None, "comment": ""}
    seen = {"last_returned": mark.returned} if mark.returned and mark.returned != now else {}
    about = {"prompt": mark.prompt.key, "points": now["points"], "comment": now["comment"]}
    return {**about, "returned": mark.returned == now, **seen}


def _turtle(seat: Seat) -> Json:
    moves = Move.objects.filter(match=seat.match_id, seat=seat.number).order_by("round")
    # A choice that takes effect at once, such as a pawn or a late start, is in the log alone.
    acts = Entry.objects.filter(match=seat.match_id, kind=Kind.ACT, data__seat=seat.number)
    return {
        **_fields(seat, "number name role joined_round missed left_out"),
        **_fields(seat.match, "table attempt"),
        "choices": list(moves.values("round", "move", "draft")),
        "other_choices": [{key: act.data[key] for key in ("move", "draft")} for act in acts],
    }


def _fields(stored: object, names: str) -> Json:
    return {name: getattr(stored, name) for name in names.split()}


class _InOwnZone(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return super().default(timezone.localtime(o) if isinstance(o, datetime) else o)


def _json(value: Json) -> bytes:
    return json.dumps(value, cls=_InOwnZone, ensure_ascii=False, indent=1).encode() + b"\n"
