"""What students answer in a lesson's steps. A response is one student's answers to one prompt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.coursework.steps import Asks, Step, untranslated
from classrooms.models import Player, Season
from classrooms.models.lessons import Mark
from classrooms.models.review import Answer
from classrooms.refusals import Refused

Kind = Answer.Kind
EXPLANATION = (Kind.CLAIM, Kind.EVIDENCE, Kind.REASONING)
BOXES: dict[Asks | None, tuple[Kind, ...]] = {
    Asks.CHOICE: (Kind.PREDICTION,),
    Asks.TEXT: (Kind.REFLECTION,),
    Asks.EXPLANATION: (*EXPLANATION, Kind.CHART),
}


@dataclass
class Response:
    player: int
    question: str = ""
    """As it was asked when they last wrote."""
    texts: dict[str, str] = field(default_factory=dict)
    """By kind."""

    @property
    def written(self) -> list[tuple[str, str]]:
        return labelled(self.texts)

    @property
    def chart(self) -> str:
        return self.texts.get(Kind.CHART, "")

    @property
    def digest(self) -> str:
        """A teacher's button quotes it, so that it acts on the words that they read."""
        return sha256(repr(sorted(self.texts.items())).encode()).hexdigest()[:12]


def labelled(texts: Mapping[str, str]) -> list[tuple[str, str]]:
    kinds = (kind for kind in (Kind.REFLECTION, *EXPLANATION) if kind in texts)
    return [(str(kind.label) if kind in EXPLANATION else "", texts[kind]) for kind in kinds]


def of_students(season: Season) -> QuerySet[Answer]:
    return Answer.objects.filter(player__season=season, player__removed=False, player__is_teacher=False)


def gathered(answers: Iterable[Answer]) -> dict[int, Response]:
    """By player, in the order given."""
    found: dict[int, Response] = {}
    for answer in answers:
        response = found.setdefault(answer.player_id, Response(answer.player_id))
        response.question, response.texts[answer.kind] = answer.question, answer.text
    return found


def to(season: Season, step: Step) -> dict[int, Response]:
    """A chart alone is no answer yet."""
    found = gathered(of_students(season).filter(prompt=step.id))
    return {pk: one for pk, one in found.items() if set(one.texts) != {Kind.CHART}}


def own(player: Player, step: Step) -> Response:
    return gathered(player.answers.filter(prompt=step.id)).get(player.pk, Response(player.pk))


def why_closed(player: Player, step: Step) -> str:
    """Blank while they may still answer. Until the first round closes, nothing gives the outcome away."""
    if step.asks is Asks.CHOICE:
        matches = player.seats.values_list("match__round", "match__phase")
        if any(round > 1 or phase == "over" for round, phase in matches):
            return _("Play has begun, so it is too late for a prediction.")
    return marked_already(player, [step.id])


def marked_already(player: Player, prompts: Iterable[str]) -> str:
    marked = Mark.objects.filter(player=player, prompt__in=prompts, points__isnull=False).exists()
    return _("Your teacher has marked this answer, so it stays as it is.") if marked else ""


@transaction.atomic
def save(player: Player, step: Step, texts: Mapping[str, str]) -> None:
    """`texts` is by kind. An empty one takes that answer back."""
    # Two tabs of one student take turns.
    list(Player.objects.filter(pk=player.pk).select_for_update(no_key=True).values_list("pk"))
    if closed := why_closed(player, step):
        raise Refused(closed)
    answers, question = player.answers.filter(prompt=step.id), untranslated(step.prompt)
    answers.exclude(question=question).update(question=question)
    for kind, text in texts.items():
        if not text:
            answers.filter(kind=kind).delete()
        elif not answers.filter(kind=kind).update(text=text):
            player.answers.create(kind=kind, prompt=step.id, question=question, text=text)
