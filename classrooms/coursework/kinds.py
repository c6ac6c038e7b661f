"""The kinds of prompt. A kind names the parts of an answer, so a new one needs no migration."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from classrooms.common.text import Text
from classrooms.coursework.fields import Drawn, Writing
from classrooms.coursework.words import shown, untranslated
from classrooms.models.coursework import ANSWER_LENGTH, Prompt

Parts = dict[str, forms.Field]

BRIEF_LENGTH = 500

FOR_AN_EXPLANATION = (
    _("No claim, or not about the question"),
    _("A claim alone"),
    _("A claim, with evidence from the class's data"),
    _("Also a reason that links the two"),
    _("Also uses the science, or weighs chance"),
)
FOR_AN_ANSWER = (
    _("No answer, or not about the question"),
    _("A start"),
    _("Partly right"),
    _("Right, with a reason"),
    _("Right, with a reason and an example"),
)


@dataclass(frozen=True)
class Kind:
    name: str
    parts: Callable[[Prompt], Parts]
    """A field for each, none of them required. A part has a label if the answer has several."""
    rubric: tuple[Text, ...] = FOR_AN_ANSWER
    """From no points to all of them."""
    is_prediction: bool = False
    """It closes when play begins, and is never marked."""
    attachments: tuple[str, ...] = ()
    """Parts that are no answer by themselves. The page around the boxes offers them."""
    template: str = "coursework/parts.html"
    is_brief: bool = False
    """It takes a minute or two, and counts only if the teacher says so."""
    is_right: Callable[[Prompt, Mapping[str, Any]], bool] | None = None
    """For one that marks itself. The first answer is final."""
    frames: tuple[Text, ...] = ()
    """A sentence with blanks for each box, where a step has none of its own."""

    def answers(self, parts: Iterable[str]) -> bool:
        """An attachment alone is no answer yet."""
        return not all(map(self.is_attachment, parts))

    def is_attachment(self, name: str) -> bool:
        return name in self.attachments or (bool(self.attachments) and name in ATTACHMENTS)


KINDS: dict[str, Kind] = {}
ATTACHMENTS: dict[str, Callable[[Prompt], Drawn]] = {}
"""Parts of other kinds that an explanation may have too, by name."""


def register(kind: Kind) -> Kind:
    KINDS[kind.name] = kind
    return kind


def kind_of(prompt: Prompt) -> Kind:
    return named(prompt.kind)


@cache
def named(name: str) -> Kind:
    """Steps register theirs as they are imported, and a gradebook may be opened before any lesson."""
    autodiscover_modules("steps", "listing")
    return KINDS[name]


def choices_of(prompt: Prompt) -> dict[str, str]:
    """A choice is stored untranslated, so that answers in two languages count together."""
    return {untranslated(choice): shown(choice) for choice in prompt.details.get("choices", ())}


def in_words(prompt: Prompt, field: forms.Field, part: Any) -> str:
    if isinstance(field, Drawn):
        return field.in_words(part)
    if isinstance(field, _Chart):
        return chart_and_version(part)[0]
    if not isinstance(part, str):
        return json.dumps(part, ensure_ascii=False)
    return choices_of(prompt).get(part, part).strip()


def written(prompt: Prompt, value: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each part's label and text, without the attachments."""
    kind = kind_of(prompt)
    return [
        (
            str(field.label or ""),
            field.in_brief(value[name]) if isinstance(field, Drawn) else in_words(prompt, field, value[name]),
        )
        for name, field in kind.parts(prompt).items()
        if name in value and not kind.is_attachment(name)
    ]


def drawn(prompt: Prompt, value: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each part that is shown as a picture: its template, and its value."""
    parts = kind_of(prompt).parts(prompt).items()
    return [
        (field.template, value[name]) for name, field in parts if isinstance(field, Drawn) and name in value
    ]


def box(rows: int = 3, **options: Any) -> Writing:
    return Writing(ANSWER_LENGTH, rows, **options)


def brief_box(**options: Any) -> Writing:
    return Writing(BRIEF_LENGTH, 2, **options)


def one_of_its_choices(prompt: Prompt) -> forms.ChoiceField:
    choices = list(choices_of(prompt).items())
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, required=False)


def _prediction(prompt: Prompt) -> Parts:
    why: Parts = {"why": brief_box(label=_("Why?"))} if prompt.details.get("asks_why") else {}
    return {"prediction": one_of_its_choices(prompt) if choices_of(prompt) else box(2), **why}


def chart_and_version(attached: str) -> tuple[str, str]:
    """An attached chart names the version of the evidence that it was made from."""
    found = re.fullmatch(r"(.*)@(\w{1,32})", attached, re.ASCII)
    return (found[1], found[2]) if found else (attached, "")


class _Chart(forms.ChoiceField):
    def valid_value(self, value: str) -> bool:
        return super().valid_value(chart_and_version(value)[0])


def _explanation(prompt: Prompt) -> Parts:
    claim, evidence, reasoning = map(shown, prompt.details.get("starters") or ("", "", ""))
    charts = [(name, name) for name in prompt.details.get("charts", ())]
    return {
        "claim": box(2, label=_("Claim"), help_text=claim),
        "evidence": box(label=_("Evidence"), help_text=evidence),
        "reasoning": box(label=_("Reasoning"), help_text=reasoning),
        "chart": _Chart(label=_("Chart"), choices=charts, required=False),
        **{name: field(prompt) for name, field in ATTACHMENTS.items()},
    }


_THINKING = (_("I think ___, because ___."),)
_EXPLAINING = (_("I think that ___."), _("Our data show that ___."), _("This happens because ___."))

PREDICTION = register(Kind("prediction", _prediction, is_prediction=True, is_brief=True, frames=_THINKING))
REFLECTION = register(Kind("reflection", lambda prompt: {"reflection": box()}, frames=_THINKING))
REMARK = register(Kind("remark", lambda prompt: {"remark": brief_box()}, is_brief=True, frames=_THINKING))
EXPLANATION = register(
    Kind("explanation", _explanation, FOR_AN_EXPLANATION, attachments=("chart",), frames=_EXPLAINING)
)
