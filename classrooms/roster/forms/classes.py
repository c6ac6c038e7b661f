"""A class, its teachers and its students."""

from difflib import SequenceMatcher
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.accounts.usernames import teacher_named
from classrooms.common import names
from classrooms.common.fields import NameField
from classrooms.models import Student, Teacher
from classrooms.roster import ordering


class ClassForm(forms.Form):
    name = NameField(label=_("Class name"))


class ShareForm(forms.Form):
    username = NameField(
        label=_("A colleague's username"),
        help_text=_("They see the students' names, and can do all that you can with this class."),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_username(self) -> Teacher:
        colleague = teacher_named(self.cleaned_data["username"])
        if colleague and not colleague.sample:
            return colleague
        raise forms.ValidationError(
            gettext("No teacher here has that username. The site's administrator can invite them.")
        )


class StudentForm(forms.Form):
    name = NameField(label=_("Name"))


class Classmate(forms.TypedChoiceField):
    """Another student of the class, with the likest names first. Gives that student, or None."""

    def __init__(self, student: Student, nobody: str, **options: Any) -> None:
        others = {str(other.pk): other for other in student.classroom.students.exclude(pk=student.pk)}
        key = names.key(student.name)
        likeness = {
            pk: SequenceMatcher(None, key, names.key(other.name)[: len(key) + 2]).ratio()
            for pk, other in others.items()
        }
        likest = sorted((pk for pk in others if likeness[pk] >= 0.6), key=lambda pk: -likeness[pk])[:3]
        place = ordering.of_class(student.classroom)
        rest = sorted(others.keys() - set(likest), key=lambda pk: (place(others[pk].name), int(pk)))
        choices = [("", nobody), *((pk, others[pk].name) for pk in (*likest, *rest))]
        super().__init__(choices=choices, coerce=others.get, empty_value=None, **options)
        self.error_messages["invalid_choice"] = _("That student is no longer in this class.")


class MergeForm(forms.Form):
    def __init__(self, student: Student, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["into"] = Classmate(student, gettext("Choose a student"), label=_("The same person as"))


class SplitForm(forms.Form):
    def __init__(self, student: Student, *arguments: Any) -> None:
        super().__init__(*arguments)
        players = {str(player.pk): player for player in student.players.select_related("season")}
        seasons = [
            (pk, f"{player.season.spaced_code} · {player.name}") for pk, player in reversed(players.items())
        ]
        self.fields["player"] = forms.TypedChoiceField(label=_("Season"), choices=seasons, coerce=players.get)
        self.fields["to"] = Classmate(
            student, gettext("A new student"), label=_("Was really played by"), required=False
        )
        self.fields["name"] = NameField(
            label=_("Name, if it is a new student"),
            help_text=_("Leave it empty if you don't know yet."),
            required=False,
            widget=forms.TextInput({"id": "new-name"}),
        )


class MoveForm(forms.Form):
    def __init__(self, student: Student, teacher: Teacher, *arguments: Any) -> None:
        super().__init__(*arguments)
        others = teacher.classrooms.filter(archived=False).exclude(pk=student.classroom_id)
        self.has_classes = others.exists()
        self.fields["classroom"] = forms.ModelChoiceField(
            others, label=_("Their new class"), empty_label=_("Choose a class")
        )
