import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classrooms.management import options
from classrooms.management.bots import BotsCommand
from games.contract import Json
from games.home_range import fair_test
from games.home_range.presets import READY_MADE


class Command(BotsCommand):
    help = "Play bots through a fair test, and print its records and its result as one line of JSON."
    needs_seed = False

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--change", type=options.change, metavar="JSON")
        parser.add_argument("--list", action="store_true", help="print the ready-made tests, and play none")

    def handle(self, seed: str, play_seed: str | None, seasons: int | None, **given: Any) -> None:
        needed = {"--seed": seed, "--change": given["change"]}
        missing = [name for name, value in needed.items() if value is None]
        if given["list"] and missing != list(needed):
            raise CommandError("argument --list: it plays no test, so it takes no --seed or --change")
        if given["list"]:
            tests = (
                {"key": key, "settings": test.settings.to_json(), "change": test.change}
                for key, test in READY_MADE.items()
            )
            self.stdout.write(json.dumps(list(tests)))
        elif missing:
            raise CommandError(f"the following arguments are required: {', '.join(missing)}")
        else:
            super().handle(seed, play_seed, seasons, **given)

    def play(self, seed: str, play_seed: str, **given: Any) -> Json:
        who = given["turtles"], given["bot"]
        return fair_test.played_by_bots(given["rules"], given["change"], seed, play_seed, *who)
