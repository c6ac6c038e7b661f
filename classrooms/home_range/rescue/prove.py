"""Prove it: the class plays one proposal against the unrescued land, as a fair test."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classrooms.common.refusals import Refused
from classrooms.coursework.edits import SetUp
from classrooms.coursework.steps import Layout, Step
from classrooms.home_range.rescue import comparison, lesson, maps, proof, words
from classrooms.home_range.rescue.briefs import brief_of, scored_by
from classrooms.home_range.rescue.design import without_a_design
from classrooms.home_range.rescue.proof import COMPUTER, CULVERTS, ON_PAPER, Choice
from classrooms.home_range.sequences import kinds
from classrooms.live.picture import Audience, Parts
from classrooms.live.stage import Stage
from classrooms.live.writing import Writing
from classrooms.models import Player
from classrooms.room.screens.fragments import fragment
from games.contract import Json
from games.home_range.fair_test import HALVES
from games.home_range.suggestion import suggest


class Prove(Step):
    name = kinds.PROVE
    label = pgettext_lazy("step", "Prove it")
    about = _("A rescue: the class plays one proposal against the unrescued land.")
    begins_with = {"minutes": 8, "prompt": lesson.PROVE}
    layout = Layout.GAME
    evidence_template = "home_range/rescue/proof.html"

    @property
    def opens_legs(self) -> int:
        return HALVES

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        yield from without_a_design(before)
        if set_up.sequence.get("for_step") != self.name:
            yield gettext("This step is a lesson's whole game. Take out the other steps that play.")

    def plays(self, settings: Json) -> tuple[Json, Json]:
        """By the very rules that the field tests were scored by."""
        return scored_by(settings).to_json(), {"change": {}}

    def prepare(self, write: Writing) -> None:
        proof.unless_chosen(write, is_in_view=write.season.players.filter(step=self.id).exists())

    def beside_the_game(self, stage: Stage, audience: Audience) -> Parts:
        season = stage.season
        if not kinds.is_rescue(season) or (season.started_at and not season.self_paced):
            return {}
        shown = {"season": season, "step": self, "on_the_desk": audience is Audience.DASHBOARD}
        parts: Parts = {"results": fragment("home_range/rescue/proof_front.html", **shown)}
        return parts | dict.fromkeys(("scene", "worlds", "land", "animals", "crowds", "legend"), "")

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        if not kinds.is_rescue(stage.season):
            return {}
        proposal, shown = proof.built(stage), stage.season.on_show.get(proof.KEY, {})
        entries = comparison.of_our_class(stage).entries
        names = {
            **{str(one.id): one.name for one in entries if one.proposal == proposal},
            CULVERTS: gettext("Culverts alone"),
            COMPUTER: gettext("The computer's suggestion"),
            ON_PAPER: gettext("A proposal on paper"),
        }
        whose = shown.get("whose") if proposal.spent and shown.get("whose") in names else ""
        return {
            "proposal": proposal,
            "unrescued": maps.of_proposal(proposal.brief.proposal()),
            "rescued": maps.of_proposal(proposal),
            "projects": words.projects(proposal),
            "whose": whose,
            "name": names.get(whose or ""),
            "by_teacher": shown.get("by_teacher"),
            "entries": entries,
            "is_played": proof.is_played(stage.season),
        }

    def steer(self, stage: Stage, sent: Mapping[str, str]) -> None:
        brief, whose = brief_of(stage), sent.get("whose", "")
        on_offer = {str(one.id): one.proposal for one in comparison.of_our_class(stage).entries}
        on_offer[CULVERTS] = proof.culverts_alone(brief)
        if not (proposal := suggest(brief) if whose == COMPUTER else on_offer.get(whose)):
            raise Refused(gettext("Choose one of the proposals in the list."))
        proof.choose(stage.season.pk, Choice(proposal, whose))
