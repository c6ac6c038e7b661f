"""A course's classes, and who teaches them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.lti import members
from classrooms.lti.messages import Message, Person
from classrooms.models import Classroom, Student, Teacher
from classrooms.models.lti import Course, Opening, Platform, PlatformAccount, Section, Sending
from classrooms.roster import sharing
from classrooms.roster.holding import holding

MOST_CLASSES = 20
FRESH_FOR = timedelta(minutes=10)
"""A teacher's launch reads a list that is older."""


def of(platform: Platform, message: Message) -> Course | None:
    """None until a teacher has given it a class."""
    linked = platform.courses.filter(context_id=message.context_id, sections__classroom__deleted=False)
    return linked.first()


def follow(course: Course, message: Message) -> None:
    """A launch need not name every service."""
    said = message.model_dump(include={"title", "members_url", "columns_url", "scopes"})
    if changes := {name: value for name, value in said.items() if value and value != getattr(course, name)}:
        Course.objects.filter(pk=course.pk).update(**changes)
        course.refresh_from_db()


def link(
    platform: Platform,
    message: Message,
    classes: Sequence[Classroom],
    listed: Sequence[Person] = (),
    settled: Mapping[str, Student | Classroom] = {},
) -> Course:
    members.check_each_once(settled)
    _check_room(len(classes))
    with holding(*classes):
        course = _locked(platform, message)
        if Section.objects.filter(classroom__in=classes).exists():
            raise Refused(_("That class belongs to another course."))
        for room in classes:
            course.sections.create(classroom=room)
        members.add(course, classes, listed, settled)
    return course


def link_new_class(platform: Platform, message: Message, teacher: Teacher, name: str) -> Course:
    with transaction.atomic():
        course = _locked(platform, message)
        course.sections.create(classroom=sharing.new_class(teacher, name))
    return course


def _locked(platform: Platform, message: Message) -> Course:
    """Of two teachers who link it at once, the second joins the first."""
    course, _is_new = Course.objects.select_for_update().get_or_create(
        platform=platform, context_id=message.context_id
    )
    if course.classes.exists():
        raise Refused(_("This course has been linked meanwhile. Reload this page."))
    follow(course, message)
    return course


def add_class(course: Course, teacher: Teacher, name: str) -> None:
    """Its students say which class they are in at their next launch, unless a teacher has by then."""
    _check_room(course.sections.count() + 1)
    with transaction.atomic():
        course.sections.create(classroom=sharing.new_class(teacher, name))
        course.members.filter(student__players=None).update(placed=False)


def _check_room(classes: int) -> None:
    if classes > MOST_CLASSES:
        raise Refused(_("A course can have %(count)d classes, and no more.") % {"count": MOST_CLASSES})


def unlink(course: Course, room: Classroom) -> None:
    """The class keeps its students and seasons, and the platform its marks. No other section gets them."""
    with holding(room):
        members.keep_out(course.members.filter(student__classroom=room))
        course.members.filter(student__classroom=room).delete()
        Sending.objects.filter(season__classroom=room).delete()
        Opening.objects.filter(season__classroom=room).delete()
        course.sections.filter(classroom=room).delete()
        Course.objects.filter(pk=course.pk, sections=None).delete()


def let_teach(course: Course, account: PlatformAccount) -> None:
    classes = list(course.classes)
    missing = list(course.classes.exclude(teachers=account.teacher_id))
    for room in missing:
        sharing.share(room, account.teacher)
    if missing == classes:
        course.guests.add(account.teacher)
    members.is_no_student(course, account.user_id)


def read_list(course: Course) -> None:
    """Raises Refused, and then changes nothing."""
    from classrooms.lti.wire import services

    members.take_list(course, services.people(course.platform, course.members_url))


def is_due(course: Course) -> bool:
    return bool(course.members_url) and (not course.read_at or timezone.now() - course.read_at > FRESH_FOR)
