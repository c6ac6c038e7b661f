import json
import os
import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.urls import reverse

from classrooms.coursework import seasons
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.forms.settings import new_seed
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson, built_in
from classrooms.lessons.library import files
from classrooms.live import seating
from classrooms.management import database, lesson_files, options
from classrooms.management.base import TurtlesCommand
from classrooms.models import Link, Teacher
from games.contract import BadSettings
from games.home_range.generations import GENERATIONS
from games.home_range.settings import Settings
from games.home_range.worlds import change_between, with_change

LINK_LASTS = timedelta(minutes=30)


class Command(TurtlesCommand):
    help = "Add a sample class with a live season in its lobby. Prints its code and a teacher's link as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bots", type=options.whole_number(0, seating.SEASON_SIZE), default=0)
        parser.add_argument("--seed", type=options.seed, help="fixes the landscape")
        parser.add_argument(
            "--settings", type=options.settings, default=Settings(), dest="rules", metavar="JSON"
        )
        parser.add_argument("--change", type=options.change, metavar="JSON", help="makes two worlds")
        parser.add_argument("--generations", type=options.whole_number(GENERATIONS[0], GENERATIONS[-1]))
        parser.add_argument(
            "--lesson",
            metavar="KEY|FILE",
            help=f"{', '.join(built_in())}, or a lesson's file; --settings adjusts its own",
        )

    def handle(self, bots: int, seed: str | None, rules: Settings, **given: Any) -> None:
        sequence = {key: given[key] for key in ("generations", "change") if given.get(key) is not None}
        unpacked = None if given.get("lesson") is None else _lesson(given["lesson"])
        lesson = unpacked and unpacked.lesson
        if lesson and sequence:
            raise CommandError("argument --lesson: not allowed with --change or --generations")
        if lesson:
            lesson = _adjusted(lesson, rules)
        try:
            if "change" in sequence and with_change(rules, sequence["change"]) == rules:
                raise CommandError("argument --change: it changes nothing")
        except BadSettings as error:
            raise CommandError(f"argument --change: {error}") from error
        database.migrate()
        teacher = Teacher(username=f"sample-{secrets.token_hex(4)}", sample=True)
        teacher.set_unusable_password()
        teacher.save()
        classroom = teacher.classrooms.create(name="Sample class")
        seed = seed or new_seed()
        if lesson and unpacked:
            if given["lesson"] not in built_in():
                lesson = Lesson.model_validate(files.keep(teacher, unpacked._replace(lesson=lesson)).document)
            season = setting_up.create(classroom, lesson, seed, timed=False)
        else:
            play_seed = seasons.secret_seed()
            season = seasons.create(
                classroom, HOME_RANGE, rules.to_json(), seed, play_seed, sequence=sequence
            )
        seating.add_computers(season.pk, bots)
        secret = Link.issue(Link.Purpose.DEMO, LINK_LASTS, teacher=teacher, season=season)
        self.stdout.write(json.dumps({"code": season.code, "teacher_path": reverse("demo", args=[secret])}))


def _lesson(given: str) -> files.Unpacked:
    if given in built_in():
        return files.Unpacked(built_in()[given], [])
    if not os.path.exists(given):
        raise CommandError(f"argument --lesson: {given!r} is no file, nor one of {', '.join(built_in())}")
    unpacked = lesson_files.read(Path(given))
    for id, problems in unpacked.lesson.problems().items():
        raise CommandError(f"{given}: the step {id!r} can't be taught yet. {problems[0]}")
    return unpacked


def _adjusted(lesson: Lesson, rules: Settings) -> Lesson:
    """By the settings that differ from their defaults, such as fewer calls for a rehearsal."""
    changes = change_between(Settings(), rules)
    if not changes:
        return lesson
    if lesson.game != HOME_RANGE:
        raise CommandError("argument --settings: they are Home Range's, which this lesson does not play")
    try:
        adjusted = Settings.from_json({**lesson.settings, **changes})
        with_change(adjusted, lesson.sequence.get("change", {}))
    except BadSettings as error:
        raise CommandError(f"argument --settings: {error}") from error
    if adjusted.mode != lesson.settings["mode"]:
        raise CommandError("argument --settings: a lesson keeps its mode")
    return lesson.model_copy(update={"settings": adjusted.to_json()})
