"""A teacher's questions and their points, and the changes that a page saves as they are typed."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.fields import WholeNumber
from classrooms.common.refusals import Malformed
from classrooms.common.sent import Number, read
from classrooms.coursework.answers import Change
from classrooms.coursework.catalogue import Questions
from classrooms.coursework.questions import shown, stored
from classrooms.models.coursework import MOST_POINTS, QUESTION_LENGTH

MOST_LINES = 6


class Lines(forms.CharField):
    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **options)

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = tuple(dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines()))))
        if len(lines) > MOST_LINES:
            refusal = ngettext("Write at most %(count)d line.", "Write at most %(count)d lines.", MOST_LINES)
            raise forms.ValidationError(refusal % {"count": MOST_LINES})
        if any(len(line) > QUESTION_LENGTH for line in lines):
            raise forms.ValidationError(
                gettext("A line can have at most %(count)d characters.") % {"count": QUESTION_LENGTH}
            )
        return tuple(map(stored, lines))


class QuestionsForm(forms.Form):
    prediction = forms.CharField(
        label=_("Prediction before play"),
        help_text=_("Leave it empty to ask for none. Students can always skip it."),
        max_length=QUESTION_LENGTH,
        required=False,
    )
    choices = Lines(
        3, label=_("Its answers, one on each line"), help_text=_("Without any, students write their own.")
    )
    reflections = Lines(6, label=_("Questions after play, one on each line"))
    as_default = forms.BooleanField(
        label=_("Ask these in my other seasons too"),
        help_text=_("Finished seasons, and those with questions or answers of their own, stay as they are."),
        required=False,
    )

    @classmethod
    def of(cls, questions: Questions) -> "QuestionsForm":
        lines = {key: "\n".join(map(shown, getattr(questions, key))) for key in ("choices", "reflections")}
        return cls(initial={"prediction": shown(questions.prediction), **lines})

    def questions(self) -> Questions:
        data = self.cleaned_data
        return Questions(stored(data["prediction"]), data["choices"], data["reflections"])


class PointsForm(forms.Form):
    counts = forms.BooleanField(label=_("Counts in the gradebook"), required=False)
    most = WholeNumber(label=_("Out of"), min_value=1, max_value=MOST_POINTS)
    joint = forms.BooleanField(label=_("Joint: partners write one answer, marked once"), required=False)


def change_in(sent: Mapping[str, Any], fields: Mapping[str, forms.Field]) -> Change:
    """`was-NAME` holds the text that the part NAME was made from."""

    def cleaned(prefix: str) -> dict[str, Any]:
        values = {}
        for name, field in fields.items():
            try:
                if prefix + name in sent:
                    values[name] = field.clean(sent[prefix + name])
            except forms.ValidationError as error:
                about = {"field": field.label or gettext("Your answer"), "problem": error.messages[0]}
                raise Malformed(gettext("%(field)s: %(problem)s") % about) from error
        return values

    return Change(cleaned(""), read(sent, revision=Number())["revision"], cleaned("was-"))
