"""What plastic cost a class's turtles, as a lesson's steps show it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from classrooms.common.charts.shapes import Chart, OwnShape
from classrooms.common.charts.spots import Own
from classrooms.common.numbers import decimal, rounded
from classrooms.common.sharing import Shared
from classrooms.common.spreadsheets import Table
from classrooms.common.text import Text
from classrooms.coursework import steps
from classrooms.coursework.steps import Scope, Verdict
from classrooms.live.reading import stage_of
from classrooms.models import Season
from classrooms.race.lessons.racers import Racer, Sample, sample_of, summed, total
from classrooms.race.review.figures import Tally
from classrooms.race.screens.words import TALES
from games.contract import Json
from games.race.board import HAZARDS, JUMPS, MISSED_TURNS

PLASTIC = "plastic"
TITLE = gettext_lazy("How often did plastic strike?")
TURNS_LOST = [MISSED_TURNS.get(square, 0) for square in HAZARDS]
SQUARES_LOST = [square - JUMPS.get(square, square) for square in HAZARDS]

_evidence = Shared(64)


@dataclass(frozen=True)
class Strikes(OwnShape):
    drawn_by = "classrooms.race.lessons.drawing.strikes"

    bars: tuple[tuple[str, Tally], ...]
    seen: str
    expected: str


@dataclass(frozen=True, eq=False)
class Evidence(steps.Evidence):
    sample: Sample
    scope: Scope = Scope.CLASS

    @property
    def turtles(self) -> tuple[Racer, ...]:
        return self.sample.racers

    @cached_property
    def version(self) -> str:
        figures = [(one.name, one.seats, one.throws, one.class_number) for one in self.turtles]
        return sha256(repr((self.scope.value, figures, summed(self.turtles))).encode()).hexdigest()[:16]

    @property
    def label(self) -> str:
        if self.scope is Scope.ALL:
            count = len({racer.class_number for racer in self.turtles})
            return ngettext("%(count)d class so far", "%(count)d classes together", count) % {"count": count}
        if self.sample.bots:
            return _("Computer turtles")
        return _("One turtle so far") if len(self.turtles) == 1 else _("Our class")

    def pools(self, name: str) -> bool:
        return True

    def chart(self, name: str) -> Chart | None:
        return self.once("chart", self._chart) if name == PLASTIC and self.turtles else None

    def reading(self, name: str) -> str:
        if not self.chart(name):
            return ""
        return _in_all(sum(racer.throws for racer in self.turtles), total(summed(self.turtles)))

    def verdict(self, name: str) -> Verdict:
        turns, squares = (_cost(summed(self.turtles), each) for each in (TURNS_LOST, SQUARES_LOST))
        text = _(
            "What plastic cost: turns to miss %(turns)d (expected %(usual_turns)s), "
            "squares lost %(squares)d (expected %(usual_squares)s)."
        )
        usual = {"usual_turns": decimal(turns.expected), "usual_squares": decimal(squares.expected)}
        cost = text % {"turns": turns.seen, "squares": squares.seen, **usual}
        return Verdict(f"{self.label}. {self.reading(name)} {cost}")

    def caveats(self, name: str) -> list[str]:
        return [_("These are computer turtles, as no student has thrown yet.")] if self.sample.bots else []

    @property
    def table(self) -> tuple[list[str], list[list[object]]]:
        rows: list[list[object]] = [
            [racer.name, racer.throws, total(racer.strikes).seen, decimal(total(racer.strikes).expected)]
            for racer in self.turtles
        ]
        return [_("Turtle"), _("Throws"), _("Strikes"), _("Expected")], rows

    def file(self) -> Table:
        hazards = [f"{lead}{hazard}" for hazard in HAZARDS.values() for lead in ("", "expected_")]
        rows = [
            [
                one.class_number,
                one.name,
                one.throws,
                *(rounded(n, 4) if n % 1 else int(n) for t in one.strikes for n in t),
            ]
            for one in self.turtles
        ]
        name = "all-turtles" if self.scope is Scope.ALL else "our-turtles"
        return Table(name, ["class", "turtle_name", "throws", *hazards], rows)

    def to_json(self) -> Json:
        return {"scope": self.scope.value, "bots": self.sample.bots, "racers": self.turtles}

    def _chart(self) -> Chart:
        bars = tuple(
            zip((str(TALES[one].title) for one in HAZARDS.values()), summed(self.turtles), strict=True)
        )
        about = _(
            "“Expected” is the exact average over all the ways that the dice could fall, for the same throws."
        )
        rows = [(label, seen, decimal(expected)) for label, (seen, expected) in bars]
        shape = Strikes(bars, _("Strikes"), _("Expected"))
        return Chart(PLASTIC, str(TITLE), about, shape, [_("Plastic"), _("Strikes"), _("Expected")], rows)


class Races(steps.Source):
    """The expectation is exact, so no computer classes are needed to show what luck usually gives."""

    def charts(self, settings: Json, sequence: Json) -> Mapping[str, Text]:
        return {PLASTIC: TITLE}

    def evidence(self, season: Season, scope: Scope) -> Evidence:
        ours = sample_of(stage_of(season.pk, season.stamp))
        if scope is not Scope.ALL:
            return _shared(Scope.CLASS, ours)
        theirs = (racer._replace(class_number=n) for n, own in enumerate(_others(season), 2) for racer in own)
        return _shared(scope, Sample((*(() if ours.bots else ours.racers), *theirs), aside=ours.aside))

    def restored(self, season: Season, version: str, read: Callable[[], Json]) -> Evidence:
        stored = read()
        racers = tuple(map(Racer.from_json, stored["racers"]))
        return _shared(Scope(stored["scope"]), Sample(racers, stored["bots"]))

    def own(self, evidence: object, name: str, seats: Collection[int]) -> list[Own]:
        assert isinstance(evidence, Evidence)
        for racer in (*evidence.turtles, *evidence.sample.aside):
            if racer.class_number == 1 and not set(seats).isdisjoint(racer.seats):
                return _own(racer, counts=racer in evidence.turtles)
        return []

    def has_other_classes(self, season: Season) -> bool:
        return bool(_others(season))


def _shared(scope: Scope, sample: Sample) -> Evidence:
    return _evidence((scope, sample), lambda: Evidence(sample, scope))


def _others(season: Season) -> list[tuple[Racer, ...]]:
    others = season.in_all_classes().exclude(pk=season.pk).filter(started_at__isnull=False)
    samples = (sample_of(stage_of(pk, stamp)) for pk, stamp in others.values_list("pk", "stamp"))
    return [one.racers for one in samples if one.racers and not one.bots]


def _cost(strikes: list[Tally], each: list[int]) -> Tally:
    return total(Tally(seen * lost, mean * lost) for (seen, mean), lost in zip(strikes, each, strict=True))


def _in_all(throws: int, strikes: Tally) -> str:
    text = ngettext(
        "In %(throws)d throw, strikes by plastic: %(seen)d (expected %(expected)s).",
        "In %(throws)d throws, strikes by plastic: %(seen)d (expected %(expected)s).",
        throws,
    )
    return text % {"throws": throws, "seen": strikes.seen, "expected": decimal(strikes.expected)}


def _own(racer: Racer, counts: bool) -> list[Own]:
    found = [Own(None, f"{racer.name}. {_in_all(racer.throws, total(racer.strikes))}")]
    for place, (hazard, tally) in enumerate(zip(HAZARDS.values(), racer.strikes, strict=True)):
        if tally.seen:
            found.append(Own(place if counts else None, f"{TALES[hazard].title}: {tally.seen}."))
    return found if counts else [*found, Own(None, _("This turtle is not in the class's figures."))]
