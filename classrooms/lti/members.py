"""Who of a course is which student here. An id says so for good; a name only ever raises a question."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classrooms.common import names
from classrooms.common.refusals import Refused
from classrooms.lti.failures import Cause, Failure
from classrooms.lti.messages import Person, Role
from classrooms.models import Classroom, Student
from classrooms.models.lti import Course, Member
from classrooms.roster import corrections, moving, sharing, sizes
from classrooms.roster.holding import holding
from classrooms.roster.importing import as_listed
from classrooms.roster.matching import Index
from classrooms.roster.reading.limits import MAX_STUDENTS, too_many_students


@dataclass(frozen=True)
class Line:
    """Someone on the list of a course that existing classes are about to be linked to."""

    person: Person
    alike: list[Student]
    sure: Student | None
    """The only one with their whole name, which nobody else on the list could be."""


def students_among(people: Iterable[Person]) -> list[Person]:
    listed = list({one.user_id: one for one in people if one.role is Role.STUDENT}.values())
    if len(listed) > MAX_STUDENTS:
        raise Refused(str(too_many_students()))
    if listed and not any(one.whole_name for one in listed):
        raise Failure(Cause.NO_NAMES)
    return listed


def lines(listed: Sequence[Person], students: Iterable[Student]) -> list[Line]:
    index = Index((one.name, one) for one in students)
    named = [(one, index.whole(one.whole_name)) for one in listed if one.whole_name]
    claims = Counter(student for _person, same in named for student in same)
    taken = {same[0] for _person, same in named if len(same) == 1 and claims[same[0]] == 1}
    return [
        Line(person, same, same[0])
        if len(same) == 1 and same[0] in taken
        else Line(person, [one for one in _alike(index, person.whole_name) if one not in taken], None)
        for person, same in named
    ]


def _alike(index: Index[Student], name: str) -> list[Student]:
    return list(dict.fromkeys([*index.whole(name), *index.loosely(name)]))


def unlisted(course: Course, classes: Iterable[Classroom]) -> QuerySet[Student]:
    return Student.objects.filter(classroom__in=classes).exclude(memberships__course=course)


def doubts(course: Course, classes: Sequence[Classroom]) -> list[tuple[Member, list[Student]]]:
    """Each with the entries that may be theirs."""
    doubted = course.members.filter(in_doubt=True, student__classroom__in=classes).select_related("student")
    index = Index((one.name, one) for one in unlisted(course, classes)) if doubted else Index([])
    return [(member, alike) for member in doubted if (alike := _alike(index, member.student.name))]


def take_list(course: Course, people: Sequence[Person]) -> None:
    """Whoever is no longer on it keeps their work.

    Two kinds of student come only by their own launch: one who was deleted, and one with a teacher's account,
    since Moodle lists a teacher who may not edit as a student.
    """
    listed = students_among(people)
    classes, ids = list(course.classes), {one.user_id for one in listed}
    with holding(*classes):
        deleted = set(_deleted(course))
        left_out = {one for one in ids if _scrambled(course, one) in deleted}
        _set_deleted(course, (_scrambled(course, one) for one in left_out))
        left_out |= set(course.platform.accounts.values_list("user_id", flat=True))
        add(course, classes, [one for one in listed if one.user_id not in left_out])
        course.members.filter(user_id__in=ids).update(left=False)
        course.members.exclude(user_id__in=ids).update(left=True)
        if teaching := {one.user_id for one in people if one.role is Role.TEACHER}:
            _see_guests_out(course, classes, teaching | (ids & _came_to_teach(course)))
        Course.objects.filter(pk=course.pk).update(read_at=timezone.now())
    _follow_names(course, listed)


def _came_to_teach(course: Course) -> set[str]:
    """The ids of those whose launch as a teacher is still fresh."""
    fresh = course.platform.launches.filter(expires_at__gt=timezone.now()).values("teacher")
    return set(course.platform.accounts.filter(teacher__in=fresh).values_list("user_id", flat=True))


def _see_guests_out(course: Course, classes: list[Classroom], teaching: set[str]) -> None:
    """Also one whose id went with their old password. Their next launch lets them in again."""
    staying = course.platform.accounts.filter(user_id__in=teaching)
    for guest in list(course.guests.exclude(platform_accounts__in=staying)):
        for room in classes:
            if not all(map(sharing.is_locked_out, room.teachers.exclude(pk=guest.pk))):
                sharing.take_off(room, guest)
        course.guests.remove(guest)


def is_no_student(course: Course, user_id: str) -> None:
    """The list may have brought in as a student someone who has now come to teach."""
    entry = Student.objects.filter(memberships__course=course, memberships__user_id=user_id, players=None)
    if entry.exists():
        with holding(*course.classes):
            entry.delete()


def keep_out(going: QuerySet[Member]) -> None:
    """For a caller that holds their class, and is about to delete or unlink them."""
    for course in Course.objects.filter(pk__in=going.values("course")):
        ids = going.filter(course=course).values_list("user_id", flat=True)
        _set_deleted(course, [*_deleted(course), *(_scrambled(course, one) for one in ids)])


def _follow_names(course: Course, people: Iterable[Person]) -> None:
    """A teacher's own name for a student stays until the course changes theirs."""
    named = {one.user_id: one.whole_name for one in people if one.whole_name}
    for member in course.members.filter(user_id__in=named).select_related("student"):
        student, name = member.student, named[member.user_id]
        if names.stem(student.name) == names.stem(name):
            continue
        if as_listed(name) not in (
            *student.listed_as,
            *(as_listed(one.name) for one in student.merges.all()),
        ):
            corrections.rename(student, name)
            Student.objects.filter(pk=student.pk).update(listed_as=[])


