"""A season's files. A game with tables of its own has a subclass."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from django.http import HttpRequest, HttpResponse

from classrooms.common.charts.figures import made
from classrooms.common.spreadsheets import Table, csv_bytes, download
from classrooms.coursework import replies
from classrooms.models import Result, Season
from games.contract import Json


class SeasonFiles:
    def __init__(self, season: Season, names: bool = True) -> None:
        self.season, self.names = season, names

    @classmethod
    def download(cls, request: HttpRequest, season: Season, name: str) -> HttpResponse:
        files = cls(season, names=request.GET.get("names") != "none").files()
        return download(f"{season.code}-{name}", made(files, name))

    def files(self) -> dict[str, Callable[[], bytes]]:
        """By file name. Each is made only when it is called for."""
        results = Result.objects.filter(match__season=self.season).order_by("match")
        return {
            "answers.csv": lambda: csv_bytes(self.answers),
            "records.jsonl": lambda: json_lines(one.record for one in results),
        }

    def by_turtle(self) -> Sequence[Table]:
        """The tables of results that have the column `turtle`."""
        return ()

    @cached_property
    def answers(self) -> Table:
        return replies.table(self.season, self.names)


def json_lines(records: Iterable[Json]) -> bytes:
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records).encode()
