"""The answers that a teacher stars, hides, or puts on the projector."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.coursework import answers, joint, kinds
from classrooms.coursework.answers import Response
from classrooms.live.writing import writing
from classrooms.models import Season
from classrooms.models.coursework import Answer

SIDE_BY_SIDE = 3
_UNDONE: dict[str, dict[str, object]] = {
    "star": {"starred": False},
    "hide": {"hidden": False},
    "show": {"shown": {}},
}
ACTIONS = tuple(_UNDONE)


class Pick(NamedTuple):
    written: list[tuple[str, str]]
    drawn: list[tuple[str, str]]


def to_pick_from(season: Season, key: str) -> list[Response]:
    """In the order of their arrival. An answer that was emptied while it was up must still come down."""
    found = map(Response, _answers(season, key).select_related("player__student"))
    listed, seen = [], set()
    for one in found:
        answer = one.answer
        alike = answer.player.team_id, joint.likeness(answer)
        is_copy = answer.prompt.joint and alike in seen
        seen.add(alike)
        if answer.shown or (one.is_given and not is_copy):
            listed.append(one)
    return listed


def on_the_wall(season: Season, key: str) -> list[Pick]:
    shown = _answers(season, key).exclude(shown={})
    return [Pick(kinds.written(one.prompt, one.shown), kinds.drawn(one.prompt, one.shown)) for one in shown]


def set_to(season: Season, key: str, player: int, action: str, on: bool, read: int | None) -> None:
    """The projector gets a copy of the revision that the teacher read, whatever the student types next."""
    with writing(season.pk):
        theirs = _answers(season, key).filter(player=player)
        if not on:
            theirs.update(**_UNDONE[action])
            return
        answer = theirs.first()
        if answer is None or not Response(answer).is_given:
            raise Refused(_("That answer has been taken back."))
        if action == "show":
            if read != answer.revision:
                raise Refused(_("That answer has just changed. Read it again first."))
            if not answer.shown and len(on_the_wall(season, key)) >= SIDE_BY_SIDE:
                raise Refused(_("The projector has room for three answers. Take one down first."))
            theirs.update(shown=answer.value, hidden=False)
        elif action == "hide":
            theirs.update(shown={}, hidden=True, starred=False)
        else:
            theirs.update(starred=True, hidden=False)


def take_down(season: Season, key: str) -> None:
    with writing(season.pk):
        _answers(season, key).update(shown={})


def _answers(season: Season, key: str) -> QuerySet[Answer]:
    return answers.of_students(season).filter(prompt__key=key)
