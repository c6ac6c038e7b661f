"""A turtle's season as one flat row, with no real name. It loads no Django, as the bots write rows too."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from classrooms.common.grouping import by_key
from classrooms.home_range.review import chances
from games.contract import Json
from games.home_range.fair_test import Measure, Share
from games.home_range.histories import History
from games.home_range.turtle import End, Temperament
from games.home_range.worlds import CONTROL

FIRST_OF_THE_LAST_YOUNG = 1_000_001
"""Beyond any seat, so that their numbers stay the same whoever catches up later."""


class Row(NamedTuple):
    """Stored rows are read by these names, so never rename one, and give a new one a default."""

    class_number: int = 1
    turtle: int = 0
    """Its seat, in its own class."""
    turtle_name: str = ""
    world: str = CONTROL
    leg: int = 1
    boldness: int = 0
    parent: int | None = None
    founder: int | None = None
    young: int | None = None
    counts: bool = True
    """One that is in no figure still joins its young to its parent."""

    end: End | None = None
    """None if it has only hatched. What follows then means nothing."""
    judged: bool = False
    cut_short: bool = False
    start: str = ""
    first_call: int = 1
    last_call: int = 0
    """From the first to the last, it was at risk."""
    calls: int = 0
    calls_survived: int = 0
    eggs: int = 0
    moves: int = 0
    times_trapped: int = 0
    crossings: int = 0
    attacks: int = 0
    lives_lost_to_predators: int = 0
    mixing: float | None = None
    population_laid: bool = True
    """In generations: anyone in its own laid eggs, also in calls that don't count."""

    @classmethod
    def of(cls, history: History, **more: Any) -> "Row":
        return cls(
            boldness=history.boldness,
            parent=history.parent,
            end=history.end,
            judged=history.end is End.SURVIVED or history.end.is_loss,
            start=history.start,
            first_call=min(history.rounds_at_risk, default=1),
            last_call=max(history.rounds_at_risk, default=0),
            calls=len(history.steps),
            calls_survived=history.calls_survived,
            eggs=history.last.eggs,
            moves=history.moves,
            times_trapped=history.times_trapped,
            crossings=history.crossings,
            attacks=history.attacks,
            mixing=chances.mixing(history.land) if history.design else None,
        )._replace(**more)

    @property
    def temperament(self) -> Temperament:
        return Temperament.of(self.boldness)

    @property
    def played(self) -> bool:
        return self.end is not None

    @property
    def survived(self) -> bool:
        return self.end is End.SURVIVED

    @property
    def died(self) -> bool:
        return self.end is not None and self.end.is_loss

    def as_it_hatched(self) -> "Row":
        later = self._fields[self._fields.index("end") :]
        return self._replace(young=None, **{name: self._field_defaults[name] for name in later})

    def share(self, measure: Measure) -> Share:
        if measure is Measure.TRAPPED:
            return Share(self.times_trapped, self.moves)
        if measure is Measure.EGGS:
            return Share(self.eggs, int(bool(self.calls)))
        return Share(int(self.judged and self.survived), int(self.judged))


def total(measure: Measure, rows: Iterable[Row]) -> Share:
    return Share.total(row.share(measure) for row in rows)


def by_class(rows: Iterable[Row]) -> dict[int, list[Row]]:
    return by_key((row.class_number, row) for row in rows)


def to_json(rows: Sequence[Row]) -> Json:
    return {"columns": list(Row._fields), "rows": [list(row) for row in rows]}


def from_json(data: Json) -> tuple[Row, ...]:
    rows = (Row(**dict(zip(data["columns"], cells, strict=True))) for cells in data["rows"])
    return tuple(row._replace(end=row.end and End(row.end)) for row in rows)
