import json
from typing import Any

from django.core.management.base import CommandParser

from classrooms.management.base import TurtlesCommand
from classrooms.management.options import from_json, whole_number
from games.race.board import BEACH, FACES, START, throw
from games.race.population import TABLE, UNCHANGED, Population
from games.race.settings import MAX_PLAYERS


class Command(TurtlesCommand):
    help = "Print, as JSON, the exact odds of Save the Turtle, where a throw leads, or a population's growth."

    def add_arguments(self, parser: CommandParser) -> None:
        questions = parser.add_subparsers(dest="question", required=True, metavar="{odds,throw,population}")
        odds = questions.add_parser("odds", help="each seat's chance to win, the one who begins first")
        odds.add_argument("--players", type=whole_number(1, MAX_PLAYERS), required=True, metavar="N")
        thrown = questions.add_parser("throw", help="the square, the turns to miss and the squares touched")
        thrown.add_argument(
            "square", type=whole_number(START, BEACH - 1), metavar="SQUARE", help="the start is 0"
        )
        for die in ("first", "second"):
            thrown.add_argument(die, type=whole_number(FACES[0], FACES[-1]), metavar="DIE")
        model = questions.add_parser("population", help="loggerheads' growth, and each stage's settled share")
        model.add_argument(
            "--survival",
            type=from_json(Population.changed),
            default=UNCHANGED,
            metavar="JSON",
            help='such as {"eggs": 1}',
        )

    def handle(self, question: str, **given: Any) -> None:
        if question == "odds":
            from games.race.odds import seat_odds

            self.stdout.write(json.dumps(seat_odds(given["players"])))
        elif question == "population":
            stages = dict(zip(TABLE, given["survival"].shares, strict=True))
            self.stdout.write(json.dumps({"growth": given["survival"].growth, "stages": stages}))
        else:
            self.stdout.write(json.dumps(throw(given["square"], given["first"], given["second"]).to_json()))
