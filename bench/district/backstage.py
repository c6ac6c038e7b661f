"""What no page can do: fix a season's deck, and read what was stored.

Django can be set up only once in a process, so `on` runs these in one of their own for each server.
"""

import io
import json
import multiprocessing
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import django
from django.core.management import call_command

from bench.classroom.server import Server
from games.contract import Json

Value = TypeVar("Value")
Moves = dict[tuple[int, int], str]
"""By seat and round."""


@dataclass(frozen=True)
class Lobby:
    code: str
    teacher_path: str


def on(server: Server, work: Callable[..., Value], *arguments: Any) -> Value:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up, (server.env,)) as process:
        return process.submit(work, *arguments).result()


def _set_up(environment: Mapping[str, str]) -> None:
    os.environ.update(environment)
    django.setup()


def lobbies(settings: Json, seeds: list[str], sequence: Json | None = None) -> list[Lobby]:
    """A sample class for each seed, which fixes its landscape, its deck and its dice."""
    from classrooms.coursework import seasons
    from classrooms.models import Season

    made = []
    for seed in seeds:
        call_command("demo", stdout=(printed := io.StringIO()))
        made.append(lobby := Lobby(**json.loads(printed.getvalue())))
        seasons.change(
            Season.objects.get(code=lobby.code).pk, settings, seed, play_seed=seed, sequence=sequence or {}
        )
    return made


def counted_moves() -> dict[str, Moves]:
    """By season code: the choices in the log."""
    from classrooms.models import Entry

    counted: dict[str, Moves] = {}
    rounds: dict[str, int] = {}
    closings = Entry.objects.filter(kind="close").order_by("match", "number")
    for code, data in closings.values_list("match__season__code", "data"):
        round = rounds[code] = rounds.get(code, -1) + 1
        counted.setdefault(code, {}).update({(seat, round): move for seat, move, _draft in data["choices"]})
    return counted
