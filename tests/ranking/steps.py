"""Rank: each student gives each card a place, and the projector shows the class's order."""

from collections import Counter

from django import forms
from pydantic import Field

from classrooms.coursework import answers, kinds
from classrooms.coursework.edits import Choices
from classrooms.coursework.steps import Question, Step
from classrooms.coursework.words import shown


def places(prompt):
    cards = prompt.details.get("cards", ())
    choices = [(str(place), str(place)) for place in range(1, len(cards) + 1)]
    return {
        f"card-{number}": forms.ChoiceField(
            label=shown(card), choices=choices, widget=forms.RadioSelect, required=False
        )
        for number, card in enumerate(cards)
    }


class Rank(Step):
    name = "rank"
    label = "Rank"
    edits = (Choices("cards", "Cards"),)
    asks = kinds.register(kinds.Kind("ranking", places, template="ranking/places.html"))
    counts = True
    front_template = "ranking/front.html"
    evidence_template = "ranking/order.html"
    work_template = "coursework/steps/work.html"

    cards: tuple[Question, ...] = Field(default=(), max_length=10)

    def context(self, stage, steps, player):
        sums = Counter()
        for one in answers.to(stage.season, self.id).values():
            sums.update({card: int(place) for card, place in one.written})
        return {"order": sorted(sums, key=sums.get)}


KINDS = (Rank,)
