"""What the commands share that play bots and need no database."""

import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classrooms.live.seating import SEASON_SIZE
from classrooms.management import options
from classrooms.management.base import TurtlesCommand
from games.contract import BadSettings, Json
from games.home_range.bots import BOTS
from games.home_range.settings import Settings


class BotsCommand(TurtlesCommand):
    """It prints one line of JSON for each class."""

    needs_seed = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=options.seed, required=self.needs_seed, help="fixes the landscape")
        parser.add_argument(
            "--play-seed", type=options.seed, help="fixes the deck and dice (default: the seed)"
        )
        parser.add_argument("--seasons", type=options.whole_number(1, 100_000), help="play seeds S-1 to S-K")
        parser.add_argument("--turtles", type=options.whole_number(1, SEASON_SIZE), default=30)
        parser.add_argument("--bot", choices=BOTS, default="careful")
        parser.add_argument(
            "--settings", type=options.settings, default=Settings(), dest="rules", metavar="JSON"
        )

    def handle(self, seed: str, play_seed: str | None, seasons: int | None, **given: Any) -> None:
        for ending in (f"-{number}" for number in range(1, seasons + 1)) if seasons else [""]:
            try:
                played = self.play(seed + ending, (play_seed or seed) + ending, **given)
            except BadSettings as error:
                raise CommandError(f"argument --change: {error}") from error
            self.stdout.write(json.dumps(played, separators=(",", ":")))

    def play(self, seed: str, play_seed: str, **given: Any) -> Json:
        raise NotImplementedError
