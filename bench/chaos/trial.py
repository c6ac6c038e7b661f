"""One seed from start to verdict. Django must be set up, on the server's own database."""

import asyncio
import io
import json
from functools import partial

from django.core.management import call_command
from django.db import connections

from bench.chaos.checks import Evidence, Stored
from bench.chaos.lesson import Lesson
from bench.chaos.script import Script
from bench.classroom.server import Server
from classrooms.coursework import seasons
from classrooms.live import log
from classrooms.models import Match, Result, Season


def run(server: Server, script: Script) -> Evidence:
    call_command("demo", stdout=(printed := io.StringIO()))
    demo = json.loads(printed.getvalue())
    season, seed = Season.objects.get(code=demo["code"]), f"chaos-{script.seed}"
    # No page can fix the deck and the dice, since a class must not know them.
    seasons.change(season.pk, script.settings, seed, play_seed=seed)
    # An open connection would spare SQLite its recovery after each kill.
    connections.close_all()
    before = len(server.output())
    journal = asyncio.run(Lesson(server, script, season.code, demo["teacher_path"]).play())
    if "Traceback" in (output := server.output()[before:]):
        journal.errors.append(f"the server printed: {output[output.index('Traceback') :][:4000]}")
    return Evidence(script, journal, _stored(Match.objects.get(season=season, solo=False)))


def _stored(match: Match) -> Stored:
    return Stored(
        record=Result.objects.filter(match=match).values_list("record", flat=True).first() or {},
        snapshot=match.snapshot.state,
        log=list(match.entries.values_list("kind", "data")),
        sequences={(move.seat, move.round): move.sequence for move in match.moves.all()},
        seats={
            player.name: [seat.number for seat in player.seats.all()] for player in match.season.players.all()
        },
        replay=partial(log.replay, match),
    )
