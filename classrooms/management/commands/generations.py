from typing import Any

from django.core.management.base import CommandParser

from classrooms.management import options
from classrooms.management.bots import BotsCommand
from games.contract import Json
from games.home_range import generations
from games.home_range.generations import GENERATIONS, USUAL, Without


class Command(BotsCommand):
    help = "Play bots through several generations, and print their records as one line of JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        count = options.whole_number(GENERATIONS[0], GENERATIONS[-1])
        parser.add_argument("--generations", type=count, default=USUAL)
        parser.add_argument("--change", type=options.change, metavar="JSON", help="makes two populations")
        parser.add_argument("--without", choices=[switch.value for switch in Without])

    def play(self, seed: str, play_seed: str, **given: Any) -> Json:
        without = Without(given["without"]) if given["without"] else None
        who = given["turtles"], given["bot"], given["generations"]
        return generations.played_by_bots(given["rules"], given["change"], seed, play_seed, *who, without)
