"""The class as it stood after one call."""

from collections import Counter
from typing import NamedTuple

from django.utils.safestring import SafeString

from classrooms.common.text import Text
from classrooms.home_range.review.charts import board_map
from classrooms.home_range.review.charts.board_map import Map
from classrooms.home_range.review.report import Report
from classrooms.home_range.screens import board, words
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.outcomes import Outcome
from games.home_range.histories import Condition, History, Step
from games.home_range.landscape import Landscape
from games.home_range.turtle import End


class Place(NamedTuple):
    outcome: Outcome
    land: Landscape
    now: Condition
    step: Step | None
    """Its part in this very call."""
    gone: bool
    """It left, or is away."""

    @property
    def in_play(self) -> bool:
        return not (self.gone or self.now.lost)

    @property
    def end(self) -> Text:
        if self.gone:
            return self.outcome.fate
        return words.ENDS[self.now.end] if self.now.end else ""

    @property
    def miniature(self) -> SafeString:
        return board.miniature(self.land, self.now.at)


def last_call(report: Report) -> int:
    return max(step.round for history in report.histories for step in history.steps[-1:])


def frame(report: Report, call: int, by_name: bool = False) -> dict[str, object]:
    course = report.course
    turtles = [one for one in report.by_name if one.group is report.group] if by_name else report.turtles
    places = [_place(one, one.counted, call) for one in turtles if one.counted]
    habitat = course.deck[call - 1] if call else None
    steps = [place.step for place in places if place.step]
    lost = Counter(step.after.end for step in steps if step.after.lost)
    context: dict[str, object] = {
        "call": call,
        "habitat": habitat,
        "asked": words.CALLS[habitat] if habitat else "",
        "events": [EVENTS[event] for event in course.events[call]],
        "places": places,
        "alive": sum(place.in_play for place in places),
        "trapped": sum(step.missed_the_call and not step.after.lost for step in steps),
        "attacks": sum(len(step.attacks) for step in steps),
        "losses": [(words.ENDS[end], lost[end]) for end in End if lost[end]],
    }
    if land := course.lands[call]:
        moves = Counter((step.before.at, step.after.at) for step in steps if step.before.at != step.after.at)
        shown = Map(
            land,
            tracks=tuple(moves.items()),
            turtles=tuple(Counter(place.now.at for place in places if place.in_play).items()),
            deaths=tuple(Counter(place.now.at for place in places if place.now.lost).items()),
        )
        # Where they stood when they struck, which explains this call's attacks.
        hunters = course.predators[max(call - 1, 0)]
        context["board"] = board_map.svg(shown, str(board.predators(land, hunters)))
        context["predators"] = [(words.SPECIES[hunter.kind], hunter.at) for hunter in hunters]
    return context


def _place(outcome: Outcome, history: History, call: int) -> Place:
    last = next((step for step in reversed(history.steps) if step.round <= call), None)
    now = last.after if last else Condition(history.start, history.course.settings.lives)
    step = last if last and last.round == call else None
    gone = call > 0 and call not in history.rounds_at_risk and not now.lost
    return Place(outcome, last.land if last else history.land, now, step, gone)
