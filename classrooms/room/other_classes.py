"""An assignment is edited once: a change reaches its teacher's other classes, and never a colleague's."""

from django.http import HttpRequest

from classrooms.accounts.access import teaches
from classrooms.models import Season
from classrooms.roster.ordering import alphabetical


def of(request: HttpRequest, season: Season) -> list[Season]:
    """Their seasons of the same assignment. A substitute has none."""
    own = season.in_all_classes().filter(classroom__teachers=request.user.pk or 0).exclude(pk=season.pk)
    found = sorted(own.select_related("classroom"), key=lambda one: alphabetical(str(one.classroom)))
    return found if found and teaches(request, season) else []


def following(request: HttpRequest, season: Season) -> list[Season]:
    """Those that a form with `room/other_classes.html` in it changes too."""
    return [] if request.POST.get("only_here") else of(request, season)


def not_started(seasons: list[Season]) -> list[Season]:
    return [one for one in seasons if not (one.started_at or one.ended_at)]


def with_homework(seasons: list[Season]) -> list[Season]:
    return [one for one in seasons if one.self_paced and not one.ended_at]
