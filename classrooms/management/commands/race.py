import json
from typing import Any

from django.core.management.base import CommandParser

from classrooms.management.base import TurtlesCommand
from classrooms.management.options import whole_number
from games.race.board import BEACH, FACES, START, throw
from games.race.settings import MAX_PLAYERS


class Command(TurtlesCommand):
    help = "Print, as JSON, the exact odds of Save the Turtle, or where a throw leads."

    def add_arguments(self, parser: CommandParser) -> None:
        questions = parser.add_subparsers(dest="question", required=True, metavar="{odds,throw}")
        odds = questions.add_parser("odds", help="each seat's chance to win, the one who begins first")
        odds.add_argument("--players", type=whole_number(1, MAX_PLAYERS), required=True, metavar="N")
        thrown = questions.add_parser("throw", help="the square, the turns to miss and the squares touched")
        thrown.add_argument(
            "square", type=whole_number(START, BEACH - 1), metavar="SQUARE", help="the start is 0"
        )
        for die in ("first", "second"):
            thrown.add_argument(die, type=whole_number(FACES[0], FACES[-1]), metavar="DIE")

    def handle(self, question: str, **given: Any) -> None:
        if question == "odds":
            from games.race.odds import seat_odds

            self.stdout.write(json.dumps(seat_odds(given["players"])))
        else:
            self.stdout.write(json.dumps(throw(given["square"], given["first"], given["second"]).to_json()))
