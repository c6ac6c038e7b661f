"""A teacher's questions, and a student's answers."""

from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from classrooms.models.review import ANSWER_LENGTH, QUESTION_LENGTH
from classrooms.review.questions import Questions, field_name, shown, stored

MOST_LINES = 6


class Writing(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Lines(Writing):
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


class AnswersForm(forms.Form):
    def __init__(
        self, asked: tuple[str, ...], choices: tuple[str, ...], given: dict[str, str], data: Any = None
    ) -> None:
        super().__init__(data, initial={field_name(question): text for question, text in given.items()})
        self.asked = {field_name(question): question for question in asked}
        for name, question in self.asked.items():
            self.fields[name] = _choice(choices) if choices else _writing()
            self.fields[name].label = shown(question)

    def clean(self) -> dict[str, Any]:
        if set(self.data) - {*self.fields, "csrfmiddlewaretoken", "writer", "begun"}:
            raise forms.ValidationError(
                gettext("Your teacher has changed the questions. Copy what you wrote, and reload this page.")
            )
        return self.cleaned_data

    def texts(self) -> dict[str, str]:
        """By question. One that the page didn't have is left as it is."""
        return {
            question: self.cleaned_data[name] for name, question in self.asked.items() if name in self.data
        }


def _choice(choices: tuple[str, ...]) -> forms.Field:
    return forms.ChoiceField(choices=[(text, shown(text)) for text in choices], widget=forms.RadioSelect)


def _writing() -> forms.Field:
    return Writing(max_length=ANSWER_LENGTH, required=False, widget=forms.Textarea({"rows": 3}))
