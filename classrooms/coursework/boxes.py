"""A student's boxes for one prompt, on any page. `coursework/keeps.html` and `boxes.html` show them."""

from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _

from classrooms.coursework import answers, joint, prompts, writers
from classrooms.coursework.answers import Response
from classrooms.coursework.fields import Drawn
from classrooms.coursework.kinds import Kind, kind_of
from classrooms.models import Player
from classrooms.models.coursework import Answer, Prompt
from classrooms.roster import devices


@dataclass(frozen=True)
class Boxes:
    answer: Answer

    @property
    def prompt(self) -> Prompt:
        return self.answer.prompt

    @property
    def kind(self) -> Kind:
        return kind_of(self.prompt)

    @property
    def question(self) -> str:
        return prompts.question(self.prompt)

    @property
    def url(self) -> str:
        return reverse("answer", args=[self.answer.player.season.code, self.prompt.key])

    @property
    def writer(self) -> str:
        return writers.writer_of(self.answer.player)

    @cached_property
    def joint_with(self) -> list[Player]:
        return joint.partners(self.prompt, self.answer.player)

    @cached_property
    def waiting(self) -> list[Player]:
        """The partners on this device who have an answer of their own to write."""
        player = self.answer.player
        here = devices.held_with(player).filter(removed=False).exclude(pk=player.pk)
        return [one for one in here if one not in self.joint_with]

    @cached_property
    def elsewhere(self) -> list[Player]:
        """Partners who are not signed in here. They may be sitting here, and take these boxes for theirs."""
        player = self.answer.player
        apart = player.team.filter(removed=False).exclude(browser=player.browser)
        return [one for one in apart if one not in self.joint_with]

    @cached_property
    def closed(self) -> str:
        return answers.why_closed(self.answer)

    @property
    def reworded(self) -> str:
        earlier = Response(self.answer).earlier_question
        return earlier and _("You wrote this when the question was: “%(question)s”") % {"question": earlier}

    @property
    def fields(self) -> list[forms.BoundField]:
        form = forms.Form(initial=self.answer.value, auto_id=f"{self.prompt.key}-%s")
        form.fields = self.kind.parts(self.prompt)
        if self.closed:
            for field in form.fields.values():
                # Words in a disabled box can't be copied.
                field.widget.attrs["readonly" if isinstance(field, forms.CharField) else "disabled"] = True
        return [
            one for one in form if not (self.kind.is_attachment(one.name) or isinstance(one.field, Drawn))
        ]


def of(player: Player, prompt: Prompt) -> Boxes:
    return Boxes(answers.own(player, prompt))
