import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from classrooms.management import files, options
from classrooms.management.base import TurtlesCommand
from games.contract import Json, RuleError
from games.home_range import generator
from games.home_range.presets import RESCUE
from games.home_range.rescue import BUDGET, BUDGETS, Brief, Proposal
from games.home_range.settings import Settings
from games.home_range.suggestion import suggest


class Command(TurtlesCommand):
    help = "Print, as JSON, the exact score of a proposal to rescue the prairie, or a strong proposal."

    def add_arguments(self, parser: CommandParser) -> None:
        questions = parser.add_subparsers(dest="question", required=True, metavar="{score,suggest}")
        score = questions.add_parser("score", help="the score before and after it, and each tile's odds")
        score.add_argument("file", type=Path, metavar="FILE", help="a proposal, as `suggest` prints it")
        strong = questions.add_parser("suggest", help="a strong proposal, which need not be the best")
        strong.add_argument(
            "--seed", type=options.seed, required=True, metavar="S", help="the landscape word"
        )
        strong.add_argument(
            "--budget",
            type=options.whole_number(BUDGETS[0], BUDGETS[-1]),
            default=BUDGET,
            metavar="N",
            help="in projects (default: %(default)s)",
        )
        strong.add_argument(
            "--settings",
            dest="rules",
            type=options.change,
            default={},
            metavar="JSON",
            help="those that differ from the lesson's",
        )

    def handle(self, question: str, **given: Any) -> None:
        try:
            if question == "score":
                found = _scored(Proposal.from_json(files.read_json(given["file"], "a proposal")))
            else:
                settings = Settings.from_json({**RESCUE.to_json(), **given["rules"]})
                brief = Brief.on(generator.generate(given["seed"]), settings, given["budget"])
                found = suggest(brief).to_json()
        except RuleError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps(found))


def _scored(proposal: Proposal) -> Json:
    after = proposal.score
    return {"before": proposal.brief.unrescued.total, "after": after.total, "odds": after.odds}
