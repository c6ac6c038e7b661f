"""A fair test: what is measured, and whether the gap between the worlds could be chance."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.chance import Chance
from games.contract import Json
from games.home_range import histories, simulate, worlds
from games.home_range.histories import History
from games.home_range.plan import Plan, make_plan, seed_of_leg
from games.home_range.settings import Event, Settings
from games.home_range.simulate import Entrant
from games.home_range.turtle import End, Traits, dealt_boldness
from games.home_range.worlds import CHANGED, CONTROL, LABELS

HALVES = 2
REDEALINGS = 1000
RARE = 0.05
"""A gap is more than chance when a smaller share of the re-dealings than this give one as large."""
ROUNDING = 1e-12

_ABOUT_SURVIVAL = {
    *("badgers", "foxes", "deadly_attacks", "parasites", "parasite_faces", "parasite_limit", "lives"),
    *(Event.WILDFIRE, Event.POACHING),
}
_ABOUT_EGGS = {"disease", "disease_faces", Event.OUTBREAK, Event.WILDLIFE_VET}


class Share(NamedTuple):
    part: int = 0
    whole: int = 0

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @classmethod
    def total(cls, shares: Iterable["Share"]) -> "Share":
        return cls(*map(sum, zip(*shares, strict=True)))


class Measure(StrEnum):
    TRAPPED = "trapped"
    SURVIVAL = "survival"
    EGGS = "eggs"

    @classmethod
    def fixed_by(cls, control: Settings, changed: Settings) -> "Measure":
        differing = {*worlds.change_between(control, changed), *(set(control.events) ^ set(changed.events))}
        if differing & _ABOUT_SURVIVAL:
            return cls.SURVIVAL
        return cls.EGGS if differing & _ABOUT_EGGS else cls.TRAPPED

    def of(self, turtles: Iterable[History]) -> Share:
        return Share.total(map(self._of_one, turtles))

    def _of_one(self, history: History) -> Share:
        if self is Measure.TRAPPED:
            return Share(history.times_trapped, history.moves)
        if self is Measure.EGGS:
            return Share(history.last.eggs, int(bool(history.steps)))
        survived = history.end is End.SURVIVED
        return Share(int(survived), int(survived or history.end.is_loss))


class Subject(NamedTuple):
    """One student, over both halves."""

    dealt_among: Hashable
    """Their class and temperament: re-dealing keeps each of these as it was split."""
    first_world: str
    halves: tuple[Share, Share]


@dataclass(frozen=True)
class Finding:
    subjects: Sequence[Subject]
    chance: Chance

    def share(self, label: str) -> Share:
        return Share.total(one.halves[one.first_world != label] for one in self.subjects)

    @cached_property
    def gap(self) -> float | None:
        """The changed world less the control. None unless both have something to measure."""
        control, changed = self.share(CONTROL).value, self.share(CHANGED).value
        return None if control is None or changed is None else changed - control

    @cached_property
    def redealt(self) -> tuple[float, ...]:
        """The gap after each re-dealing. Everyone keeps their own results, and only the groups change."""
        among: dict[Hashable, list[Subject]] = defaultdict(list)
        for one in self.subjects:
            among[one.dealt_among].append(one)
        everything = Share.total(half for one in self.subjects for half in one.halves)
        second_halves = Share.total(one.halves[1] for one in self.subjects)
        # What the changed world gains by having someone first, and so not second.
        kinds = [
            (
                [(a.part - b.part, a.whole - b.whole) for a, b in (one.halves for one in alike)],
                sum(one.first_world == CHANGED for one in alike),
            )
            for alike in among.values()
        ]
        gaps = []
        for number in range(REDEALINGS):
            part, whole = second_halves
            for kind, (gains, size) in enumerate(kinds):
                draws = self.chance.numbers(len(gains), "re-dealing", number, kind)
                for _draw, (more_part, more_whole) in sorted(zip(draws, gains, strict=True))[:size]:
                    part, whole = part + more_part, whole + more_whole
            if 0 < whole < everything.whole:
                gaps.append(part / whole - (everything.part - part) / (everything.whole - whole))
            else:
                # With a world left empty there is no gap, which must not make the real one look rare.
                gaps.append(self.gap or 0)
        return tuple(gaps)

    def is_as_large(self, gap: float) -> bool:
        return abs(gap) >= abs(self.gap or 0) - ROUNDING

    @property
    def p(self) -> float:
        return sum(map(self.is_as_large, self.redealt)) / REDEALINGS

    @property
    def is_more_than_chance(self) -> bool:
        return self.p < RARE


class Rehearsal(NamedTuple):
    """A fair test that bots have played."""

    halves: list[dict[str, Json]]
    """For each world, its record."""
    turtles: dict[int, History]
    measure: Measure
    finding: Finding


def rehearsed(first: Plan, changed: Settings | Plan, turtles: int, bot: str) -> Rehearsal:
    """From the control's plan. The student in seat n has seat n + turtles in the second half."""
    both = {CONTROL: first, CHANGED: changed if isinstance(changed, Plan) else first.varied(changed, "")}
    students = simulate.class_of(first, turtles, bot)
    boldness = {seat: dealt_boldness(first.chance, seat) for seat in students}
    group = worlds.groups_by_temperament(first.chance, boldness)
    halves = [
        {
            label: simulate.recorded(
                both[label].varied(both[label].settings, seed_of_leg(first.play_seed, half + 1)),
                {
                    seat + half * turtles: Entrant(students[seat].bot, Traits(boldness[seat]))
                    for seat in students
                    if (group[seat] == label) != half
                },
            )
            for label in LABELS
        }
        for half in range(HALVES)
    ]
    measure = Measure.fixed_by(first.settings, both[CHANGED].settings)
    read = {seat: one for half in halves for r in half.values() for seat, one in histories.read(r).items()}
    subjects = [
        Subject(
            read[seat].temperament,
            group[seat],
            (measure.of([read[seat]]), measure.of([read[seat + turtles]])),
        )
        for seat in students
    ]
    return Rehearsal(halves, read, measure, Finding(subjects, first.chance))


def played_by_bots(
    settings: Settings, change: Json, seed: str, play_seed: str, turtles: int, bot: str
) -> Json:
    """What `turtles fair-test` prints."""
    played = rehearsed(
        make_plan(settings, seed, play_seed), worlds.with_change(settings, change), turtles, bot
    )
    values = {label: played.finding.share(label).value for label in LABELS}
    return {"halves": played.halves, "measure": played.measure.value, **values, "p": played.finding.p}
