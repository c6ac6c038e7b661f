"""The prediction before play and the reflection after it, for either game.

A built-in question is stored in English and translated as it is shown, so that answers given in two
languages still sit under one question.
"""

from dataclasses import asdict, dataclass
from hashlib import sha256

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext, gettext_noop

from classrooms.catalogue import HOME_RANGE
from classrooms.models import Player, Season, Teacher
from classrooms.models.review import Answer, DefaultQuestions, SeasonQuestions, Wording
from games.contract import Json, Phase

_HOW_MANY = gettext_noop("How many of the class's turtles will survive?")
_SHARES = (gettext_noop("Few"), gettext_noop("About half"), gettext_noop("Most"))
_GOOD_HOME = gettext_noop("What made a place a good home for a turtle?")
_LUCK = gettext_noop("Was your turtle's season more luck or more judgement? How can you tell?")
_HELP = gettext_noop("What could people change to help real turtles survive?")
_ROADS = gettext_noop("How did the road change where turtles could live? What would help them?")
_PREDATORS = gettext_noop("Which turtles did the predators catch, and why those?")
_DESIGN = gettext_noop("How would you lay your tiles next time, and why?")
_FIRST_PLAYER = gettext_noop("Does the player who begins have a better chance to win?")
_EDGES = (gettext_noop("Much better"), gettext_noop("A little better"), gettext_noop("No better"))
_RACE = (
    gettext_noop("Which dangers did your turtle meet, and which of them come from people?"),
    gettext_noop("Could you have done anything to win? What does that say about a young sea turtle's life?"),
    gettext_noop("What could you do to keep plastic out of the sea?"),
)
_BUILT_IN = frozenset(
    (
        _HOW_MANY,
        *_SHARES,
        _GOOD_HOME,
        _LUCK,
        _HELP,
        _ROADS,
        _PREDATORS,
        _DESIGN,
        _FIRST_PLAYER,
        *_EDGES,
        *_RACE,
    )
)


@dataclass(frozen=True)
class Questions:
    prediction: str
    choices: tuple[str, ...]
    reflections: tuple[str, ...]


def shown(text: str) -> str:
    return gettext(text) if text in _BUILT_IN else text


def stored(text: str) -> str:
    """Undoes `shown`, for a question that a teacher left as it was."""
    return next((english for english in _BUILT_IN if gettext(english) == text), text)


def field_name(question: str) -> str:
    """A form quotes its questions, so an answer can't land under one that was edited meanwhile."""
    return f"q{sha256(question.encode()).hexdigest()[:12]}"


def built_in(season: Season) -> Questions:
    if season.game != HOME_RANGE:
        return Questions(_FIRST_PLAYER, _EDGES, _RACE)
    return Questions(_HOW_MANY, _SHARES, (_GOOD_HOME, _LUCK, _about_the_lesson(season.settings)))


def questions_of(season: Season) -> Questions:
    """Its own, else its teacher's defaults, else the built-in ones. A game without a teacher asks nothing."""
    if season.classroom_id is None:
        return Questions("", (), ())
    defaults = DefaultQuestions.objects.filter(teacher__classrooms=season.classroom_id, game=season.game)
    wording: Wording | None = SeasonQuestions.objects.filter(season=season).first() or defaults.first()
    if wording is None:
        return built_in(season)
    return Questions(wording.prediction, tuple(wording.choices), tuple(wording.reflections))


@transaction.atomic
def edit(season: Season, questions: Questions, default_for: Teacher | None = None) -> None:
    SeasonQuestions.objects.update_or_create(season=season, defaults=asdict(questions))
    if default_for:
        _keep_as_asked(default_for, season.game)
        DefaultQuestions.objects.update_or_create(
            teacher=default_for, game=season.game, defaults=asdict(questions)
        )


def answer(player: Player, questions: Questions, kind: Answer.Kind, texts: dict[str, str]) -> None:
    """`texts` is by question. An empty one takes the answer back."""
    with transaction.atomic():
        SeasonQuestions.objects.get_or_create(season_id=player.season_id, defaults=asdict(questions))
        for question, text in texts.items():
            if text:
                player.answers.update_or_create(kind=kind, question=question, defaults={"text": text})
            else:
                player.answers.filter(kind=kind, question=question).delete()


def answers_of(player: Player, kind: Answer.Kind) -> dict[str, str]:
    return dict(player.answers.filter(kind=kind).values_list("question", "text"))


def _keep_as_asked(teacher: Teacher, game: str) -> None:
    """Before new defaults. A season that anyone has finished keeps the questions that they were asked."""
    following = Season.objects.filter(classroom__teachers=teacher, game=game, questions=None).defer("plan")
    for season in following.filter(Q(ended_at__isnull=False) | Q(matches__phase=Phase.OVER)).distinct():
        SeasonQuestions.objects.get_or_create(season=season, defaults=asdict(questions_of(season)))


def _about_the_lesson(settings: Json) -> str:
    if settings.get("mode") == "build":
        return _DESIGN
    if settings.get("road"):
        return _ROADS
    return _PREDATORS if settings.get("badgers") or settings.get("foxes") else _HELP
