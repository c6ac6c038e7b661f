"""The class's running count on the dashboard and the projector. A turtle counts as it will in the review."""

from dataclasses import dataclass
from statistics import fmean

from classrooms.home_range.screens import outcomes
from classrooms.home_range.screens.outcomes import Outcome
from classrooms.live.stage import Stage
from games.home_range.state import State
from games.home_range.turtle import End, Turtle


@dataclass(frozen=True)
class Tally:
    turtles: list[tuple[Turtle, Outcome]]
    """Those that count."""

    @classmethod
    def of(cls, stage: Stage, state: State) -> "Tally":
        seats = {n: seat for playing in stage.matches.values() for n, seat in playing.seats.items()}
        everyone = ((t, outcomes.for_now(stage, seats[n])) for n, t in state.turtles.items() if n in seats)
        group = outcomes.group_on_show(stage)
        return cls([(turtle, outcome) for turtle, outcome in everyone if outcome.group is group])

    @property
    def going(self) -> int:
        return sum(outcome.end in (End.SURVIVED, End.STOPPED) for _turtle, outcome in self.turtles)

    @property
    def counted(self) -> int:
        """Those that are going, and those that were lost with a verdict."""
        return sum(outcome.gap is None for _turtle, outcome in self.turtles)

    @property
    def eggs(self) -> int:
        return sum(turtle.eggs if outcome.ahead else outcome.eggs for turtle, outcome in self.turtles)

    @property
    def mean_boldness(self) -> float:
        return fmean(turtle.boldness for turtle, _outcome in self.turtles)
