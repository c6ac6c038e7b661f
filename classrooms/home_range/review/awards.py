"""A few awards. They go to turtles, for what happened to them, and rank nobody."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.home_range.screens.outcomes import Outcome
from games.home_range.histories import History
from games.home_range.movement import Kind
from games.home_range.predators import Result
from games.home_range.turtle import End

SHOWN, NAMED = 4, 2


class Award(NamedTuple):
    icon: str
    title: str
    reason: str
    winners: list[Outcome]
    more: int


class _Contest(NamedTuple):
    icon: str
    title: str
    score: Callable[[History], int]
    """0 is no entry."""
    reason: Callable[[int], str]
    pick: Callable[[list[int]], int] = max


def awards(turtles: Sequence[Outcome]) -> list[Award]:
    return list(islice(_won(turtles), SHOWN))


def _won(turtles: Sequence[Outcome]) -> Iterator[Award]:
    widest = max((one.counted.tiles_used for one in turtles if one.counted), default=0)
    for contest in _contests(widest):
        entries = [(score, one) for one in turtles if one.counted and (score := contest.score(one.counted))]
        if not entries:
            continue
        best = contest.pick([score for score, _one in entries])
        winners = [one for score, one in entries if score == best]
        # What much of the class shares is no award.
        if len(winners) <= max(3, len(turtles) // 4):
            reason = contest.reason(best) % {"count": best}
            yield Award(contest.icon, contest.title, reason, winners[:NAMED], len(winners[NAMED:]))


def _contests(most_tiles: int) -> list[_Contest]:
    def stayed_home(history: History) -> bool:
        """A lone survivor may have roamed the farthest of all."""
        return history.end is End.SURVIVED and history.tiles_used < max(most_tiles, 2)

    return [
        _Contest(
            "egg",
            _("Biggest nest"),
            lambda history: history.last.eggs,
            lambda n: ngettext("Laid %(count)d egg", "Laid %(count)d eggs", n),
        ),
        _Contest(
            "tracks",
            _("Explorer"),
            lambda history: history.tiles_used if history.tiles_used > 1 else 0,
            lambda n: ngettext("Used %(count)d tile", "Used %(count)d tiles", n),
        ),
        _Contest(
            "turtle-shut",
            _("Tough shell"),
            lambda history: sum(hit is not Result.HURT for step in history.steps for hit in step.attacks),
            lambda n: ngettext("Stopped %(count)d attack", "Stopped %(count)d attacks", n),
        ),
        _Contest(
            "culvert",
            _("Tunneller"),
            lambda history: sum(step.kind is Kind.CULVERT for step in history.steps),
            lambda n: ngettext("Took a culvert %(count)d time", "Took a culvert %(count)d times", n),
        ),
        _Contest(
            "refuge",
            _("Homebody"),
            lambda history: history.tiles_used if stayed_home(history) else 0,
            lambda n: ngettext("Survived on %(count)d tile", "Survived on %(count)d tiles", n),
            min,
        ),
        _Contest(
            "life",
            _("Close call"),
            lambda history: (
                sum(step.before.lives == 1 for step in history.steps) if history.end is End.SURVIVED else 0
            ),
            lambda n: ngettext(
                "Survived %(count)d call on its last life", "Survived %(count)d calls on its last life", n
            ),
        ),
        _Contest(
            "clock",
            _("Held on longest"),
            lambda history: history.calls_survived,
            lambda n: ngettext("Got through %(count)d call", "Got through %(count)d calls", n),
        ),
    ]
