"""Five small scenes that teach Home Range by playing it, under the real rules."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.text import Text
from classrooms.home_range.screens import board, choices, shared, stories
from classrooms.home_range.screens.lines import Line
from games.contract import Phase, Role
from games.home_range import round
from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.plan import make_plan
from games.home_range.predators import Predator, Species
from games.home_range.settings import Settings
from games.home_range.state import State
from games.home_range.turtle import Temperament, Turtle

LAND = Landscape(("F R B # F", "B M F F F", "M B R # F"))


@dataclass(frozen=True)
class Lesson:
    advice: Text
    at: Square | None = None
    call: Habitat = Habitat.FOOD
    fox: Square | None = None


LESSONS = (
    Lesson(
        _("A box turtle needs four habitats. Tap a tile to live on. Which has the most kinds next to it?")
    ),
    Lesson(_("Each round calls one habitat. Step onto it: one tile north, east, south or west."), "b2"),
    Lesson(_("Answer a Mates call, and your turtle lays eggs."), "a2", Habitat.MATES),
    Lesson(
        _("No Refuge tile is within one step, so your turtle is trapped. Tap it to wait."),
        "e2",
        Habitat.REFUGE,
    ),
    Lesson(
        _("A fox attacks inside its red zone. Find a sunny tile that is safe."), "b2", Habitat.BASKING, "c3"
    ),
)


def scene(lesson: Lesson, chosen: str) -> dict[str, object]:
    """Before a choice, or after one that was legal."""
    state = _state(lesson)
    turtle = state.turtles[1]
    options = choices.moves(state, turtle) if turtle.at else choices.starts(state, LAND)
    option = next((option for option in options if option.move == chosen), None)
    lines: list[Line] = []
    if option and turtle.at:
        after = round.resolve(
            state, {1: next(move for move in state.moves_of(turtle) if str(move) == chosen)}
        )
        turtle = after.turtles[1]
        lines = stories.last_round(after, turtle)
    elif option:
        turtle, lines = turtle.settled(option.to), [_judge_start(option.to)]
    me = board.own_turtle(LAND, turtle, lesson.at, hunters=0) if turtle.at else ""
    return {
        **shared.call_facts(state),
        "advice": lesson.advice,
        "land": board.ground(LAND),
        "animals": board.layer(LAND, board.predators(LAND, state.predators), me),
        "choices": "" if option else choices.buttons(LAND, options, hook="try"),
        "lines": lines,
    }


def _state(lesson: Lesson) -> State:
    plan = replace(make_plan(Settings(mode="build"), "tutorial", "tutorial"), deck=(lesson.call,))
    turtle = Turtle(1, Role.STUDENT, Temperament.BOLD, boldness=7, lives=plan.settings.lives)
    foxes = (Predator(Species.FOX, 1, lesson.fox),) if lesson.fox else ()
    if lesson.at is None:
        return State(plan, LAND, foxes, Phase.PLACE).with_turtles(turtle)
    return State(plan, LAND, foxes, Phase.PLAY, round=1).with_turtles(turtle.settled(lesson.at))


def _judge_start(at: Square) -> Line:
    count = len({habitat for near in (at, *LAND.steps[at]) for habitat in LAND.habitats(near)})
    if count == len(Habitat):
        return Line("check", gettext("A fine home: all four habitats are within one step."))
    text = ngettext(
        "Only %(count)d habitat is within one step. A well-mixed place has all four.",
        "Only %(count)d habitats are within one step. A well-mixed place has all four.",
        count,
    )
    return Line("warning", text % {"count": count}, True)
