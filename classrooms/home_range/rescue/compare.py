"""Compare: the teams' best proposals together. The teacher steers the front, and a student their own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classrooms.common.sent import read
from classrooms.coursework.edits import SetUp
from classrooms.coursework.step_bases import ANSWERED, Presenting
from classrooms.coursework.steps import Step
from classrooms.home_range.rescue import comparison, comparison_drawings, field_tests, lesson, maps, words
from classrooms.home_range.rescue.briefs import brief_of, stored_proposal
from classrooms.home_range.rescue.comparison import COMPUTER, Comparison, Entry
from classrooms.home_range.rescue.design import without_a_design
from classrooms.live.stage import Stage
from classrooms.live.writing import writing
from classrooms.models import Player
from games.contract import Json
from games.home_range.rescue import Planting
from games.home_range.suggestion import suggest

VIEWS = {"maps": _("The maps"), "pair": _("Side by side"), "shared": _("What the good ones share")}


class Compare(Presenting):
    name = "compare"
    label = pgettext_lazy("step", "Compare")
    about = _("A rescue: the teams' proposals together, and what the good ones share.")
    begins_with = {"minutes": 6, "prompt": lesson.COMPARE, "answered": True}
    edits = (ANSWERED,)
    follows_play = False
    front_template = "home_range/rescue/compare_front.html"
    evidence_template = shown_template = "home_range/rescue/comparison.html"

    def problems(self, set_up: SetUp, before: Sequence[Step]) -> Iterator[str]:
        return without_a_design(before)

    def context(self, stage: Stage, steps: Sequence[Step], player: Player | None) -> dict[str, object]:
        return {"stage": stage, "viewer": player}

    def steer(self, stage: Stage, sent: Mapping[str, str]) -> None:
        """Students' pages follow what is under the step's id. The rest moves only the front."""
        changes: Json
        if sent["act"] == "rank":
            key, changes = self.id, {"ranked": "on" in sent}
        elif sent["act"] == "reveal":
            # It takes a second, so it is found before the lock is taken.
            key, changes = (
                self.id,
                {"suggestion": suggest(brief_of(stage)).projects if "on" in sent else None},
            )
        else:
            key, changes = _front(self), _angle(sent)._asdict()
        with writing(stage.season.pk) as write:
            shown = write.season.on_show
            shown[key] = {**shown.get(key, {}), **changes}
            if changes.get("suggestion"):
                shown[_front(self)] = {**shown.get(_front(self), {}), "view": "pair", "pair": str(COMPUTER)}


class Angle(NamedTuple):
    view: str = "maps"
    whose: str = "class"
    pair: str = ""
    """Up to two entries' ids, with a space between."""


class Card(NamedTuple):
    entry: Entry
    place: int | None
    thumbnail: SafeString
    is_chosen: bool
    link: str
    """The angle that a press on it gives."""


