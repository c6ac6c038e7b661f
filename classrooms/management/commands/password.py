from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.urls import reverse

from classrooms.accounts import teachers
from classrooms.accounts.usernames import teacher_named
from classrooms.common import address
from classrooms.common.installation import command
from classrooms.management import database, options
from classrooms.management.base import TurtlesCommand
from classrooms.models import Teacher


class Command(TurtlesCommand):
    help = "Print a link with which a teacher chooses a new password. It works once, within 24 hours."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="default: the administrator, if there is only one")
        parser.add_argument("--administrator", action="store_true", help="also make them an administrator")
        parser.add_argument(
            "--port", type=options.whole_number(1, 65535), default=8000, help="the one that is served"
        )

    def handle(self, username: str | None, administrator: bool, port: int, **given: Any) -> None:
        database.migrate()
        teacher = _chosen(username)
        if administrator:
            teachers.set_administrator(teacher, True)
        path = reverse("reset", args=[teachers.reset_link(teacher)])
        self.stdout.write(f"To choose a new password for {teacher.username}, open this while the site runs:")
        self.stdout.write(address.for_server("localhost", port).url + path)


def _chosen(username: str | None) -> Teacher:
    real = list(Teacher.objects.real().order_by("username"))
    if not real:
        raise CommandError(
            f"this site has no accounts; `{command('serve')}` prints a link that makes the first"
        )
    meant = teacher_named(username) if username else None
    found = [teacher for teacher in real if (teacher == meant if username else teacher.administrator)]
    if len(found) == 1:
        return found[0]
    problem = f"nobody has the username {username!r}" if username else "name the teacher"
    raise CommandError(f"{problem}; choose from {', '.join(teacher.username for teacher in found or real)}")
