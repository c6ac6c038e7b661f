"""Game or nature? One rule that a turtle met, and whether real box turtles live by it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from classrooms.common.regions import with_decimals
from classrooms.common.text import Text
from games.home_range.histories import History
from games.home_range.movement import Kind
from games.home_range.turtle import End, Temperament


class Question(NamedTuple):
    claim: Text
    in_nature: bool
    answer: Text
    source: str = ""


CROSSING = Question(
    _("A turtle has the same chance to get over any road."),
    False,
    _("A real turtle's chance depends on the traffic, and a crossing is no shortcut to anywhere."),
)
CULVERT = Question(
    _("A culvert is all it takes to make a road safe."),
    False,
    _(
        "Real culverts need fences that lead animals to them. Over 50 studies, fences cut road-kill by 54 in "
        "100, and crossings without fences showed no benefit."
    ),
    "Rytwinski et al. 2016",
)
FIRE = Question(
    _("Fire only ever does harm to turtles."),
    False,
    _(
        "Fire can kill turtles, but it also keeps their prairie open. "
        "It is safest while they are underground."
    ),
    "J. Wildlife Management",
)
POACHING = Question(
    _("Taking just a few turtles each year can wipe out a population."),
    True,
    with_decimals(
        _("In a model of box turtles in Florida, taking more than 3.8 in every 100 each year was enough.")
    ),
    "Dodd, Rolland & Oli",
)
PARASITES = Question(
    _("Parasites can kill a box turtle."),
    True,
    _("Ornate box turtles carry chiggers and fly larvae, and a heavy load sometimes kills."),
    "Legler 1960",
)
FIGHTING = Question(
    _("A turtle can fight a fox or a badger off."),
    False,
    _("We know of no study that shows it. A real box turtle shuts its shell and waits."),
)
SHELL = Question(
    _("Only shy turtles shut their shell."),
    False,
    _("Nearly all grown box turtles shut their shell. Its hinge works from their fourth year."),
    "Legler 1960",
)
REST = Question(
    _("Resting cures a sick turtle."),
    False,
    _("We know of no study that shows that rest or basking cures a turtle's disease."),
)
HOME = Question(
    _("A box turtle keeps to one small home range."),
    True,
    _(
        "Ornate box turtles in Illinois used about 4 hectares each, "
        "and came back to the same range every year."
    ),
    "Refsnider, Strickland & Janzen",
)
BASKING = Question(
    _("A turtle needs both sunny places and shelter close by."),
    True,
    _(
        "Ornate box turtles work best near 30 °C. They bask to get that warm, "
        "and take cover when it is hotter."
    ),
    "Legler 1960",
)
_BY_END = {End.ROAD: CROSSING, End.WILDFIRE: FIRE, End.POACHED: POACHING, End.PARASITES: PARASITES}


def question_for(history: History) -> Question:
    if history.end in _BY_END:
        return _BY_END[history.end]
    kinds = {step.kind for step in history.steps}
    met = (
        (history.attacks > 0, FIGHTING if history.temperament is Temperament.AGGRESSIVE else SHELL),
        (Kind.CROSS in kinds, CROSSING),
        (Kind.CULVERT in kinds, CULVERT),
        (any(step.after.sick for step in history.steps), REST),
        (history.last.parasites > 0, PARASITES),
        (history.end is End.TRAPPED, BASKING),
    )
    return next((question for happened, question in met if happened), HOME)
