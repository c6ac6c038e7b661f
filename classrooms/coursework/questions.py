"""A plain season's prompts, for any game: the prediction before play and the questions after it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from difflib import get_close_matches
from functools import cache
from hashlib import sha256

from django.db.models import Q
from django.utils.translation import gettext

from classrooms.coursework import prompts, words
from classrooms.coursework.catalogue import Questions, listing_of, listings
from classrooms.coursework.kinds import PREDICTION, REFLECTION, choices_of
from classrooms.coursework.prompts import Ask
from classrooms.live.writing import writing
from classrooms.models import Season, Teacher
from classrooms.models.coursework import DefaultQuestions, Prompt
from games.contract import Phase

PREDICTION_KEY = "prediction-"
_REWORDED = 0.75
"""A new line that is this much like one that went is the same question in other words."""


def shown(text: str) -> str:
    return words.shown(_as_words(text))


def stored(text: str) -> str:
    """Undoes `shown`, for a question that a teacher left as it was."""
    return next((english for english in _built_in() if gettext(english) == text), text)


def built_in(season: Season) -> Questions:
    questions = listing_of(season).questions
    return questions(season) if questions else Questions("", (), ())


def asked_in(season: Season, kind: str) -> list[Prompt]:
    return [one for one in season.prompts.all() if one.asked and one.kind == kind and not one.in_lesson]


def questions_of(season: Season) -> Questions:
    reflections = tuple(map(_text, asked_in(season, REFLECTION.name)))
    for first in asked_in(season, PREDICTION.name):
        return Questions(_text(first), tuple(choices_of(first)), reflections)
    return Questions("", (), reflections)


def set_up(season: Season) -> None:
    """A game without a teacher asks nothing."""
    if season.classroom_id:
        _ask(season, _usual(season))


@contextmanager
def following(season: Season) -> Iterator[None]:
    """Around a change of settings. The usual questions change with them, and a teacher's own stay."""
    before = questions_of(season)
    follows = before == _usual(season)
    yield
    if season.classroom_id:
        _ask(season, _usual(season) if follows else before)


def edit(season: Season, questions: Questions) -> None:
    with writing(season.pk):
        _ask(season, questions)


def edit_along(season: Season, questions: Questions) -> None:
    """As another class's were edited. What this one has answered may be reworded, but not replaced."""
    with writing(season.pk):
        before, earlier = questions_of(season), asked_in(season, REFLECTION.name)
        answered = set(season.prompts.filter(answers__revision__gt=0).values_list("kind", flat=True))
        if PREDICTION.name in answered and (not questions.prediction or questions.choices != before.choices):
            questions = replace(questions, prediction=before.prediction, choices=before.choices)
        is_reworded = set(_keys(questions.reflections, earlier, "q")) == {one.key for one in earlier}
        if REFLECTION.name in answered and not is_reworded:
            questions = replace(questions, reflections=before.reflections)
        _ask(season, questions)


def keep_as_default(teacher: Teacher, game: str, questions: Questions) -> None:
    """For new seasons, and for those with the usual questions that nobody has answered or finished."""
    begun = Q(ended_at__isnull=False) | Q(matches__phase=Phase.OVER) | Q(prompts__answers__isnull=False)
    waiting = Season.objects.filter(classroom__teachers=teacher, game=game, lesson={}).exclude(begun)
    follow = [season for season in waiting if questions_of(season) == _usual(season)]
    DefaultQuestions.objects.update_or_create(teacher=teacher, game=game, defaults=asdict(questions))
    for season in follow:
        edit(season, _usual(season))


def _usual(season: Season) -> Questions:
    """Of two teachers' defaults, the older count."""
    defaults = DefaultQuestions.objects.filter(teacher__classrooms=season.classroom_id, game=season.game)
    if season.lesson or not (own := defaults.order_by("pk").first()):
        return built_in(season)
    return Questions(own.prediction, tuple(own.choices), tuple(own.reflections))


def _ask(season: Season, questions: Questions) -> None:
    before, asks = list(Prompt.objects.filter(season=season, in_lesson=False)), []
    generations = range(1, season.sequence.get("generations", 0) + 1)
    for leg in (generations or [0]) if questions.prediction else ():
        earlier = [one for one in before if one.kind == PREDICTION.name and one.leg == leg]
        [key] = _keys([questions.prediction], earlier, f"{PREDICTION_KEY}{leg}-")
        details = {"choices": [*map(_as_words, questions.choices)]}
        asks.append(Ask(key, PREDICTION.name, _as_words(questions.prediction), details, leg))
    keys = _keys(questions.reflections, [one for one in before if one.kind == REFLECTION.name], "q")
    for key, line in zip(keys, questions.reflections, strict=True):
        asks.append(Ask(key, REFLECTION.name, _as_words(line), counts=True))
    prompts.ask(season, asks, in_lesson=False)


def _keys(lines: Sequence[str], earlier: Sequence[Prompt], prefix: str) -> list[str]:
    """A line keeps the key that it had, also when it is reworded. A new one gets a digest of its words."""
    known = {_text(prompt): prompt.key for prompt in reversed(earlier)}
    went = {shown(_text(one)): one.key for one in earlier if one.asked and _text(one) not in lines}
    taken, keys = {prompt.key for prompt in earlier}, []
    for line in lines:
        if line in known:
            keys.append(known[line])
        elif close := get_close_matches(shown(line), went, 1, _REWORDED):
            keys.append(went.pop(close[0]))
        else:
            while (key := prefix + sha256(line.encode()).hexdigest()[:12]) in taken:
                line += " "
            keys.append(key)
    return keys


def _text(prompt: Prompt) -> str:
    return words.untranslated(prompt.wordings[-1])


def _as_words(text: str) -> words.Words:
    return words.built_in(text) if text in _built_in() else text


@cache
def _built_in() -> frozenset[str]:
    return frozenset(text for listing in listings().values() for text in listing.built_in)
