"""Design: a team drafts a proposal and spends field tests on it. Improve gives it more of them."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from classrooms.coursework.edits import Number, SetUp
from classrooms.coursework.steps import Headway, Step
from classrooms.home_range.rescue import briefing, designer, field_tests, lesson
from classrooms.home_range.rescue.briefs import DESIGN, brief_of, without_a_landscape
from classrooms.live.stage import Stage
from classrooms.models import Player
from classrooms.models.rescue import FieldTest
from games.contract import Json
from games.home_range.rescue import BUDGET, BUDGETS, FIELD_TESTS

MOST_TESTS = 10
"""That one step can give."""
_TESTS = Number("tests", _("Field tests"), least=1, most=MOST_TESTS)


class Testing(Step):
    """A step with the designer. Tests that a team has not spent carry over to the next."""

    follows_play = False
    front_template = "home_range/rescue/fetching.html"
    evidence_template = "home_range/rescue/design_front.html"
    work_template = "home_range/rescue/designer.html"
    answers_template = "home_range/rescue/teams.html"

    tests: int = Field(default=1, ge=1, le=MOST_TESTS)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        allowed = allowed_by(self, steps)
        if player:
            return designer.opened(stage, player, allowed)
        return {
            "brief": brief_of(stage),
            "allowed": allowed,
            "the_brief": briefing.drawn(stage),
            "teams": lambda: field_tests.teams_in(stage),
        }

    def act(self, stage: Stage, steps: Sequence[Step], player: Player, sent: Mapping[str, str]) -> Json:
        return designer.act(stage, player, allowed_by(self, steps), sent)

    def headway(self, stage: Stage, steps: Sequence[Step]) -> Headway:
        keepers = {one.pk for one in field_tests.keepers_in(stage)}
        spent = list(FieldTest.objects.filter(player__season=stage.season.pk).values_list("player", "number"))
        earlier = allowed_by(self, steps) - self.tests
        done = keepers & {keeper for keeper, _number in spent}
        if earlier:
            counter = ngettext("%(count)d field test so far", "%(count)d field tests so far", len(spent))
            return Headway(counter % {"count": len(spent)}, str(len(spent)))
        counter = gettext("%(done)d of %(all)d teams have tested") % {"done": len(done), "all": len(keepers)}
        return Headway(counter, str(len(spent)))


class Design(Testing):
    name = DESIGN
    label = pgettext_lazy("step", "Design")
    about = _("A rescue: teams spend a budget on culverts and plantings, and test them.")
    begins_with = {"minutes": 13, "prompt": lesson.DESIGN}
    edits = (Number("budget", _("Projects"), least=BUDGETS[0], most=BUDGETS[-1]), _TESTS)

    budget: int = Field(default=BUDGET, ge=BUDGETS[0], le=BUDGETS[-1])
    tests: int = Field(default=FIELD_TESTS, ge=1, le=MOST_TESTS)

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        yield from without_a_landscape(set_up)
        if any(isinstance(step, Design) for step in before):
            yield gettext("A lesson has one Design step. For more field tests, add Improve.")

    def why_held(self, stage: Stage, player: Player) -> str:
        """Later steps show what other teams scored."""
        has_tested = FieldTest.objects.filter(player=stage.keeper_of(player).pk).exists()
        return "" if has_tested else gettext("Run a field test first.")


class Improve(Testing):
    name = "improve"
    label = pgettext_lazy("step", "Improve")
    about = _("A rescue: one more field test, to combine ideas.")
    begins_with = {"minutes": 4, "prompt": lesson.IMPROVE}
    edits = (_TESTS,)
    front_template = "home_range/rescue/improve_front.html"

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        return without_a_design(before)


def allowed_by(step: Step, steps: Sequence[Step]) -> int:
    """The tests that a team may have spent by the end of that step."""
    so_far = steps[: steps.index(step) + 1] if step in steps else ()
    return sum(one.tests for one in so_far if isinstance(one, Testing))


def without_a_design(before: Sequence[Step]) -> Iterator[str]:
    if not any(isinstance(step, Design) for step in before):
        yield gettext("Put a Design step before this one.")