@dataclass(frozen=True)
class Showing:
    """One viewer's comparison, for `comparison.html`."""

    stage: Stage
    step: Step
    viewer: Player | None
    query: Mapping[str, str]

    @cached_property
    def angle(self) -> Angle:
        if not self.viewer:
            return Angle(**self.stage.season.on_show.get(_front(self.step), {}))
        if "view" in self.query:
            return _angle(self.query)
        return Angle("pair", pair=str(COMPUTER)) if self.computer else Angle()

    @cached_property
    def found(self) -> Comparison:
        read = comparison.of_all_classes if self.angle.whose == "all" else comparison.of_our_class
        return read(self.stage)

    @property
    def is_ranked(self) -> bool:
        return bool(self._for_all.get("ranked"))

    @cached_property
    def computer(self) -> Entry | None:
        """Once it is revealed."""
        if not (projects := self._for_all.get("suggestion")):
            return None
        strong = stored_proposal(brief_of(self.stage), projects)
        return Entry(COMPUTER, gettext("The computer's suggestion"), strong, strong.score)

    @cached_property
    def own(self) -> Entry | None:
        keeper = self.viewer and self.stage.keeper_of(self.viewer).pk
        return next((one for one in self.found.entries if one.keeper == keeper), None)

    @cached_property
    def own_tests(self) -> list[tuple[field_tests.Tested, SafeString]]:
        """For whoever is first, as at home: they have nobody else's to compare."""
        if not (self.viewer and self.own) or len(self.found.entries) > 1:
            return []
        tests = field_tests.tests_of(self.stage, self.viewer)
        return [(one, maps.of_proposal(one.proposal, one.score)) for one in tests]

    @property
    def as_it_is(self) -> str:
        return self._link()

    @property
    def views(self) -> list[tuple[str, object, str]]:
        return [(view, name, self._link(view=view)) for view, name in VIEWS.items()]

    @property
    def scopes(self) -> list[tuple[str, str, str]]:
        names = {"class": gettext("Our class"), "all": gettext("All classes")}
        has_choice = self.angle.whose == "all" or comparison.has_other_classes(self.stage)
        return [(whose, name, self._link(whose=whose)) for whose, name in names.items()] * has_choice

    @property
    def spread(self) -> SafeString:
        return comparison_drawings.spread(self.found, self.own, self.computer)

    @property
    def extremes(self) -> tuple[float, float]:
        return self.found.ranked[-1][1].score.total, self.found.ranked[0][1].score.total

    @property
    def cards(self) -> Iterator[Card]:
        teams = self.found.ranked if self.is_ranked else [(None, one) for one in self.found.entries]
        for place, one in (*teams, *((None, one) for one in filter(None, [self.computer]))):
            drawn = comparison_drawings.thumbnail(one.proposal)
            yield Card(one, place, drawn, one in self._chosen, self._pressed(one))

    @property
    def pair(self) -> list[tuple[Entry, SafeString]]:
        both = self.found.pair(self._chosen if len(self._chosen) > 1 else self._with_own(self._chosen))
        return [(one, maps.of_proposal(one.proposal, one.score)) for one in both]

    @property
    def shared(self) -> list[tuple[str, int]]:
        brief = self.found.brief
        alone = (
            (brief.proposal(plantings=[one]) if isinstance(one, Planting) else brief.proposal([one]), count)
            for one, count in self.found.shared
        )
        return [(words.projects(one)[0], count) for one, count in alone]

    @property
    def shared_map(self) -> SafeString:
        """Of two plantings on one tile it has the commoner."""
        projects = [one for one, _count in reversed(self.found.shared)]
        plantings = dict(one for one in projects if isinstance(one, Planting))
        culverts = [one for one in projects if not isinstance(one, Planting)]
        return maps.of_proposal(self.found.brief.proposal(culverts, plantings.items()))

    @property
    def _for_all(self) -> Json:
        return dict(self.stage.season.on_show.get(self.step.id, {}))

    @cached_property
    def _chosen(self) -> list[Entry]:
        on_offer = {str(one.id): one for one in (*self.found.entries, self.computer) if one}
        return [on_offer[id] for id in dict.fromkeys(self.angle.pair.split()) if id in on_offer]

    def _with_own(self, chosen: list[Entry]) -> list[Entry]:
        return [self.own, *chosen] if self.own and self.own not in chosen else chosen

    def _pressed(self, entry: Entry) -> str:
        """The first press chooses one, and the second sets the two side by side."""
        if self._chosen == [entry]:
            return self._link(pair="")
        if len(self._chosen) == 1:
            return self._link(view="pair", pair=f"{self._chosen[0].id} {entry.id}")
        return self._link(pair=str(entry.id))

    def _link(self, **changes: str) -> str:
        return urlencode({**self.angle._asdict(), **changes})


def _front(step: Step) -> str:
    return f"{step.id} at the front"


def _angle(sent: Mapping[str, str]) -> Angle:
    return Angle(
        **read(
            sent,
            view=forms.ChoiceField(choices=VIEWS.items()),
            whose=forms.ChoiceField(choices=[(one, one) for one in ("class", "all")]),
            pair=forms.RegexField(r"^[0-9]{1,15}( [0-9]{1,15})?$", required=False),
        )
    )
