"""What a link in a course opens."""

import secrets
from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils import timezone

from classrooms.coursework import assignments, seasons
from classrooms.home_range.forms.settings import new_seed
from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson
from classrooms.live.writing import in_turn
from classrooms.lti.failures import Cause
from classrooms.lti.messages import Message
from classrooms.models import Classroom, Season
from classrooms.models.lti import Activity, Course
from classrooms.roster import sizes

_ALIKE = ("assignment", "day", "pace", "closes_at")
"""What a class that gets a season later has in common with the first."""
_PLAYED_ALIKE = (
    "title",
    "sequence",
    "auto_close",
    "place_seconds",
    "call_seconds",
    "more_tries",
    "table_size",
)


def launched(course: Course, message: Message) -> Activity | None:
    """None for a link that no teacher has chosen for in this course, such as a copy from last year's."""
    known = course.activities.filter(link_id=message.link_id).first()
    if not (known and known.key == message.key):
        known = _first_launch(course, message)
    if known and message.column_url not in ("", known.column_url):
        _send_to(known, message.column_url)
    return known


def _first_launch(course: Course, message: Message) -> Activity | None:
    with in_turn(), transaction.atomic():
        list(Course.objects.filter(pk=course.pk).select_for_update(no_key=True))
        known = course.activities.filter(link_id=message.link_id).first()
        picked = course.activities.filter(link_id="", key=message.key).first()
        if picked is None:
            return known if known and known.key == message.key else None
        if known:
            # The teacher has picked something else for this link, and its column must follow.
            picked.sendings.all().delete()
            known.sendings.update(activity=picked)
            picked.column_url = known.column_url
            picked.openings.update(stamp=0)
            known.delete()
        picked.link_id = message.link_id
        picked.save()
        picked.sendings.exclude(problem="").update(due_at=timezone.now())
        return picked


def _send_to(activity: Activity, column_url: str) -> None:
    with in_turn(), transaction.atomic():
        Activity.objects.filter(pk=activity.pk).update(column_url=column_url)
        activity.sendings.exclude(wanted="").update(sent="", due_at=timezone.now(), tries=0, problem="")


def choose(course: Course, message: Message, chosen: Sequence[Season]) -> Activity:
    with in_turn(), transaction.atomic():
        list(Course.objects.filter(pk=course.pk).select_for_update(no_key=True))
        if message.return_url:
            # A pick that was given up in the course would wait for a column for ever.
            unused = course.activities.filter(link_id="", column_url="", sendings__problem=Cause.NO_COLUMN)
            course.activities.filter(pk__in=unused.filter(openings__season__in=chosen).values("pk")).delete()
            activity = course.activities.create(key=secrets.token_hex(16))
        else:
            said = {"key": message.key, "column_url": message.column_url}
            activity, _is_new = course.activities.update_or_create(link_id=message.link_id, defaults=said)
        activity.openings.all().delete()
        for season in chosen:
            activity.openings.create(season=season)
    return activity


def set_lesson(course: Course, lesson: Lesson, pace: str) -> list[Season]:
    create = partial(setting_up.create, lesson=lesson, seed=new_seed(), pace=pace)
    return assignments.set_for(course.classes.filter(archived=False) or course.classes, create)


def lacking(activity: Activity) -> list[Classroom]:
    return list(activity.course.classes.filter(archived=False).exclude(seasons__in=activity.seasons))


def set_for_the_rest(activity: Activity) -> None:
    with in_turn(), transaction.atomic():
        list(Course.objects.filter(pk=activity.course_id).select_for_update(no_key=True))
        for like in activity.seasons[:1]:
            for room in lacking(activity):
                activity.openings.create(
                    season=like.in_all_classes().filter(classroom=room).first() or _like(like, room)
                )


def _like(season: Season, room: Classroom) -> Season:
    sizes.check_room_for_season(room)
    details = {name: getattr(season, name) for name in _ALIKE}
    if season.lesson:
        return setting_up.create(room, Lesson.of(season), season.seed, **details)
    details |= {name: getattr(season, name) for name in _PLAYED_ALIKE}
    return seasons.create(room, season.game, season.settings, season.seed, seasons.secret_seed(), **details)
