"""Putting right who played what: renaming a student, merging two, splitting one, and a new key.

A correction leaves a student only names that are their own, so nobody else's name outlives its owner.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from classrooms import codes
from classrooms.live.writing import writing
from classrooms.models import Classroom, Device, Merge, Player, Student
from classrooms.refusals import Refused
from classrooms.roster import keys, names, sizes, students
from classrooms.roster.holding import holding
from classrooms.roster.matching import could_be, means


def rename(student: Student, name: str) -> None:
    """In every season that they played under the old name, too."""
    with holding(student.classroom):
        _check_present(student)
        _rename(Student.objects.get(pk=student.pk), name)


def rename_player(player: Player, name: str) -> None:
    """This one season goes to whoever has that name. The old name leaves, unless it has more in the class."""
    classroom = player.season.classroom
    if classroom is None or player.student_id is None:
        with writing(player.season_id) as write:
            others = write.season.players.exclude(pk=player.pk).values_list("name", flat=True)
            Player.objects.filter(pk=player.pk).update(name=names.told_apart(name, list(others)))
        return
    with holding(classroom):
        before = Student.objects.filter(players=player.pk).first()
        if before is None:
            raise _gone()
        known = students.recognise(classroom, name)
        absent, is_theirs = students.absent_from(player.season, known), before in known.students
        # Between namesakes, it takes the exact name or the roster to mean another one.
        meant = [one for one in absent if one.name == name] or [
            one for one in absent if not is_theirs or (one.on_roster and not before.on_roster)
        ]
        if meant or not (is_theirs or _has_only(before, player)):
            _give(player, before, meant[0] if meant else students.add(classroom, name))
        elif not before.on_roster:
            _rename(before, name)


def merge(student: Student, into: Student) -> Student:
    """Returns the one who stays, which is the roster's entry if only one of them is."""
    with holding(into.classroom):
        _check_present(student, into)
        student, into = (Student.objects.get(pk=one.pk) for one in goes_and_stays(student, into))
        players = list(student.players.all())
        into.merges.create(
            name=student.name,
            on_roster=student.on_roster,
            added_at=student.added_at,
            keys=keys.all_of(student),
            players=[player.pk for player in players],
            earlier=list(student.merges.values_list("pk", flat=True)),
        )
        keys.inherit(into, keys.all_of(student))
        student.merges.update(into=into)
        student.players.update(student=into)
        student.delete()
        classmates = list(into.classroom.students.exclude(pk=into.pk))
        _take_name([one for one in players if is_a_classmates(one.name, into, classmates)], into)
    return into


def goes_and_stays(student: Student, into: Student) -> tuple[Student, Student]:
    return (into, student) if student.on_roster and not into.on_roster else (student, into)


def undo_merge(merged: Merge) -> Student:
    """The entry comes back with its key, its seasons, and those played under its name since."""
    classroom = merged.into.classroom
    with holding(classroom):
        found = Merge.objects.select_related("into").filter(pk=merged.pk).first()
        if found is None:
            raise _gone()
        sizes.check_room_for_students(classroom, 1)
        kept = found.into
        key, *spare_keys = [key for key in found.keys if key in kept.spare_keys] or [codes.new_key()]
        student = classroom.students.create(
            name=_told_apart(classroom, found.name),
            on_roster=found.on_roster,
            added_at=found.added_at,
            key=key,
            spare_keys=spare_keys,
        )
        kept.spare_keys = [key for key in kept.spare_keys if key not in found.keys]
        kept.save(update_fields=["spare_keys"])
        kept.merges.filter(pk__in=found.earlier).update(into=student)
        found.delete()
        theirs = [
            player
            for player in kept.players.all()
            if player.pk in found.players or is_a_classmates(player.name, kept, [student])
        ]
        Player.objects.filter(pk__in=[player.pk for player in theirs]).update(student=student)
        _take_name([one for one in theirs if is_a_classmates(one.name, student, [kept])], student)
        _change_lock(kept, theirs)
        Student.objects.filter(pk=kept.pk, on_roster=False, players=None).delete()
    return student


def split(student: Student, player: Player, to: Student | None, name: str = "") -> Student:
    """Gives one season to another student, or to a new one: by this name, or the one it was played under."""
    with holding(student.classroom):
        _check_present(student, to or student)
        current = student.players.filter(pk=player.pk).first()
        if current is None:
            raise Refused(_("That season has been moved already. Reload this page."))
        to = to or students.add(student.classroom, name or current.name)
        _give(current, Student.objects.get(pk=student.pk), Student.objects.get(pk=to.pk))
    return to


def replace_key(student: Student) -> None:
    with holding(student.classroom):
        _check_present(student)
        keys.replace(student)


def forget_name(student: Student) -> None:
    """For a caller that holds the class and deletes this student: others may have played under the name."""
    classmates = student.classroom.students.exclude(pk=student.pk)
    typed = Player.objects.filter(student__in=classmates).order_by().values_list("student", "name").distinct()
    by_id = {other.pk: other for other in classmates.prefetch_related("merges")}
    for pk, name in list(typed):
        if is_a_classmates(name, by_id[pk], [student]):
            _take_name(list(by_id[pk].players.filter(name=name)), by_id[pk])
    for other in by_id.values():
        for merged in other.merges.all():
            if is_a_classmates(merged.name, other, [student]):
                merged.delete()


def is_a_classmates(name: str, student: Student, classmates: Iterable[Student]) -> bool:
    return not could_be(name, student.name) and any(means(name, other.name) for other in classmates)


def _rename(student: Student, name: str) -> None:
    old, student.name = student.name, _told_apart(student.classroom, name, but_for=student)
    student.save(update_fields=["name"])
    stale = [
        player
        for player in student.players.all()
        if names.key(player.name) == names.key(old)
        or (means(player.name, old) and not could_be(player.name, name))
    ]
    _take_name(stale, student)


def _give(player: Player, before: Student, to: Student) -> None:
    leaves = _has_only(before, player)
    Player.objects.filter(pk=player.pk).update(student=to)
    if not could_be(player.name, to.name) or names.key(player.name) == names.key(to.name):
        _take_name([player], to)
    if leaves:
        keys.inherit(to, keys.all_of(before))
        before.delete()
    else:
        _change_lock(before, [player])


def _has_only(student: Student, player: Player) -> bool:
    """Whether this season is all that there is of them."""
    return not (student.on_roster or student.players.exclude(pk=player.pk).exists())


def _take_name(players: list[Player], student: Student) -> None:
    Player.objects.filter(pk__in=[player.pk for player in players]).update(name=student.name)


def _change_lock(student: Student, lost: list[Player]) -> None:
    """A device that was shown their key, and has turned out to be someone else's, must not keep it."""
    trusted = Device.objects.filter(trusted=True)
    still_theirs = trusted.filter(player__student=student).values("browser")
    if trusted.filter(player__in=lost).exclude(browser__in=still_theirs).exists():
        own = list(trusted.filter(player__student=student).values_list("pk", flat=True))
        keys.replace(student)
        Device.objects.filter(pk__in=own).update(trusted=True)


def _told_apart(classroom: Classroom, name: str, but_for: Student | None = None) -> str:
    others = classroom.students.exclude(pk=but_for.pk if but_for else 0)
    return names.told_apart(name, list(others.values_list("name", flat=True)))


def _check_present(*wanted: Student) -> None:
    if not all(Student.objects.filter(pk=student.pk).exists() for student in wanted):
        raise _gone()


def _gone() -> Refused:
    return Refused(_("That student has been merged or deleted meanwhile. Reload this page."))
