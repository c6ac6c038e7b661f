"""Putting right who played what: renaming a student, merging two, giving a season away, and a new key.

A correction leaves a student only names that are their own, so nobody else's name outlives its owner.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Q
from django.utils.translation import gettext as _

from classrooms.common import codes, names
from classrooms.common.refusals import Refused
from classrooms.live.writing import writing
from classrooms.models import Classroom, Device, Merge, Player, Student
from classrooms.models.seasons import Doubt, Proof
from classrooms.roster import importing, keys, recognition, sizes, students
from classrooms.roster.holding import holding
from classrooms.roster.matching import could_be, means, resembles


@contextmanager
def holding_all_of(*concerned: Student) -> Iterator[None]:
    """Holds every class that has work of theirs. Refuses if one of them has changed class or gone."""
    with holding(*students.classes_of(*concerned)):
        if not all(Student.objects.filter(pk=one.pk, classroom=one.classroom_id) for one in concerned):
            raise _gone()
        yield


def rename(student: Student, name: str) -> None:
    """In every season that they played under the old name, too."""
    with holding_all_of(student):
        set_name(Student.objects.get(pk=student.pk), name)


def rename_player(player: Player, name: str) -> None:
    """This one season goes to whoever has that name. The old name leaves, unless it has more in the class."""
    classroom = player.season.classroom
    if classroom is None or player.student is None:
        with writing(player.season_id) as write:
            others = write.season.players.exclude(pk=player.pk).values_list("name", flat=True)
            Player.objects.filter(pk=player.pk).update(name=names.told_apart(name, list(others)))
        return
    with holding_all_of(player.student):
        current = Player.objects.filter(pk=player.pk, student=player.student).first()
        if current is None or current.student is None:
            raise _gone()
        before, meant = current.student, _meant_by_teacher(classroom, name, current.student)
        if meant is None and _has_only(before, current) and resembles(name, before.name):
            set_name(before, name)
        elif meant != before:
            give(current, meant or students.add(classroom, name))
        elif not before.on_roster:
            set_name(before, name)


def merge(student: Student, into: Student) -> Student:
    """Returns the one who stays, which is the roster's entry if only one of them is."""
    with holding_all_of(student, into):
        student, into = (Student.objects.get(pk=one.pk) for one in goes_and_stays(student, into))
        players = list(student.players.all())
        if share_a_course(student, into):
            raise Refused(_("The school's system has these as two students, so they can't be merged."))
        merged = into.merges.create(
            name=student.name,
            on_roster=student.on_roster,
            added_at=student.added_at,
            keys=keys.all_of(student),
            players=[player.pk for player in players],
            earlier=list(student.merges.values_list("pk", flat=True)),
        )
        keys.inherit(into, keys.all_of(student))
        Student.objects.filter(pk=into.pk).update(
            listed_as=[*into.listed_as, *student.listed_as], word_bank=into.word_bank or student.word_bank
        )
        student.merges.update(into=into)
        student.memberships.filter(merge=None).update(merge=merged)
        student.memberships.update(student=into, in_doubt=False)
        student.players.filter(doubt=Doubt.WHO).update(doubt="")
        student.players.update(student=into)
        student.delete()
        classmates = list(into.classroom.students.exclude(pk=into.pk))
        theirs = [one for one in players if names.key(one.name) == names.key(into.name)]
        take_name([*theirs, *(one for one in players if is_a_classmates(one.name, into, classmates))], into)
    return into


def share_a_course(student: Student, other: Student) -> bool:
    return student.memberships.filter(course__members__student=other).exists()


def goes_and_stays(student: Student, into: Student) -> tuple[Student, Student]:
    return (into, student) if student.on_roster and not into.on_roster else (student, into)


def undo_merge(merged: Merge) -> Student:
    """The entry comes back with its key, its seasons, and those played under its name since."""
    classroom = merged.into.classroom
    with holding_all_of(merged.into):
        found = Merge.objects.select_related("into").filter(pk=merged.pk, into=merged.into).first()
        if found is None:
            raise _gone()
        sizes.check_room_for_students(classroom, 1)
        kept = found.into
        key, *spare_keys = [key for key in found.keys if key in kept.spare_keys] or [codes.new_key()]
        student = classroom.students.create(
            name=students.told_apart(classroom, found.name),
            on_roster=found.on_roster,
            added_at=found.added_at,
            key=key,
            spare_keys=spare_keys,
            word_bank=kept.word_bank,
        )
        kept.spare_keys = [key for key in kept.spare_keys if key not in found.keys]
        kept.save(update_fields=["spare_keys"])
        kept.merges.filter(pk__in=found.earlier).update(into=student)
        kept.memberships.filter(merge__in=[found.pk, *found.earlier]).update(student=student)
        found.delete()
        theirs = [
            player
            for player in kept.players.all()
            if player.pk in found.players or is_a_classmates(player.name, kept, [student])
        ]
        Player.objects.filter(pk__in=[player.pk for player in theirs]).update(student=student)
        take_name([one for one in theirs if is_a_classmates(one.name, student, [kept])], student)
        _part(kept, theirs)
        Student.objects.filter(pk=kept.pk, on_roster=False, players=None).delete()
    return student


