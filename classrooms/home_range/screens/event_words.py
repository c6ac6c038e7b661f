"""What is said of each event: to the teacher who sets it, and on its card."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from classrooms.common.regions import with_decimals
from classrooms.common.text import Text
from games.home_range.settings import Event


@dataclass(frozen=True)
class EventWords:
    title: Text
    effect: Text
    """What it does in the game."""
    news: Text
    fact: Text
    source: str


LEGLER = "Legler 1960"

EVENTS = {
    Event.WILDFIRE: EventWords(
        _("Wildfire"),
        _("A patch burns and becomes Basking. Turtles in it lose a life, unless they are on a Refuge."),
        _("Lightning has set the dry grass alight."),
        _(
            "Of eastern box turtles caught in a planned burn, 87 in 100 lived through the year, against "
            "98 in 100 of the others. Survivors dug in or found unburned ground."
        ),
        "J. Wildlife Management, doi:10.1002/jwmg.21920",
    ),
    Event.POACHING: EventWords(
        _("Poaching"),
        _("A patch is searched. Turtles in it roll a die, unless they are on a Refuge: 1 or 2 is taken."),
        _("People are collecting wild turtles to sell as pets."),
        with_decimals(
            _(
                "In a model of box turtles in Florida, taking more than 3.8 in every 100 of the starting "
                "number each year wiped out even a growing population."
            )
        ),
        "Dodd, Rolland & Oli",
    ),
    Event.DROUGHT: EventWords(
        _("Drought"),
        _("A third of the Food tiles become bare ground."),
        _("It has not rained for weeks. Plants wither and insects vanish."),
        _("In long spells of dry heat, ornate box turtles stay underground."),
        LEGLER,
    ),
    Event.NEW_ROAD: EventWords(
        _("New road"),
        _("A road without culverts is built from east to west. The row north of it becomes bare ground."),
        _("A new highway cuts through the best of the prairie."),
        with_decimals(
            _(
                "On one Florida highway, 11.9 turtles died per kilometre each day, most of them pond "
                "turtles. Fences leading to a culvert cut that to 0.09."
            )
        ),
        "Aresco 2005",
    ),
    Event.DEVELOPMENT: EventWords(
        _("Development"),
        _("A small patch becomes bare ground."),
        _("Bulldozers are clearing land for new houses."),
        _(
            "Of three-toed box turtles in a city park, 79 in 100 lived through a year. In a protected "
            "forest, 93 in 100 did."
        ),
        "Frontiers in Veterinary Science, doi:10.3389/fvets.2019.00412",
    ),
    Event.CEDAR_INVASION: EventWords(
        _("Cedar invasion"),
        _("A third of the Basking tiles become Refuge."),
        _("Cedar trees are spreading, and their shade covers the sunny spots."),
        _("Ornate box turtles work best at about 30 °C, and bask in the sun to get that warm."),
        LEGLER,
    ),
    Event.OUTBREAK: EventWords(
        _("Outbreak"),
        _("Every healthy turtle rolls a die: 1 or 2 makes it sick, and a sick turtle lays no eggs."),
        _("A breathing infection is passing from turtle to turtle."),
        _(
            "In an outbreak in Kentucky, 17 of 76 eastern box turtles died. Sick turtles were cooler, and "
            "those that recovered warmed up."
        ),
        "Agha et al., Dis. Aquat. Org. 124:91",
    ),
    Event.SPRING_RAIN: EventWords(
        _("Spring rain"),
        _("A third of the Refuge tiles also count as Food."),
        _("Warm rain brings out worms, beetles and berries."),
        _("Ornate box turtles grew fastest in wet years with plenty of grasshoppers."),
        LEGLER,
    ),
    Event.FALLEN_TREES: EventWords(
        _("Fallen trees"),
        _("A third of the Basking tiles also count as Refuge."),
        _("A storm has left logs lying in the sun, with room to hide beneath them."),
        _("One place can meet two needs: mulberry trees give ornate box turtles both food and shade."),
        LEGLER,
    ),
    Event.NEW_NEIGHBOURS: EventWords(
        _("New neighbours"),
        _("A third of the Food tiles also count as Mates."),
        _("More turtles have wandered in to feed here."),
        _("The home ranges of ornate box turtles overlap. Females first breed at 10 or 11 years old."),
        LEGLER,
    ),
    Event.PRAIRIE_RESTORATION: EventWords(
        _("Prairie restoration"),
        _("Bare ground grows back. Then a third of the Mates tiles also count as Basking."),
        _("Volunteers have cleared scrub and sown prairie plants."),
        _("Fire keeps a prairie open. It is safest for box turtles while they are underground."),
        "J. Wildlife Management, doi:10.1002/jwmg.22510",
    ),
    Event.UNDERPASS: EventWords(
        _("Underpass"),
        _("Two more culverts are dug under the north–south road."),
        _("The town has built tunnels for wildlife."),
        _(
            "Across 50 studies of many kinds of animal, fences along roads cut deaths by more than half. "
            "Crossings without fences showed no benefit."
        ),
        "Rytwinski et al. 2016",
    ),
    Event.WILDLIFE_VET: EventWords(
        _("Wildlife vet"),
        _("Every turtle loses its parasites, sickness and injury."),
        _("A vet is checking every turtle on the prairie."),
        _("Ornate box turtles carry chiggers and fly larvae. A heavy load can kill them."),
        LEGLER,
    ),
}
