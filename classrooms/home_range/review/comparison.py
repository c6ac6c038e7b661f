"""Seasons side by side: what differed, and whether the gap in survival could be chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.common import intervals
from classrooms.common.grouping import by_key
from classrooms.common.intervals import Estimate
from classrooms.common.numbers import between, decimal, signed, with_its_range
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.review import survival
from classrooms.home_range.review.lab.trials import Version
from classrooms.home_range.review.report import Report, Totals, totals
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.setting_words import SETTINGS, on_or_off, without_idle
from classrooms.models import Season, Seat, Teacher
from games.contract import Role
from games.home_range.generator import Terrain
from games.home_range.histories import History
from games.home_range.settings import Event, Settings

MOST_SEASONS = 12
FEWEST_TURTLES = 10


@dataclass(frozen=True)
class Side:
    """One season, or several that were set up alike."""

    reports: Sequence[Report]
    label: str

    @property
    def season(self) -> Season:
        return self.reports[0].season

    @property
    def settings(self) -> Settings:
        return without_idle(self.reports[0].settings)

    @property
    def setup(self) -> object:
        return self.settings, self.terrain, self.season.self_paced

    @property
    def landscape(self) -> str:
        return "" if self.settings.building else self.reports[0].plan.seed

    @property
    def terrain(self) -> Terrain | None:
        return self.reports[0].plan.terrain

    @property
    def decks(self) -> set[str]:
        return {report.plan.play_seed for report in self.reports}

    @cached_property
    def histories(self) -> list[History]:
        return [history for report in self.reports for history in report.histories]

    @property
    def totals(self) -> Totals:
        return totals(self.histories)

    @cached_property
    def survival(self) -> Estimate | None:
        return survival.at_the_end(self.histories, self.settings.calls)

    @property
    def survival_text(self) -> str:
        return with_its_range(self.survival) or _("No verdict")

    @property
    def eggs_each(self) -> str:
        return decimal(self.totals.eggs / len(self.histories)) if self.histories else ""

    @property
    def version(self) -> Version:
        report = self.reports[0]
        return Version(report.season, report.settings, report.class_size, report.world)


class Contrast(NamedTuple):
    first: Side
    second: Side
    differences: list[str]
    gap: str
    verdict: str


def comparable(teacher: Teacher) -> QuerySet[Season]:
    theirs = Season.objects.filter(
        classroom__teachers=teacher, game=HOME_RANGE, matches__result__isnull=False
    )
    return theirs.distinct().select_related("classroom")


def played_by_students(seasons: Sequence[Season]) -> list[Season]:
    """A rehearsal can be chosen for a comparison, but is never suggested."""
    played = Seat.objects.filter(match__season__in=seasons, role=Role.STUDENT, match__result__isnull=False)
    ids = set(played.values_list("match__season", flat=True))
    return [season for season in seasons if season.pk in ids]


def linked(season: Season, seasons: Sequence[Season]) -> list[Season]:
    """Reruns in either direction, and what was set up for other classes at the same time. Nearest first."""

    def is_linked(one: Season, other: Season) -> bool:
        assigned = one.assignment_id is not None and one.assignment_id == other.assignment_id
        rerun = other.parent_id == one.pk or one.parent_id == other.pk
        return assigned or rerun or one.play_seed == other.play_seed

    found = [season]
    for one in found:
        found += [other for other in seasons if other not in found and is_linked(one, other)]
    return found[:MOST_SEASONS]


def sides(seasons: Sequence[Season]) -> list[Side]:
    oldest_first = sorted(seasons, key=lambda season: season.pk)
    reports = [
        Report(season, chosen=world)
        for season in oldest_first
        for world in season.worlds.filter(matches__isnull=False).distinct() or [season.first_world]
    ]
    return [Side([report], letter) for report, letter in zip(reports, ascii_uppercase, strict=False)]


def by_setup(singles: Sequence[Side]) -> list[list[Side]]:
    return list(by_key((side.setup, side) for side in singles).values())


def together(singles: Sequence[Side]) -> Side:
    return Side([side.reports[0] for side in singles], "+".join(side.label for side in singles))


def pooled(singles: Sequence[Side]) -> list[Side]:
    """Empty unless some were set up alike."""
    pools = [together(own) for own in by_setup(singles)]
    return pools if len(pools) < len(singles) else []


def contrasts(compared: Sequence[Side]) -> list[Contrast]:
    """Each against the season that it reran, or else against the first."""
    found = []
    for place, second in enumerate(compared[1:], 1):
        parents = (s for s in compared[:place] if s.season.pk == second.season.parent_id)
        first = next((s for s in parents if s.season.classroom_id == second.season.classroom_id), compared[0])
        found.append(Contrast(first, second, differences(first, second), *_verdict(first, second)))
    return found


def differences(first: Side, second: Side) -> list[str]:
    def change(name: object, before: object, after: object) -> str:
        return _("%(name)s: from %(before)s to %(after)s") % {"name": name, "before": before, "after": after}

    one, other = first.settings, second.settings
    found = [
        change(words.label, words.value(getattr(one, key)), words.value(getattr(other, key)))
        for key, words in SETTINGS.items()
        if key != "events" and getattr(one, key) != getattr(other, key)
    ]
    found += [
        change(EVENTS[event].title, on_or_off(event in one.events), on_or_off(event in other.events))
        for event in Event
        if (event in one.events) != (event in other.events)
    ]
    if first.terrain and second.terrain and first.terrain.rows != second.terrain.rows:
        found.append(change(_("Landscape"), first.landscape, second.landscape))
    if one.building and other.building:
        found.append(_("Home ranges that were laid anew"))
    if first.season.pace != second.season.pace:
        found.append(change(_("Pace"), first.season.get_pace_display(), second.season.get_pace_display()))
    if first.decks != second.decks:
        found.append(_("Another deck and other dice"))
    classes = [{report.season.classroom_id for report in side.reports} for side in (first, second)]
    return [
        *found,
        _("The same class, with more practice") if classes[0] == classes[1] else _("Other students"),
    ]


def _verdict(first: Side, second: Side) -> tuple[str, str]:
    if first.survival is None or second.survival is None:
        return "", _("One of these has no verdict, so their survival can't be compared.")
    gap = intervals.difference(first.survival, second.survival)
    figure = _("Difference in survival: %(gap)s in 100 (%(range)s).") % {
        "gap": signed(100 * gap.value),
        "range": between(signed(100 * gap.low), signed(100 * gap.high)),
    }
    if min(len(first.histories), len(second.histories)) < FEWEST_TURTLES:
        return figure, _("With so few turtles, any difference could be chance.")
    if gap.could_be_zero:
        return figure, _("A difference of this size could be chance.")
    if first.decks != second.decks:
        return figure, _(
            "This could still be chance: they had other decks, and a hard deck is hard for a whole class. "
            "The bots play many decks, so look at their result."
        )
    return figure, _("This is more than chance usually gives on the same deck.")
