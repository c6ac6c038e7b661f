"""A rescue on paper: the sheets that a class works on, and the page on which its teacher runs their tests."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_season, only_of, read_or_ask
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.rescue import briefing, maps, proof, words
from classrooms.home_range.rescue.briefs import brief_of
from classrooms.home_range.rescue.design import Design, Improve
from classrooms.home_range.screens import board
from classrooms.home_range.screens.words import HABITATS
from classrooms.home_range.sequences import kinds
from classrooms.live.reading import stage_of
from classrooms.live.stage import Stage
from classrooms.models import Season
from games.home_range.rescue import FIELD_TESTS, BadProposal, Brief, Proposal


class PaperProposal(forms.Form):
    culverts = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, brief: Brief, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.brief, self.proposal = brief, brief.proposal()
        self.fields["culverts"].choices = [(ends[0], "–".join(ends)) for ends in brief.sites]  # type: ignore[attr-defined]
        typed = forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"})
        for habitat, name in HABITATS.items():
            self.fields[habitat] = forms.CharField(label=name, max_length=100, required=False, widget=typed)

    def plantings(self) -> list[forms.BoundField]:
        return [self[habitat] for habitat in HABITATS]

    def clean(self) -> None:
        data = self.cleaned_data
        culverts = [ends for ends in self.brief.sites if ends[0] in data.get("culverts", ())]
        # Squares may run together, have a space inside, or have any sign between them.
        plantings = [
            ("".join(square.split()), habitat.letter)
            for habitat in HABITATS
            for square in re.findall(r"[a-z] ?[0-9]+|[^\W_]+", data.get(habitat, "").lower())
        ]
        try:
            self.proposal = self.brief.proposal(culverts, plantings)
        except BadProposal as error:
            raise forms.ValidationError(words.refusal(error)) from error
        if not (self.proposal.spent or self.errors):
            raise forms.ValidationError(_("Add a culvert or a planting first."))


@require_safe
@for_season
def sheets(request: HttpRequest, season: Season) -> HttpResponse:
    stage = _stage(season)
    brief, kinds_of_test = brief_of(stage), {kind.name: kind for kind in (Design, Improve)}
    testing = (
        kinds_of_test[one["kind"]](**one) for one in season.steps_taught if one["kind"] in kinds_of_test
    )
    context = {
        "season": season,
        "brief": brief,
        "the_brief": briefing.drawn(stage),
        "land": board.ground(brief.land),
        "road": words.road(brief),
        "habitats": HABITATS.items(),
        "tests": range(1, (sum(step.tests for step in testing) or FIELD_TESTS) + 1),
    }
    return render(request, "home_range/rescue/paper.html", context)


@read_or_ask
@for_season
def score(request: HttpRequest, season: Season) -> HttpResponse:
    """It stores nothing, unless a POST has the class play the proposal in the address."""
    form = PaperProposal(brief_of(_stage(season)), request.GET or None)
    context: dict[str, object] = {"season": season, "form": form, "brief": form.brief}
    if form.is_valid() and request.method == "POST":
        proof.choose(season.pk, proof.Choice(form.proposal, proof.ON_PAPER))
        return redirect("dashboard", season.code)
    if form.is_valid():
        has_step = any(one["kind"] == kinds.PROVE for one in season.steps_taught)
        context |= {**_tested(form.proposal), "may_play": has_step and not proof.is_played(season)}
    return render(request, "home_range/rescue/paper_score.html", context)


def _tested(proposal: Proposal) -> dict[str, object]:
    before, after = proposal.brief.unrescued, proposal.score
    gains = maps.gains(after, before)
    changed = sorted(gains, key=lambda at: -gains[at])
    return {
        "proposal": proposal,
        "projects": words.projects(proposal),
        "map": maps.of_proposal(proposal, after),
        "homes": {"better": sum(g > 0 for g in gains.values()), "worse": sum(g < 0 for g in gains.values())},
        "rows": maps.homes(proposal.land, changed, before, after),
    }


def _stage(season: Season) -> Stage:
    """Any landscape can be rescued on paper, also that of a plain season."""
    return stage_of(only_of(HOME_RANGE, season).pk, season.stamp)
