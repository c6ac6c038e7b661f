"""What a player can see from a seat. Nothing here holds the deck's order, a coming event or a seed."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.state import State


@dataclass(frozen=True)
class Sight:
    """What is on every player's screen. Each also sees their own turtle, and in Build mode its range."""

    land: Landscape | None
    """None in Build mode."""
    round: int
    call: Habitat | None
    """None until play begins."""
    cards_left: Mapping[Habitat, int]
    danger: frozenset[Square]
    """The predators' red zones."""
    # Single rules, since the settings as a whole name the events that are to come.
    parasites: bool
    disease: bool
    crossing_from: str
    dashes: bool = False
    searching: bool = False


def sight_of(state: State) -> Sight:
    return Sight(
        land=state.land,
        round=state.round,
        call=state.call if state.round else None,
        cards_left=state.cards_left,
        danger=frozenset(at for predator in state.predators for at in predator.zone),
        parasites=state.settings.parasites,
        disease=state.settings.disease,
        crossing_from=state.settings.crossing_from,
        dashes=state.settings.dashes,
        searching=state.settings.searching,
    )
