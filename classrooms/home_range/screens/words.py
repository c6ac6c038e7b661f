"""The rule book's words, as pages say them."""

from classrooms.live.language import gettext
from classrooms.live.language import gettext_lazy as _
from games.home_range.grid import Direction, Square
from games.home_range.landscape import ROCK, Habitat, Landscape
from games.home_range.predators import Species
from games.home_range.turtle import End, Temperament

HABITATS = {
    Habitat.FOOD: _("Food"),
    Habitat.REFUGE: _("Refuge"),
    Habitat.BASKING: _("Basking"),
    Habitat.MATES: _("Mates"),
}
CALLS = {
    Habitat.FOOD: _("Find food"),
    Habitat.REFUGE: _("Find a refuge"),
    Habitat.BASKING: _("Bask in the sun"),
    Habitat.MATES: _("Find a mate"),
}
DIRECTIONS = {
    Direction.NORTH: _("north"),
    Direction.EAST: _("east"),
    Direction.SOUTH: _("south"),
    Direction.WEST: _("west"),
}
SPECIES = {Species.BADGER: _("badger"), Species.FOX: _("fox")}
TEMPERAMENTS = {
    Temperament.SHY: _("Shy"),
    Temperament.AGGRESSIVE: _("Aggressive"),
    Temperament.BOLD: _("Bold"),
}
TRAITS = {
    Temperament.SHY: _("It shuts its shell, which stops the first attack."),
    Temperament.AGGRESSIVE: _("It fights back, and a roll of 4 or more wins."),
    Temperament.BOLD: _("It stays in the open, so predators see it first."),
}
ENDS = {
    End.SURVIVED: _("Survived"),
    End.TRAPPED: _("Trapped"),
    End.ROAD: _("Hit on the road"),
    End.PARASITES: _("Too many parasites"),
    End.PREDATOR: _("Caught by a predator"),
    End.WILDFIRE: _("Caught in the wildfire"),
    End.POACHED: _("Taken by poachers"),
    End.LEFT: _("Left the season"),
    End.STOPPED: _("Season ended early"),
}


def tile_name(land: Landscape, at: Square) -> str:
    names = [str(HABITATS[habitat]) for habitat in land.habitats(at)]
    if len(names) == 2:
        return gettext("%(first)s and %(second)s") % {"first": names[0], "second": names[1]}
    if names:
        return names[0]
    if land.is_tile(at):
        return gettext("Bare ground")
    return gettext("Rock") if land.squares[at] == ROCK else gettext("No tile")
