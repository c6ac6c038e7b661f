"""A platform's details, who is who in a course, and a teacher's pick."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common.names import NAME_LENGTH
from classrooms.common.text import Text
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.words import shown
from classrooms.lessons.document import Lesson, Level, built_in
from classrooms.lessons.forms import PACES
from classrooms.lti import addresses
from classrooms.lti.members import Line
from classrooms.models import Classroom, Season, Student, Teacher
from classrooms.models.links import digest
from classrooms.models.lti import ID_LENGTH, URL_LENGTH, Course, Platform
from games.contract import BadSettings

MOST_DEPLOYMENTS = 200
MOST_OFFERED = 60
"""Seasons to pick from, and other students that someone on a list may be."""


class AddressField(forms.CharField):
    def __init__(self, max_length: int = URL_LENGTH, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not addresses.origin(value):
            raise forms.ValidationError(gettext("Give a whole address that begins with https://."))


class HomeField(AddressField):
    """Any page of the platform will do."""

    def __init__(self) -> None:
        super().__init__(
            label=_("The address of the school's system"),
            help_text=_("As teachers open it, such as https://school.instructure.com."),
        )

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return addresses.origin(typed if "://" in typed else f"https://{typed}") or typed


class RegistrationForm(forms.Form):
    address = HomeField()

    def clean_address(self) -> str:
        """It is kept as the link's note."""
        address: str = self.cleaned_data["address"]
        if len(address) > NAME_LENGTH:
            raise forms.ValidationError(gettext("That address is too long for a link. Paste the details."))
        return address


class Deployments(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        found = list(dict.fromkeys(super().clean(value).replace(",", " ").split()))
        if len(found) > MOST_DEPLOYMENTS or any(len(one) > ID_LENGTH for one in found):
            said = gettext("Give at most %(count)d deployment IDs, one on each line.")
            raise forms.ValidationError(said % {"count": MOST_DEPLOYMENTS})
        return found


class PlatformForm(forms.ModelForm):  # type: ignore[type-arg]
    address = HomeField()
    issuer = forms.CharField(label=_("Issuer (platform ID)"), max_length=ID_LENGTH)
    client_id = forms.CharField(label=_("Client ID"), max_length=ID_LENGTH)
    deployments = Deployments(
        label=_("Deployment IDs, one on each line"), required=False, widget=forms.Textarea({"rows": 2})
    )
    login_url = AddressField(label=_("Authentication request URL"))
    token_url = AddressField(label=_("Access token URL"))
    keys_url = AddressField(label=_("Public keyset URL"))

    class Meta:
        model = Platform
        fields = ["address", "issuer", "client_id", "deployments", "login_url", "token_url", "keys_url"]

    def clean(self) -> dict[str, Any]:
        same = {name: self.cleaned_data.get(name) for name in ("issuer", "client_id")}
        if Platform.objects.filter(**same).exclude(pk=self.instance.pk or 0).exists():
            self.add_error("client_id", gettext("This system has been added already."))
        return self.cleaned_data


class ClassesForm(forms.Form):
    classes = forms.ModelMultipleChoiceField(
        Classroom.objects.none(),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one class.")},
    )

    def __init__(self, teacher: Teacher, data: Any) -> None:
        super().__init__(data)
        self.offered = teacher.classrooms.filter(archived=False, section=None)
        self.fields["classes"].queryset = self.offered  # type: ignore[attr-defined]


class WhoForm(forms.Form):
    """A choice for each student on the course's list. One that is in doubt starts unmade."""

    def __init__(self, lines: Sequence[Line], classes: Sequence[Classroom], data: Any) -> None:
        super().__init__(data)
        several, sure = len(classes) > 1, {line.sure for line in lines}
        students = Student.objects.filter(classroom__in=classes).select_related("classroom")
        self.rest = [one for one in students if one not in sure]
        self.meant: dict[str, Student | Classroom] = {f"student-{one.pk}": one for one in students}
        self.meant |= {f"class-{room.pk}": room for room in classes}
        new = [(f"class-{room.pk}", gettext("New in %(name)s") % {"name": room.name}) for room in classes]
        self.lines = {f"who-{digest(line.person.user_id)[:16]}": line for line in lines}
        called = Counter(line.person.whole_name for line in lines)
        namesakes = gettext(
            "The course has several of this name. If unsure, add each as new and merge later."
        )
        for name, line in self.lines.items():
            others = [one for one in self.rest[: 0 if line.sure else MOST_OFFERED] if one not in line.alike]
            alike, others_named = (
                [
                    (f"student-{one.pk}", f"{one.name} ({one.classroom})" if several else one.name)
                    for one in some
                ]
                for some in (line.alike, others)
            )
            is_open = not line.sure and bool(line.alike or several)
            self.fields[name] = forms.ChoiceField(
                label=line.person.whole_name,
                help_text=namesakes if is_open and called[line.person.whole_name] > 1 else "",
                choices=[*([("", gettext("Choose…"))] * is_open), *alike, *new, *others_named],
                initial=None if is_open else [*alike, *new][0][0],
            )

    def rows(self, sure: bool) -> list[forms.BoundField]:
        return [self[name] for name, line in self.lines.items() if bool(line.sure) == sure]

    def settled(self) -> dict[str, Student | Classroom]:
        return {line.person.user_id: self.meant[self.cleaned_data[name]] for name, line in self.lines.items()}


class PickForm(forms.Form):
    what = forms.ChoiceField(error_messages={"required": _("Choose a lesson or a season.")})
    pace = forms.ChoiceField(label=_("Pace"), choices=PACES, initial=Season.Pace.LIVE)
    level = forms.ChoiceField(label=_("Level"), choices=Level, initial=Level.YOUNGER)

    def __init__(self, teacher: Teacher, course: Course, data: Any, before: str) -> None:
        super().__init__(data, initial={"what": before})
        self.built_in = {f"lesson-{key}": lesson for key, lesson in built_in().items()}
        self.own = {f"own-{one.pk}": one.document for one in teacher.lessons.all()}
        newest = Season.objects.filter(classroom__in=course.classes).select_related("classroom")[
            :MOST_OFFERED
        ]
        # One for each assignment.
        self.seasons = {
            f"season-{one.code}": one for one in {one.assignment_id: one for one in newest}.values()
        }
        self.fields["what"].choices = [(key, key) for key in (*self.built_in, *self.own, *self.seasons)]  # type: ignore[attr-defined]

    def own_titles(self) -> list[tuple[str, Text]]:
        return [(key, shown(document["title"])) for key, document in self.own.items()]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if (what := data.get("what")) in self.built_in and "level" in data:
            data["lesson"] = self.built_in[what].at_level(data["level"])
        elif what in self.own:
            data["lesson"] = _ready(self.own[what])
        data["season"] = self.seasons.get(what or "")
        return data


def _ready(document: Any) -> Lesson:
    try:
        if not (lesson := Lesson.model_validate(document)).problems():
            return lesson
    except (ValueError, BadSettings):
        pass
    raise forms.ValidationError(
        gettext("That lesson can't be taught yet. Open it in your library to see why.")
    )


def title_of(season: Season) -> str:
    return season.title or str(listing_of(season).title)
