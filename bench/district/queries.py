"""Counting the queries from a round's last move until every screen is drawn. Django must be set up."""

from typing import TYPE_CHECKING

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench.district import backstage
from bench.district.classes import rules
from games.contract import Choice, Role

if TYPE_CHECKING:
    from classrooms.models import Season


def class_of(students: int, seed: str) -> "Season":
    """About to settle. Each student's browser is their seat's number."""
    from classrooms.live import dealing, pace
    from classrooms.live.writing import writing
    from classrooms.models import Season

    [lobby] = backstage.lobbies(rules(), [seed])
    season = Season.objects.get(code=lobby.code)
    with writing(season.pk) as write:
        [ledger] = write.open_ledgers()
        for seat in range(1, students + 1):
            player = season.players.create(name=f"Student {seat}", browser=str(seat))
            dealing.deal(write, ledger, Role.STUDENT, player, f"Turtle {seat}")
    pace.start(season.pk)
    return season


def to_close_a_round(students: int) -> int:
    from classrooms.live import moves, pace
    from classrooms.live.picture import Audience, Viewer
    from classrooms.live.reading import scene_of
    from classrooms.room.painting import paint

    season = class_of(students, "queries")
    pace.next_call(season.pk, season.matches.get().pk, 0)
    [playing] = scene_of(season.pk).stage.together
    *early, last = (
        (
            str(turtle.seat),
            moves.Submission(turtle.seat, 1, 1, Choice(str(playing.state.moves_of(turtle)[0]))),
        )
        for turtle in playing.state.in_play
    )
    moves.submit_all(season.pk, early)
    viewers = [Viewer(Audience.STUDENT, "en", str(seat)) for seat in playing.seats]
    with CaptureQueriesContext(connection) as queries:
        moves.submit(season.pk, *last)
        scene = scene_of(season.pk)
        front = [Viewer(Audience.DASHBOARD, "en"), Viewer(Audience.PROJECTOR, "en")]
        rounds = {paint(scene, viewer).marks["round"] for viewer in viewers + front}
    if rounds != {2}:
        raise RuntimeError(f"the last move left the screens at calls {rounds}")
    return len(queries)
