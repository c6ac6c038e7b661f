import errno
import os
import socket
import sys
from datetime import timedelta
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connections
from django.urls import reverse

from classrooms.common import address
from classrooms.data import timekeeping
from classrooms.data.privacy import term
from classrooms.live import clock
from classrooms.management import database, options
from classrooms.management.base import TurtlesCommand
from classrooms.models import Link, Teacher

FIRST_LINK_LASTS = timedelta(days=7)
SOCKET_MESSAGE_BYTES = 4096
# In our own words, as Windows' `strerror` knows no socket's errors.
_CANNOT_LISTEN = {
    errno.EADDRINUSE: "the port is already in use, perhaps by Turtle Seasons in another window",
    errno.EADDRNOTAVAIL: "this computer has no such address",
    errno.EACCES: "the system reserves that port",
}


class Command(TurtlesCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="default: every network of this machine")
        parser.add_argument("--port", type=options.whole_number(1, 65535), default=8000)
        parser.add_argument("--workers", type=options.whole_number(1, 64), default=1)

    def handle(self, host: str, port: int, workers: int, **given: Any) -> None:
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("several workers need Redis to tell each other of moves: set REDIS_URL")
        _check_free(host, port)
        database.check_usable()
        database.migrate()
        with database.being_served():
            timekeeping.begin()
            clock.restart_timers()
            term.forget_workers()
            self._welcome(host, port)
            connections.close_all()
            self._serve(host, port, workers)

    def _serve(self, host: str, port: int, workers: int) -> None:
        os.environ[address.LISTENING] = host
        uvicorn.run(
            settings.ASGI_APPLICATION.replace(".application", ":application"),
            host=host,
            port=port,
            workers=workers,
            # Several workers share one socket, which on Windows only uvicorn's own choice can do.
            loop=settings.WINDOWS_LOOP if sys.platform == "win32" and workers == 1 else "auto",
            lifespan="on",
            log_level="warning",
            access_log=False,
            server_header=False,
            # Compression triples the memory that a socket takes.
            ws_per_message_deflate=False,
            ws_max_size=SOCKET_MESSAGE_BYTES,
            timeout_keep_alive=75,
            # A worker that starts slowly on a busy machine must not be taken for dead.
            timeout_worker_healthcheck=30,
            timeout_graceful_shutdown=3,
        )

    def _welcome(self, host: str, port: int) -> None:
        students = address.for_server(host, port)
        teacher = address.for_server("localhost" if host in address.EVERYWHERE else host, port)
        lines = ["", "Turtle Seasons is starting. Stop it with Ctrl+C.", ""]
        if Teacher.objects.real().exists():
            lines.append(f"  Teacher:   {teacher.url}{reverse('classes')}")
        else:
            secret = Link.issue(Link.Purpose.FIRST_ACCOUNT, FIRST_LINK_LASTS)
            lines.append("  Teacher:   open this one-time link to create your account")
            lines.append(f"             {teacher.url}{reverse('first-account', args=[secret])}")
        lines.append(f"  Students:  {students.url}{reverse('join')}")
        if students.only_this_computer:
            lines.append("             Only this computer can reach that address.")
        if host in address.EVERYWHERE and not settings.PUBLIC_URL:
            others = address.network_addresses()[1:]
            lines += [
                f"         or  {address.for_server(other, port).url}{reverse('join')}" for other in others
            ]
        lines += [f"  Data:      {settings.DATA_DIR}", ""]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _check_free(host: str, port: int) -> None:
    """Before anything is printed, so that a second start doesn't look as if it had worked."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, TypeError) as error:
        cause = _CANNOT_LISTEN.get(getattr(error, "errno", None) or 0, error)
        raise CommandError(
            f"can't listen on {host} port {port} ({cause}); try another --host or --port"
        ) from error
