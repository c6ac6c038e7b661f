"""PostgreSQL's pool. While the database is away it refuses at once, so a whole class hears "try again"."""

from typing import Any

SIZE = 20
"""Connections for each worker: one for each of its threads."""
PATIENT_SECONDS, HASTY_SECONDS = 2.5, 0.02
"""A page waits 4 s for an answer, and a few threads answer everyone in turn."""


def options() -> dict[str, Any]:
    return {
        "min_size": 2,
        "max_size": SIZE,
        "timeout": PATIENT_SECONDS,
        # The pool's own retries back off for minutes, so they end early. The next request starts them afresh.
        "reconnect_timeout": 1,
        "reconnect_failed": _database_is_away,
    }


def database_answers(connection: Any, **sent: object) -> None:
    """For Django's `connection_created`."""
    if pool := getattr(connection, "pool", None):
        pool.timeout = PATIENT_SECONDS


def _database_is_away(pool: Any) -> None:
    pool.timeout = HASTY_SECONDS
