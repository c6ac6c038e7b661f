import json
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classrooms.management import options
from classrooms.management.base import TurtlesCommand
from games.contract import RuleError
from games.home_range.landscape import Landscape
from games.home_range.settings import OPTIONS, RANGES, Settings

MOST_BYTES = 100_000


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
            land = Landscape.from_json(_read(file))
            odds = starting_odds(
                land, calls, lives, crossing_chance, given["crossing_from"], given["searching"]
            )
        except RuleError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps(odds))


def _read(file: Path) -> object:
    try:
        with file.open("rb") as source:
            content = source.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from error
    if len(content) > MOST_BYTES:
        raise CommandError(f"{file} is too large for a landscape: the limit is {MOST_BYTES:,} bytes")
    try:
        # From bytes, json reads UTF-8 and UTF-16, with or without the mark that Windows puts first.
        return json.loads(content, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not JSON: {error}") from error


def _each_key_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left to itself, json would keep the last and say nothing."""
    for key, count in Counter(key for key, _value in pairs).items():
        if count > 1:
            raise CommandError(f"the key {key!r} is given more than once")
    return dict(pairs)
