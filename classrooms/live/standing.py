"""The choices that stand until their round closes. Every move reads and writes them."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from classrooms.live import sql
from classrooms.models import Match, Season
from games.contract import Phase

ROWS_AT_ONCE = 150
"""An old SQLite takes 999 values in a statement."""


class Standing(NamedTuple):
    """A row of `Move`."""

    match_id: int
    round: int
    move: str
    draft: str
    sequence: int


def in_round(match: Match) -> dict[int, Standing]:
    """By seat."""
    rows = sql.run(
        "SELECT seat, match_id, round, move, draft, sequence FROM classrooms_move"
        " WHERE match_id = %s AND round = %s",
        match.pk,
        match.round,
    )
    return {row[0]: Standing(*row[1:]) for row in rows}


def in_season(season_id: int) -> tuple[int, int, dict[int, Standing]]:
    """Its revision, its stamp and every open round's choices, at one moment. Raises Season.DoesNotExist."""
    rows = sql.run(
        "SELECT s.revision, s.stamp, m.seat, m.match_id, m.round, m.move, m.draft, m.sequence"
        " FROM classrooms_season s"
        " LEFT JOIN classrooms_match t ON t.season_id = s.id AND t.phase IN (%s, %s)"
        " LEFT JOIN classrooms_move m ON m.match_id = t.id AND m.round = t.round"
        " WHERE s.id = %s",
        Phase.PLACE.value,
        Phase.PLAY.value,
        season_id,
    )
    if not rows:
        raise Season.DoesNotExist
    return rows[0][0], rows[0][1], {row[2]: Standing(*row[3:]) for row in rows if row[2] is not None}


def save(choices: Mapping[int, Standing]) -> None:
    """Each replaces its seat's earlier choice in that round."""
    rows = [(seat, *choice) for seat, choice in choices.items()]
    for first in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[first : first + ROWS_AT_ONCE]
        sql.run(
            "INSERT INTO classrooms_move (seat, match_id, round, move, draft, sequence)"
            f" VALUES {', '.join(['(%s, %s, %s, %s, %s, %s)'] * len(some))}"
            " ON CONFLICT (match_id, round, seat)"
            " DO UPDATE SET move = excluded.move, draft = excluded.draft, sequence = excluded.sequence",
            *chain.from_iterable(some),
        )


def chosen(choices: Mapping[int, Standing]) -> frozenset[int]:
    """The seats that have a move, and not just a draft."""
    return frozenset(seat for seat, choice in choices.items() if choice.move)
