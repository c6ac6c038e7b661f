"""What happened in a class's races, beside what the Markov chain expects."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart, Counts
from classrooms.common.numbers import decimal
from classrooms.race.review.races import Race
from classrooms.race.screens.words import TALES
from games.contract import Json
from games.race.board import HAZARDS, Story


class Tally(NamedTuple):
    seen: int
    expected: float


@dataclass(frozen=True)
class Comparison:
    name: str
    title: str
    about: str
    heading: str
    """Of what the tallies are labelled by."""
    counted: str
    tallies: dict[str, Tally]

    @property
    def longest(self) -> float:
        return max(max(tally) for tally in self.tallies.values())

    def chart(self) -> Chart:
        """For an image, in which each bar has its expectation below it."""
        bars: list[tuple[str, float]] = []
        for label, (seen, expected) in self.tallies.items():
            bars += [(label, seen), (_("%(what)s, expected") % {"what": label}, expected)]
        rows = [(label, seen, decimal(expected, 2)) for label, (seen, expected) in self.tallies.items()]
        columns = [self.heading, self.counted, _("Expected")]
        return Chart(self.name, self.title, self.about, Counts(self.counted, tuple(bars)), columns, rows)


def totals(races: Sequence[Race]) -> dict[str, int]:
    return {
        "winners": sum(race.winner is not None for race in races),
        "turns": sum(len(race.turns) for race in races),
        "strikes": sum(sum(race.strikes().values()) for race in races),
    }


def strikes_in_whole_races(races: Sequence[Race]) -> dict[Story, Tally]:
    whole = [(race.strikes(), race.expected.strikes) for race in races if race.expected]
    return {
        hazard: Tally(sum(seen[hazard] for seen, _mean in whole), sum(mean[hazard] for _seen, mean in whole))
        for hazard in HAZARDS.values()
    }


def strikes_in_all_throws(races: Sequence[Race]) -> dict[Story, Tally]:
    """Each throw adds its chance from the square that it left, which holds however a race was cut short."""
    return strikes_in([turn for race in races for turn in race.turns if turn["dice"]])


def strikes_in(throws: Sequence[Json]) -> dict[Story, Tally]:
    from games.race.odds import strike_chances

    seen, origins = Counter(turn["hazard"] for turn in throws), Counter(turn["from"] for turn in throws)
    return {
        hazard: Tally(seen[hazard], sum(count * strike_chances(at)[hazard] for at, count in origins.items()))
        for hazard in HAZARDS.values()
    }


def wins_by_place(races: Sequence[Race]) -> dict[int, Tally]:
    """By place in the order of play, from 1."""
    from games.race.odds import seat_odds

    whole = [race for race in races if race.is_whole]
    seen = Counter(race.order.index(race.record["winner"]) + 1 for race in whole)
    expected: dict[int, float] = defaultdict(float)
    for players, count in Counter(len(race.order) for race in whole).items():
        for place, chance in enumerate(seat_odds(players), 1):
            expected[place] += count * chance
    return {place: Tally(seen[place], mean) for place, mean in sorted(expected.items())}


def comparisons(races: Sequence[Race]) -> list[Comparison]:
    made = []
    if any(race.is_whole for race in races):
        about = _("In the races that the same players played from start to beach.")
        title = _("How often did plastic strike?")
        made.append(_hazards("hazards", title, about, strikes_in_whole_races(races)))
        wins = {_("Player %(place)d") % {"place": place}: won for place, won in wins_by_place(races).items()}
        about = _("Player 1 threw first. In a few races, luck is far stronger than that small head start.")
        made.append(
            Comparison("wins", _("Did it help to begin?"), about, _("Order of play"), _("Wins"), wins)
        )
    if any(race.throws and not race.is_whole for race in races):
        about = _("Also in races that were ended early, or that someone joined or left.")
        if any(not race.match.table for race in races):
            about += " " + _("Of a race against the computer, only the student's throws count.")
        title = _("How often did plastic strike, over every throw?")
        made.append(_hazards("throws", title, about, strikes_in_all_throws(races)))
    return made


def _hazards(name: str, title: str, about: str, tallies: dict[Story, Tally]) -> Comparison:
    labelled = {f"{TALES[hazard].title} ({square})": tallies[hazard] for square, hazard in HAZARDS.items()}
    return Comparison(name, title, about, _("Hazard (square)"), _("Strikes"), labelled)
