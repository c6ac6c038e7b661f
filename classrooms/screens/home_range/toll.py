"""What the last call did to the class, by turtle name: who is out and why, and who was attacked."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classrooms.screens.fragments import fragment
from classrooms.text import Text
from games.contract import Phase, Role
from games.home_range.predators import Result
from games.home_range.state import State
from games.home_range.turtle import End

NAMES_ON_THE_WALL = 12
"""The projector counts the rest, so that everything fits. Each line names at least one."""
OUT = {
    End.TRAPPED: ("life-lost", gettext_lazy("Out, with no habitat in reach")),
    End.ROAD: ("car", gettext_lazy("Out, hit on the road")),
    End.PARASITES: ("parasite", gettext_lazy("Out, with too many parasites")),
    End.PREDATOR: ("fox", gettext_lazy("Out, caught by a predator")),
    End.WILDFIRE: ("life-lost", gettext_lazy("Out, caught in the wildfire")),
    End.POACHED: ("warning", gettext_lazy("Out, taken by poachers")),
}
ATTACKED = {
    Result.HURT: ("claws", gettext_lazy("Attacked, lost a life")),
    Result.FOUGHT_OFF: ("fight", gettext_lazy("Attacked, won the fight")),
    Result.SHELL: ("turtle-shut", gettext_lazy("Attacked, shut its shell")),
}


class Line(NamedTuple):
    key: str
    icon: str
    words: Text
    names: list[str]
    more: int


def of_call(state: State, names: dict[int, str], in_full: bool) -> str:
    """From the moves that have just resolved to the events that have just come."""
    report = state.last_round
    if report is None or (state.phase is Phase.OVER and report.round < state.round):
        return ""
    out = [seat for seat, last in state.final_rounds.items() if last.round == report.round]
    if state.phase is Phase.PLAY:
        out += [seat for news in state.news for seat, effect in news.effects.items() if effect.end]
    found: dict[End | Result, list[int]] = {
        **{end: [seat for seat in sorted(out) if state.turtles[seat].end is end] for end in OUT},
        **{
            how: [a.seat for a in report.attacks if a.result is how and a.seat not in out] for how in ATTACKED
        },
    }
    told = {
        key: [_name(state, names, seat) for seat in dict.fromkeys(seats)]
        for key, seats in found.items()
        if seats
    }
    if not told:
        return ""
    most = max(map(len, told.values()))
    while (
        not in_full and most > 1 and sum(min(len(each), most) for each in told.values()) > NAMES_ON_THE_WALL
    ):
        most -= 1
    words: dict[End | Result, tuple[str, Text]] = {**OUT, **ATTACKED}  # type: ignore[dict-item]
    lines = [Line(key, *words[key], each[:most], len(each[most:])) for key, each in told.items()]
    return fragment("home_range/attacks.html", lines=lines)


def _name(state: State, names: dict[int, str], seat: int) -> str:
    """A hatchling has the name of the turtle before it."""
    is_young = state.turtles[seat].role is Role.HATCHLING
    return _("%(name)s's hatchling") % {"name": names[seat]} if is_young else names[seat]
