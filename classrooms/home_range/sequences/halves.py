"""A fair test: two groups, two worlds, and a swap."""

from classrooms.home_range.sequences.legs import Legs
from classrooms.models import World
from games.home_range import worlds
from games.home_range.fair_test import HALVES


class Halves(Legs):
    @property
    def count(self) -> int:
        return HALVES

    def label_in(self, leg: int, earlier: World) -> str:
        return earlier.label if leg == earlier.leg else worlds.other(earlier.label)
