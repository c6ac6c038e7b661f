"""What a process that serves sets for itself, once it has loaded."""

import gc
import logging
import sys

from django.urls import reverse


def tune() -> None:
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
