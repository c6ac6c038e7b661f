from typing import Any

from django.core.management.base import CommandParser

from classrooms.management import options
from classrooms.management.bots import BotsCommand
from games.contract import Json
from games.home_range import fair_test


class Command(BotsCommand):
    help = "Play bots through a fair test, and print its records and its result as one line of JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--change", type=options.change, required=True, metavar="JSON")

    def play(self, seed: str, play_seed: str, **given: Any) -> Json:
        who = given["turtles"], given["bot"]
        return fair_test.played_by_bots(given["rules"], given["change"], seed, play_seed, *who)
