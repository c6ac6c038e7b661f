"""What the last call did to the class, by turtle name: who is out, who lost a life, and why."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classrooms.common.text import Text
from classrooms.room.screens.fragments import fragment
from games.contract import Phase, Role
from games.home_range.predators import Result
from games.home_range.settings import Event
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
HURT = {
    End.TRAPPED: ("life-lost", gettext_lazy("Trapped, lost a life")),
    End.WILDFIRE: ("life-lost", gettext_lazy("Burnt, lost a life")),
}
ATTACKED = {
    Result.HURT: ("claws", gettext_lazy("Attacked, lost a life")),
    Result.FOUGHT_OFF: ("fight", gettext_lazy("Attacked, won the fight")),
    Result.SHELL: ("turtle-shut", gettext_lazy("Attacked, shut its shell")),
}

LINES: dict[str, tuple[str, Text]] = {
    **{end.value: words for end, words in OUT.items()},
    **{f"hurt-{end}": words for end, words in HURT.items()},
    **{how.value: words for how, words in ATTACKED.items()},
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
    news = state.news if state.phase is Phase.PLAY else []
    out = {seat for seat, last in state.final_rounds.items() if last.round == report.round}
    out |= {seat for happening in news for seat, effect in happening.effects.items() if effect.end}
    fires = (happening for happening in news if happening.event is Event.WILDFIRE)
    lived_through = {
        f"hurt-{End.TRAPPED}": {seat for seat, moved in report.moves.items() if moved.kind.misses_the_call},
        f"hurt-{End.WILDFIRE}": {
            seat for fire in fires for seat, met in fire.effects.items() if met.affected
        },
        **{how.value: {a.seat for a in report.attacks if a.result is how} for how in ATTACKED},
    }
    found = {
        **{end.value: {seat for seat in out if state.turtles[seat].end is end} for end in OUT},
        **{key: seats - out for key, seats in lived_through.items()},
    }
    told = {key: [_name(state, names, n) for n in sorted(seats)] for key, seats in found.items() if seats}
    if not told:
        return ""
    most = max(map(len, told.values()))
    while (
        not in_full and most > 1 and sum(min(len(each), most) for each in told.values()) > NAMES_ON_THE_WALL
    ):
        most -= 1
    lines = [Line(key, *LINES[key], each[:most], len(each[most:])) for key, each in told.items()]
    return fragment("home_range/attacks.html", lines=lines)


def _name(state: State, names: dict[int, str], seat: int) -> str:
    """A hatchling has the name of the turtle before it."""
    is_young = state.turtles[seat].role is Role.HATCHLING
    return _("%(name)s's hatchling") % {"name": names[seat]} if is_young else names[seat]
