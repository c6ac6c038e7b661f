"""The prediction before play and the reflection after it, for any game.

A built-in question is stored in English and translated as it is shown, so that answers given in two
languages still sit under one question.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from hashlib import sha256

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext

from classrooms.catalogue import listing_of, listings
from classrooms.models import Player, Season, Teacher
from classrooms.models.review import Answer, DefaultQuestions, SeasonQuestions, Wording
from games.contract import Phase

_GENERATION = "generation-"
_READ_AHEAD = "_questions_read_ahead"


@dataclass(frozen=True)
class Questions:
    prediction: str
    choices: tuple[str, ...]
    reflections: tuple[str, ...]


def shown(text: str) -> str:
    return gettext(text) if text in _built_in() else text


def stored(text: str) -> str:
    """Undoes `shown`, for a question that a teacher left as it was."""
    return next((english for english in _built_in() if gettext(english) == text), text)


def field_name(question: str) -> str:
    """A form quotes its questions, so an answer can't land under one that was edited meanwhile."""
    return f"q{sha256(question.encode()).hexdigest()[:12]}"


def built_in(season: Season) -> Questions:
    questions = listing_of(season).questions
    return questions(season) if questions else Questions("", (), ())


def questions_of(season: Season) -> Questions:
    """Its own, else its teacher's defaults, else the built-in ones. A game without a teacher asks nothing."""
    if season.classroom_id is None:
        return Questions("", (), ())
    return vars(season).get(_READ_AHEAD) or by_season([season])[season.pk]


def read_ahead(seasons: Sequence[Season]) -> None:
    """Like Django's prefetching: `questions_of` these copies needs no query, and sees no later edit."""
    asked = by_season(seasons)
    for season in seasons:
        vars(season)[_READ_AHEAD] = asked[season.pk]


def by_season(seasons: Sequence[Season]) -> dict[int, Questions]:
    """As `questions_of`, for many seasons that have a class."""
    plain = [season for season in seasons if not season.lesson]
    own = SeasonQuestions.objects.in_bulk([season.pk for season in plain])
    classes = {season.classroom_id for season in plain if season.pk not in own}
    found = DefaultQuestions.objects.filter(teacher__classrooms__in=classes).annotate(
        classroom=F("teacher__classrooms")
    )
    # Of two teachers' defaults, the older count.
    defaults = {(one.classroom, one.game): one for one in found.order_by("-pk")}

    def asked(season: Season) -> Questions:
        wording: Wording | None = own.get(season.pk) or defaults.get((season.classroom_id, season.game))
        if season.lesson or wording is None:
            return built_in(season)
        return Questions(wording.prediction, tuple(wording.choices), tuple(wording.reflections))

    return {season.pk: asked(season) for season in seasons}


@transaction.atomic
def edit(season: Season, questions: Questions, default_for: Teacher | None = None) -> None:
    SeasonQuestions.objects.update_or_create(season=season, defaults=asdict(questions))
    if default_for:
        _keep_as_asked(default_for, season.game)
        DefaultQuestions.objects.update_or_create(
            teacher=default_for, game=season.game, defaults=asdict(questions)
        )


def answer(
    player: Player, questions: Questions, kind: Answer.Kind, texts: dict[str, str], prompt: str = ""
) -> None:
    """`texts` is by question. An empty one takes the answer back."""
    with transaction.atomic():
        SeasonQuestions.objects.get_or_create(season_id=player.season_id, defaults=asdict(questions))
        for question, text in texts.items():
            if text:
                player.answers.update_or_create(
                    kind=kind, question=question, prompt=prompt, defaults={"text": text}
                )
            else:
                player.answers.filter(kind=kind, question=question, prompt=prompt).delete()


def answers_of(player: Player, kind: Answer.Kind, prompt: str = "") -> dict[str, str]:
    return dict(player.answers.filter(kind=kind, prompt=prompt).values_list("question", "text"))


def prompt_for(generation: int) -> str:
    return f"{_GENERATION}{generation}" if generation > 1 else ""


def as_asked(answer: Answer) -> str:
    """Its question, and when or in which box it was asked."""
    question = shown(answer.question)
    if answer.prompt.startswith(_GENERATION):
        number = answer.prompt.removeprefix(_GENERATION)
        return gettext("Generation %(number)s: %(question)s") % {"number": number, "question": question}
    if answer.kind in (Answer.Kind.PREDICTION, Answer.Kind.REFLECTION):
        return question
    return f"{question} ({Answer.Kind(answer.kind).label})"


def _keep_as_asked(teacher: Teacher, game: str) -> None:
    """Before new defaults. A season that anyone has finished keeps the questions that they were asked."""
    following = Season.objects.filter(classroom__teachers=teacher, game=game, questions=None)
    for season in following.filter(Q(ended_at__isnull=False) | Q(matches__phase=Phase.OVER)).distinct():
        SeasonQuestions.objects.get_or_create(season=season, defaults=asdict(questions_of(season)))


@cache
def _built_in() -> frozenset[str]:
    return frozenset(text for listing in listings().values() for text in listing.built_in)
