import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classrooms.management import files, options
from classrooms.management.base import TurtlesCommand
from games.contract import RuleError
from games.home_range.landscape import Landscape
from games.home_range.settings import OPTIONS, RANGES, Settings


class Command(TurtlesCommand):
    help = "Print, as JSON, the exact chance to survive under best play from each square of a landscape."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help='JSON, such as {"rows": ["F R", "B M"]}')
        defaults = Settings()
        for key, metavar, about in (
            ("calls", "N", "a multiple of 4"),
            ("lives", "N", "the turtle's lives"),
            ("crossing_chance", "P", "the chance to get over a road, in 100"),
        ):
            parser.add_argument(
                f"--{key.replace('_', '-')}",
                type=options.whole_number(RANGES[key][0], RANGES[key][-1]),
                default=getattr(defaults, key),
                metavar=metavar,
                help=f"{about} (default: %(default)s)",
            )
        parser.add_argument(
            "--crossing-from", choices=OPTIONS["crossing_from"], default=defaults.crossing_from
        )
        parser.add_argument("--searching", action="store_true", help="a trapped turtle may search")

    def handle(self, file: Path, calls: int, lives: int, crossing_chance: int, **given: Any) -> None:
        from games.home_range.odds import starting_odds

        try:
            land = Landscape.from_json(files.read_json(file, "a landscape"))
            odds = starting_odds(
                land, calls, lives, crossing_chance, given["crossing_from"], given["searching"]
            )
        except RuleError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps(odds))
