"""A name for a season that is played again, which says what was changed."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common import names
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.setting_words import SETTINGS
from classrooms.models import Classroom, Season
from games.home_range.settings import Event, Settings

LENGTH = 50
"""It leaves room for a number."""


def of_rerun(classroom: Classroom, parent: Season, settings: Settings, seed: str) -> str:
    before = Settings.from_json(parent.settings)
    changes = changed(before, settings) + [_("Another landscape")] * (
        seed != parent.seed and not settings.building
    )
    title = " · ".join(changes) or (_("Again") if before == settings else _("With other rules"))
    return told_apart(classroom, title)


def told_apart(classroom: Classroom, title: str) -> str:
    taken = classroom.seasons.values_list("title", flat=True)
    return names.told_apart(Truncator(title).chars(LENGTH), list(taken))


def changed(before: Settings, after: Settings) -> list[str]:
    """The changes that have a short name."""
    hunters = after.badgers + after.foxes
    switches = [
        *((getattr(before, key), getattr(after, key), *w.names) for key, w in SETTINGS.items() if w.names),
        (before.badgers + before.foxes > 0, hunters > 0, _("With predators"), _("Without predators")),
        (before.building, after.building, _("Build a home range"), _("Settle in one landscape")),
    ]
    for event in Event:
        name = {"event": EVENTS[event].title}
        switches.append(
            (
                event in before.events,
                event in after.events,
                _("With “%(event)s”") % name,
                _("Without “%(event)s”") % name,
            )
        )
    counts = [
        (
            before.road and after.road,
            before.culverts,
            after.culverts,
            ngettext("With %(count)d culvert", "With %(count)d culverts", after.culverts),
        ),
        (
            before.badgers + before.foxes and hunters,
            before.badgers + before.foxes,
            hunters,
            ngettext("With %(count)d predator", "With %(count)d predators", hunters),
        ),
        (
            True,
            before.lives,
            after.lives,
            ngettext("With %(count)d life", "With %(count)d lives", after.lives),
        ),
        (True, before.calls, after.calls, _("With %(count)d calls")),
    ]
    return [str(on if now else off) for was, now, on, off in switches if was != now] + [
        text % {"count": now} for applies, was, now, text in counts if applies and was != now
    ]
