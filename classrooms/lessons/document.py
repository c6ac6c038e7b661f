"""A lesson's document: what a game offers, what a teacher keeps, and what a season stores.

A stored one is whole, so editing a built-in lesson changes none.
"""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import BeforeValidator, Field, SerializeAsAny, ValidationInfo, field_validator, model_validator

from classrooms.common.names import NAME_LENGTH
from classrooms.common.refusals import Refused
from classrooms.coursework.catalogue import listings
from classrooms.coursework.edits import SetUp
from classrooms.coursework.step_kinds import kinds_for
from classrooms.coursework.steps import Name, Part, Question, Step, Words
from classrooms.lessons import checks
from classrooms.live import tables
from classrooms.models import Season
from games.contract import Json

MOST_STEPS = 50
_OF_ITS_TEACHING = {"format", "key", "title", "idea", "icon", "standards", "word_bank", "level", "steps"}


class Level(models.TextChoices):
    YOUNGER = "younger", _("Ages 11–14")
    OLDER = "older", _("Ages 15–18: adds intervals, and notes on the methods")


class UnknownStep(Refused):
    status = 404


def _of_its_kind(given: Any, lesson: ValidationInfo) -> Any:
    if not isinstance(given, dict) or "game" not in lesson.data:
        return given
    kinds, name = kinds_for(lesson.data["game"]), given.get("kind")
    if not isinstance(name, str) or name not in kinds:
        raise ValueError(
            gettext("“%(name)s” is no kind of step: choose from %(known)s")
            % {"name": name, "known": ", ".join(kinds)}
        )
    return kinds[name].model_validate(given)


class Lesson(Part):
    format: Literal[1]
    key: Name | None = None
    """The built-in lesson that it began as."""
    title: Question
    idea: Words = ""
    icon: Name = "turtle"
    standards: Words = ""
    word_bank: Words = ""
    """With commas between."""
    level: Level

    game: str
    settings: Json
    sequence: Json = {}
    place_seconds: int = Field(default=0, ge=0, le=3600)
    call_seconds: int = Field(default=0, ge=0, le=3600)
    table_size: int = Field(default=tables.USUAL, ge=tables.FEWEST, le=tables.MOST)
    rematches: bool = True
    """These set its season up, the last two for a game at tables. The game judges what is its own."""

    steps: tuple[Annotated[SerializeAsAny[Step], BeforeValidator(_of_its_kind)], ...] = Field(
        max_length=MOST_STEPS
    )
    """Those that were deleted are `skipped`, so that the teacher can have them back."""

    @field_validator("title")
    @classmethod
    def _is_given(cls, title: Question) -> Question:
        if isinstance(title, str) and not title.strip():
            raise ValueError(gettext("a lesson needs a title"))
        return title

    @field_validator("game")
    @classmethod
    def _is_installed(cls, game: str) -> str:
        if game not in listings():
            raise ValueError(
                gettext("“%(name)s” is no game: choose from %(known)s")
                % {"name": game, "known": ", ".join(listings())}
            )
        return game

    @field_validator("steps")
    @classmethod
    def _can_be_taught(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if all(step.skipped for step in steps):
            raise ValueError(gettext("a lesson needs a step that is not skipped"))
        [(id, count)] = Counter(step.id for step in steps).most_common(1)
        if count > 1:
            raise ValueError(gettext("%(count)d steps have the id “%(id)s”") % {"count": count, "id": id})
        return steps

    @model_validator(mode="after")
    def _plays_as_its_step_asks(self) -> Self:
        """A play step may bring its own game, which stays until another step would play it."""
        playing = [step for step in self.taught if step.is_play]
        if len(playing) == 1 and (own := playing[0].plays(self.settings)):
            vars(self).update(settings=own[0], sequence={**own[1], "for_step": playing[0].kind})
        elif playing and "for_step" in self.sequence:
            vars(self).update(sequence={})
        return self

    @classmethod
    def of(cls, season: Season) -> Self:
        if not season.lesson:
            raise Refused(gettext("This season is not a guided lesson."))
        return cls.model_validate(season.lesson)

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)

    @property
    def season_title(self) -> str:
        return str(self.title)[:NAME_LENGTH]

    @property
    def set_up(self) -> SetUp:
        """Raises BadSettings."""
        listing = listings()[self.game]
        charts = listing.evidence.charts(self.settings, self.sequence)
        legs = listing.play_form.legs(self.sequence)
        return SetUp(self.game, self.settings, self.sequence, charts, legs)

    def problems(self) -> dict[str, list[str]]:
        """What can't work, by the id of its step. A lesson that has any can't be set for a class."""
        set_up, steps = self.set_up, self.taught
        found = {step.id: checks.of(step, set_up, steps[:place]) for place, step in enumerate(steps)}
        return {id: own for id, own in found.items() if own}

    @property
    def taught(self) -> list[Step]:
        return [step for step in self.steps if not step.skipped]

    def step(self, id: str) -> Step:
        for step in self.steps:
            if step.id == id:
                return step
        raise UnknownStep(gettext("This lesson has no such step."))

    def at(self, id: str) -> Step:
        """That step, or if it is skipped, the nearest that is left. Blank is the start."""
        onward = self.steps[self.steps.index(self.step(id)) :] if id else self.steps
        return next((step for step in onward if not step.skipped), self.taught[-1])

    def number(self, step: Step) -> int:
        return [one.id for one in self.taught].index(step.id) + 1

    def beside(self, step: Step, way: int) -> Step | None:
        place = self.number(step) - 1 + way
        return self.taught[place] if place in range(len(self.taught)) else None

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.taught)

    @property
    def played(self) -> Json:
        """The keys that set its season up."""
        return self.model_dump(mode="json", exclude=_OF_ITS_TEACHING)

    @property
    def version(self) -> str:
        return sha256(json.dumps(self.to_json(), sort_keys=True).encode()).hexdigest()[:16]

    def changed(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), **changes})

    def with_step(self, step: Step) -> Self:
        """In place of the one with its id."""
        return self.changed(steps=[step if one.id == step.id else one for one in self.steps])

    def at_level(self, level: str) -> Self:
        return self.changed(level=level, steps=[_at_level(step, Level(level)) for step in self.steps])

    def as_taught(self) -> Self:
        """Without our notes on questions that a teacher has replaced."""
        blank = (step.model_copy(update=step.left_over) for step in self.steps)
        return self.changed(steps=list(blank))


def _at_level(step: Step, level: Level) -> Step:
    """A teacher's own question stays as it is."""
    younger = step.for_younger or step.prompt
    usual = {Level.YOUNGER: younger, Level.OLDER: step.for_older or younger}
    if step.prompt not in usual.values():
        return step
    for_younger = None if usual[level] == younger else younger
    return step.model_copy(update={"prompt": usual[level], "for_younger": for_younger})


@cache
def built_in() -> Mapping[str, Lesson]:
    """By key, in the order in which the games offer them."""
    offers = (one for listing in listings().values() for one in listing.lessons)
    return {one["key"]: Lesson.model_validate(one) for one in offers}


def blank(title: str) -> Lesson:
    """One open question. It has a game ready for a Play step to use, with a landscape for a rescue."""
    like = next(one for one in built_in().values() if one.settings.get("mode") == "settle")
    played = like.model_dump(include={"format", "level", "game", "settings", "place_seconds", "call_seconds"})
    first = {"id": "first", "kind": "discuss", "prompt": "", "minutes": 3}
    return Lesson.model_validate({**played, "title": title, "steps": [first]})
