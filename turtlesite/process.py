"""What a process that serves sets for itself, once it has loaded."""

import gc
import logging
import sys
from contextlib import suppress

from django.db.backends.signals import connection_created
from django.urls import reverse

from turtlesite import pool

OPEN_FILES = (65_536, 10_240)
"""To ask for, in turn. macOS gives no more than the last."""


def tune() -> None:
    _allow_many_sockets()
    connection_created.connect(pool.database_answers)
    # Otherwise the first student to arrive pays for reading the routes.
    reverse("join")
    # A full collection stops every socket. What is loaded by now is never garbage, so it is left out.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    # A thread gives way at every query, and would wait 5 ms for its turn whenever another is drawing.
    sys.setswitchinterval(0.001)
    logging.getLogger("channels_redis.pubsub").addFilter(_RedisOutage())
    # It warns of every attempt. Whoever needed the connection says so too.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


def _allow_many_sockets() -> None:
    """macOS starts a process with room for 256, which one class can fill, and Linux with 1,024."""
    if sys.platform == "win32":
        return
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if 0 <= now < allowed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
                return


class _RedisOutage(logging.Filter):
    """One line a minute, in place of the channel layer's traceback a second."""

    _said_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created - self._said_at < 60:
            return False
        self._said_at = record.created
        cause = record.exc_info[1] if record.exc_info else record.getMessage()
        record.msg, record.args = "Redis does not answer, so some screens run a second behind: %s", (cause,)
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
        return True
