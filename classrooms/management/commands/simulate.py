from typing import Any

from classrooms.management.bots import BotsCommand
from games.contract import Json
from games.home_range.simulate import simulate


class Command(BotsCommand):
    help = "Play bots through a season of Home Range, and print its record as one line of JSON."

    def play(self, seed: str, play_seed: str, **given: Any) -> Json:
        return simulate(given["rules"], seed, play_seed, given["turtles"], given["bot"])
