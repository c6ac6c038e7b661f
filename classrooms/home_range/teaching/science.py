"""The science behind the games, with its sources, and where they depart from it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from classrooms.common.regions import with_decimals
from classrooms.common.text import Text
from classrooms.home_range.screens.event_words import EVENTS, LEGLER
from games.home_range.settings import Event


class Fact(NamedTuple):
    topic: Text
    text: Text
    source: str


def _from_card(topic: Text, event: Event) -> Fact:
    return Fact(topic, EVENTS[event].fact, EVENTS[event].source)


_RANGE, _NEEDS, _EGGS, _ROADS = _("Home range"), _("Habitat"), _("Eggs"), _("Roads")
_PEOPLE, _HEALTH, _FIRE, _BOLDNESS = _("People"), _("Health"), _("Fire"), _("Boldness")

FACTS = (
    Fact(
        _RANGE,
        with_decimals(
            _(
                "In Kansas, an ornate box turtle used 2.3 hectares on average, and walked 60 to 90 m on a "
                "summer day."
            )
        ),
        LEGLER,
    ),
    Fact(
        _RANGE,
        _(
            "In Illinois, ornate box turtles used about 4 hectares, and returned to the same ranges each "
            "year."
        ),
        "Refsnider, Strickland & Janzen, dr.lib.iastate.edu",
    ),
    Fact(
        _RANGE,
        _("Of 10 eastern box turtles that were moved, 5 died or vanished. Of 10 left at home, none did."),
        "Hester, Price & Dorcas 2008, scholars.uky.edu",
    ),
    _from_card(_NEEDS, Event.CEDAR_INVASION),
    Fact(_NEEDS, _("Insects made up about 89 parts in 100 of what ornate box turtles had eaten."), LEGLER),
    _from_card(_NEEDS, Event.FALLEN_TREES),
    _from_card(_NEEDS, Event.SPRING_RAIN),
    _from_card(_NEEDS, Event.DROUGHT),
    Fact(
        _EGGS,
        with_decimals(_("An ornate box turtle's clutch holds 2 to 8 eggs, and 4.7 on average.")),
        LEGLER,
    ),
    _from_card(_EGGS, Event.NEW_NEIGHBOURS),
    _from_card(_ROADS, Event.NEW_ROAD),
    _from_card(_ROADS, Event.UNDERPASS),
    _from_card(_FIRE, Event.WILDFIRE),
    _from_card(_FIRE, Event.PRAIRIE_RESTORATION),
    _from_card(_PEOPLE, Event.POACHING),
    _from_card(_PEOPLE, Event.DEVELOPMENT),
    _from_card(_HEALTH, Event.OUTBREAK),
    _from_card(_HEALTH, Event.WILDLIFE_VET),
    Fact(
        _("Predators"),
        _(
            "A badger can probably crack an adult ornate box turtle's shell. The hinge works from its "
            "fourth year."
        ),
        LEGLER,
    ),
    Fact(
        _BOLDNESS,
        _("In a study of 174 ornate box turtles, personality stayed consistent over the years."),
        "doi:10.1007/s00265-023-03360-4",
    ),
    Fact(
        _BOLDNESS,
        _("Bolder eastern box turtles stayed warmer, and tended to have more damage to their shells."),
        "doi:10.1007/s00265-017-2428-8",
    ),
    Fact(
        _BOLDNESS,
        _("Bolder eastern box turtles roamed farther and survived somewhat less. They did not mate more."),
        "Herpetologica 79(1):9",
    ),
    Fact(
        _("Sea turtles"),
        _(
            "All seven species swallow plastic. With 14 pieces in its gut, a sea turtle has an even chance"
            " of dying of it."
        ),
        "Wilcox et al. 2018, PMC6137038",
    ),
    Fact(
        _("Sea turtles"),
        _(
            "Help for loggerheads went mostly to eggs, the stage where it does least. Escape hatches in "
            "shrimp nets protect juveniles, and may do far more."
        ),
        "Crouse, Crowder & Caswell 1987, Ecology 68:1412",
    ),
)

NOT_NATURE = (
    _("In the game only shy turtles shut their shell. In nature nearly every adult does."),
    _("We know of no study in which a box turtle fought a predator off."),
    _("No source shows that resting or basking cures a disease."),
    _("The link between roaming and parasites comes from studies of lizards."),
    _(
        "A real crossing is no coin flip and no shortcut. On one highway the odds ran from 2 to 32 in 100, "
        "depending on the traffic."
    ),
    _("Without dashes, boldness here only costs. Real bold turtles stay warmer and roam farther."),
    _(
        "Studies show that a turtle keeps its boldness for years. None that we know shows that it is "
        "inherited: that is the game's own assumption."
    ),
    _(
        "A real turtle has two parents, a generation takes over ten years, and natural selection is far "
        "weaker than in the game."
    ),
    _("Turtles here never compete for a tile, and a refuge is always safe."),
    _("Fire here only harms, but a real prairie needs it."),
    _("Real culverts need fences that lead to them, and turtles may still refuse to go in."),
    _(
        "A rescue's planting works at once and costs as much as a culvert. "
        "A real prairie takes years to grow."
    ),
    _(
        "No survival figure is known for prairie restoration or for invading plants: those effects are "
        "invented."
    ),
    _(
        "The race's squares are invented. The loggerhead model is of one population in the 1980s, and has no "
        "plastic in it: no source here says how much plastic lowers a stage's survival."
    ),
)
