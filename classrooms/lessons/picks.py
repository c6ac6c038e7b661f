"""The answers that a teacher stars, hides, or puts on the projector."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.coursework.steps import Step
from classrooms.lessons import responses
from classrooms.live.writing import writing
from classrooms.models import Season
from classrooms.models.lessons import Pick
from classrooms.refusals import Refused

SIDE_BY_SIDE = 3
_UNDONE: dict[str, dict[str, object]] = {
    "star": {"starred": False},
    "hide": {"hidden": False},
    "show": {"shown": {}},
}
ACTIONS = tuple(_UNDONE)


def of(season: Season, step: Step) -> QuerySet[Pick]:
    return Pick.objects.filter(player__season=season, player__removed=False, prompt=step.id)


def on_the_wall(season: Season, step: Step) -> list[list[tuple[str, str]]]:
    return [responses.labelled(pick.shown) for pick in of(season, step) if pick.shown]


def set_to(season: Season, step: Step, player: int, action: str, on: bool, read: str) -> None:
    """The projector gets a copy of the words that the teacher read, whatever the student types next."""
    with writing(season.pk):
        response = responses.to(season, step).get(player)
        if not on:
            of(season, step).filter(player=player).update(**_UNDONE[action])
            return
        if response is None:
            raise Refused(_("That answer has been taken back."))
        pick, _new = Pick.objects.get_or_create(player_id=player, prompt=step.id)
        if action == "show":
            if read != response.digest:
                raise Refused(_("That answer has just changed. Read it again first."))
            if not pick.shown and len(on_the_wall(season, step)) >= SIDE_BY_SIDE:
                raise Refused(_("The projector has room for three answers. Take one down first."))
            pick.shown, pick.hidden = response.texts, False
        elif action == "hide":
            pick.shown, pick.hidden, pick.starred = {}, True, False
        else:
            pick.starred, pick.hidden = True, False
        pick.save()


def take_down(season: Season, step: Step) -> None:
    with writing(season.pk):
        of(season, step).update(shown={})