def split(student: Student, player: Player, to: Student | None, name: str = "") -> Student:
    """Gives one season to another student, or to a new one, who is nameless unless a name is given."""
    with holding_all_of(student, to or student):
        current = student.players.filter(pk=player.pk).select_related("student").first()
        if current is None:
            raise Refused(_("That season has been moved already. Reload this page."))
        to = to or students.add(student.classroom, name or students.nameless(current))
        give(current, to)
    return to


def replace_key(student: Student) -> None:
    with holding_all_of(student):
        keys.replace_all(student)


def is_a_classmates(name: str, student: Student, classmates: Iterable[Student]) -> bool:
    return not could_be(name, student.name) and any(
        means(name, other.name) or could_be(name, other.name) for other in classmates
    )


# The next three are for a caller that holds the class.


def give(player: Player, to: Student) -> None:
    """On the teacher's word, which settles any doubt about this player."""
    before, to = Student.objects.get(players=player), Student.objects.get(pk=to.pk)
    leaves = _has_only(before, player)
    Player.objects.filter(pk=player.pk).update(student=to, doubt="", proof=Proof.VOUCHED)
    if not could_be(player.name, to.name) or names.key(player.name) == names.key(to.name):
        take_name([player], to)
    if leaves and resembles(before.name, to.name) and names.key(before.name) != names.key(to.name):
        keys.inherit(to, keys.all_of(before))
    else:
        _part(before, [player])
    if leaves:
        before.delete()


def set_name(student: Student, name: str) -> None:
    old, student.name = student.name, students.told_apart(student.classroom, name, but_for=student)
    if student.on_roster and not student.listed_as:
        student.listed_as = [importing.as_listed(old)]
    student.save(update_fields=["name", "listed_as"])
    stale = [
        player
        for player in student.players.all()
        if names.key(player.name) == names.key(old)
        or (resembles(player.name, old) and not could_be(player.name, name))
    ]
    take_name(stale, student)
    if names.key(old) != names.key(name):
        student.players.filter(doubt=Doubt.WHO).update(doubt="")


def take_name(players: list[Player], student: Student) -> None:
    Player.objects.filter(pk__in=[player.pk for player in players]).update(name=student.name)


def _meant_by_teacher(classroom: Classroom, name: str, before: Student) -> Student | None:
    """None for someone new. A namesake's number says which, or that there is one more."""
    known = recognition.by_name(classroom, name)
    fits = known.students or [student for student in known.near if could_be(name, student.name)]
    exact = [student for student in fits if student.name.casefold() == name.casefold()]
    if exact or names.is_numbered(name):
        return next(iter(exact), None)
    others = [student for student in fits if student != before]
    if before in fits and (before.on_roster or not any(student.on_roster for student in others)):
        return before
    others = [student for student in others if student.on_roster] or others
    if len(others) > 1:
        listed = ", ".join(student.name for student in others)
        raise Refused(_("That could be any of: %(names)s. Type the whole name.") % {"names": listed})
    return next(iter(others), None)


def _has_only(student: Student, player: Player) -> bool:
    """Whether this season is all that there is of them."""
    return not (student.on_roster or student.players.exclude(pk=player.pk).exists())


def _part(student: Student, lost: list[Player]) -> None:
    """These players have turned out to be another child's. Neither may keep a way into the other's work."""
    # Let in as this student, so not as the child who started them.
    as_student = Device.objects.filter(Q(approved=True) | Q(knows_key=True, started=False), player__in=lost)
    for player in Player.objects.filter(pk__in=as_student.values("player")):
        keys.sign_off(player)
        keys.renew(Player.objects.filter(student=player.student_id, key=player.key))
    as_student.filter(started=False).delete()
    as_student.update(approved=False)
    shared = set(student.players.values_list("key", flat=True)) & {player.key for player in lost}
    keys.renew(Player.objects.filter(key__in=shared, student__classroom=student.classroom_id))
    if Device.objects.filter(player__in=lost, knows_key=True).update(knows_key=False):
        keys.replace_own(student)


def _gone() -> Refused:
    return Refused(_("That student has been merged or deleted meanwhile. Reload this page."))
