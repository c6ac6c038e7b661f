from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from classrooms.lessons.document import built_in
from classrooms.lessons.library import files
from classrooms.management import lesson_files
from classrooms.management.base import TurtlesCommand


class Command(TurtlesCommand):
    help = "Print a built-in lesson's file, or check that a site would import one."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="{show,check}")
        show = actions.add_parser("show", help="print a built-in lesson's file")
        show.add_argument("key", choices=list(built_in()), metavar="KEY", help=", ".join(built_in()))
        check = actions.add_parser("check", help="print nothing, if a site would import it")
        check.add_argument("file", type=Path, metavar="FILE")

    def handle(self, action: str, **given: Any) -> None:
        if action == "show":
            self.stdout.write(files.as_text(built_in()[given["key"]].to_json()))
        else:
            lesson_files.read(given["file"])