def _scrambled(course: Course, user_id: str) -> str:
    """With the secret key, as Moodle's ids are small numbers."""
    return salted_hmac(__name__, f"{course.pk} {user_id}", algorithm="sha256").hexdigest()[:32]


def _deleted(course: Course) -> list[str]:
    return list(Course.objects.select_for_update(no_key=True).get(pk=course.pk).deleted_students)


def _set_deleted(course: Course, scrambled: Iterable[str]) -> None:
    Course.objects.filter(pk=course.pk).update(deleted_students=sorted(scrambled))


def launched(course: Course, person: Person) -> Member:
    """They may come before the list was read, or after it said that they had left."""
    if not course.members.filter(user_id=person.user_id).exists():
        if not person.whole_name:
            raise Failure(Cause.NO_NAMES)
        classes = list(course.classes)
        with holding(*classes):
            add(course, classes, [person])
            _set_deleted(course, set(_deleted(course)) - {_scrambled(course, person.user_id)})
    if not course.members_url:
        _follow_names(course, [person])
    member = course.members.get(user_id=person.user_id)
    if member.left:
        course.members.filter(pk=member.pk).update(left=False)
    return member


def add(
    course: Course,
    classes: Sequence[Classroom],
    people: Iterable[Person],
    settled: Mapping[str, Student | Classroom] = {},
) -> None:
    """For a caller that holds the classes. `settled` is the teacher's word: who they are, or where new."""
    known = set(course.members.values_list("user_id", flat=True))
    new = [one for one in people if one.whole_name and one.user_id not in known]
    for person in new:
        if isinstance(student := settled.get(person.user_id), Student):
            if not student.on_roster:
                corrections.set_name(student, person.whole_name)
                Student.objects.filter(pk=student.pk).update(on_roster=True)
            elif student.listed_as or names.stem(student.name) != person.whole_name:
                student.listed_as = [*student.listed_as, as_listed(person.whole_name)]
                student.save(update_fields=["listed_as"])
            course.members.create(user_id=person.user_id, student=student)
    index = Index((one.name, one) for one in unlisted(course, classes))
    for room in classes:
        theirs = [one for one in new if settled.get(one.user_id, classes[0]) == room]
        sizes.check_room_for_students(room, len(theirs))
        taken, entries = list(room.students.values_list("name", flat=True)), []
        for person in theirs:
            taken.append(names.told_apart(person.whole_name, taken))
            entries.append(Student(classroom=room, name=taken[-1], on_roster=True))
        Member.objects.bulk_create(
            Member(
                course=course,
                user_id=person.user_id,
                student=entry,
                in_doubt=person.user_id not in settled and bool(_alike(index, person.whole_name)),
                placed=person.user_id in settled or len(classes) == 1,
            )
            for person, entry in zip(theirs, Student.objects.bulk_create(entries), strict=True)
        )


def settle(member: Member, same: Student | None) -> None:
    """`same` is the entry that turns out to be theirs."""
    if same:
        name, student = names.stem(member.student.name), place(member, same.classroom)
        student = student if student.pk == same.pk else corrections.merge(student, same)
        if student.name != name and names.stem(student.name) == name:
            corrections.rename(student, name)
    Member.objects.filter(pk=member.pk).update(in_doubt=False)


def place(member: Member, room: Classroom) -> Student:
    student = member.student if member.student.classroom_id == room.pk else moving.move(member.student, room)
    Member.objects.filter(pk=member.pk).update(placed=True)
    return student


def check_each_once(settled: Mapping[str, Student | Classroom]) -> None:
    chosen = Counter(one for one in settled.values() if isinstance(one, Student))
    for student, count in chosen.items():
        if count > 1:
            raise Refused(_("%(name)s is chosen for more than one student.") % {"name": student.name})
