"""Who someone is. A player's student says so, and this module alone works out which student that is."""

from dataclasses import dataclass, field, replace

from django.db.models import Q

from classrooms.models import Classroom, Device, Merge, Player, Season, Student
from classrooms.roster import names, ordering, sizes
from classrooms.roster.matching import Index, Spelling, means

THROWN_OUT = Q(removed=True, seats__left_out=True)
"""A player who was removed with their device. If that was under a classmate's name, she can still join."""


@dataclass(frozen=True)
class Recognition:
    students: list[Student] = field(default_factory=list)
    """Those whom the name stands for, likeliest first. Several are namesakes."""
    needs_more: bool = False
    """It is part of several names, so the roster can't tell who is meant."""
    known_here: Student | None = None
    """The one of them whom this device has played as."""
    corrected_to: Student | None = None
    """Whom the teacher gave the season to, when this device last typed this name of somebody else."""
    renamed: bool = False
    """The teacher took this name away from `known_here`, so it must not be stored again."""
    picked: bool = False
    """The first of them was chosen from the list, which tells namesakes apart."""

    @property
    def on_roster(self) -> bool:
        return any(student.on_roster for student in self.students)


def recognise(
    classroom: Classroom, name: str, browser: str = "", typed: str = "", other_than: int | None = None
) -> Recognition:
    """By name, then by device. `typed` is as in `Device`, and `other_than` whom they say they aren't."""
    found = _by_name(classroom, name)
    held = Device.objects.filter(browser=browser, player__student__classroom=classroom)
    for device in held.select_related("player__student").order_by("-pk"):
        student = device.player.student
        if student is None or student.pk == other_than:
            continue
        fits = (
            names.key(device.player.name) == names.key(name)
            or student in found.students
            or (found.needs_more and means(name, student.name))
        )
        if fits and not (found.picked and student != found.students[0]):
            others = (other for other in found.students if other != student)
            return Recognition([student, *others], known_here=student)
        if typed and device.typed == typed and not fits:
            if found.students:
                return replace(found, corrected_to=student)
            return Recognition([student], known_here=student, renamed=True)
    return found


def student_for(season: Season, name: str, recognition: Recognition) -> Student | None:
    """One of those recognised who is not in this season yet, or else a new one."""
    if season.classroom is None:
        return None
    absent = [] if is_a_toss_up(season, recognition) else absent_from(season, recognition)
    return absent[0] if absent else add(season.classroom, name)


def absent_from(season: Season, recognition: Recognition) -> list[Student]:
    present = set(season.players.exclude(THROWN_OUT).values_list("student", flat=True))
    return [student for student in recognition.students if student.pk not in present]


def is_a_toss_up(season: Season, recognition: Recognition) -> bool:
    """Several namesakes could be meant, and choosing would put results beside those of the wrong one."""
    absent = absent_from(season, recognition)
    if len(absent) < 2 or absent[0] == recognition.known_here:
        return False
    if recognition.picked and absent[0] == recognition.students[0]:
        return False
    first = absent[0]
    alike = [one for one in absent if names.stem(one.name).casefold() == names.stem(first.name).casefold()]
    # A roster's entry is likelier than a stray one, and “José” than “Jose” for someone who typed the accent.
    rivals = [one for one in alike if one.on_roster == first.on_roster]
    return len(rivals) > 1 and Player.objects.filter(student__in=rivals).exists()


def of_class(classroom: Classroom) -> tuple[list[Student], list[Student]]:
    """In the order of their names: its students, and apart from them those who were only ever thrown out."""
    stray = classroom.students.filter(on_roster=False, players__removed=True, players__seats__left_out=True)
    kept = Player.objects.filter(student__in=stray).exclude(THROWN_OUT)
    thrown_out = set(stray.values_list("pk", flat=True)) - set(kept.values_list("student", flat=True))
    place = ordering.of_class(classroom)
    everyone = sorted(classroom.students.all(), key=lambda student: place(student.name))
    return [one for one in everyone if one.pk not in thrown_out], [
        one for one in everyone if one.pk in thrown_out
    ]


def add(classroom: Classroom, name: str) -> Student:
    sizes.check_room_for_students(classroom, 1)
    taken = list(classroom.students.values_list("name", flat=True))
    return classroom.students.create(name=names.told_apart(name, taken))


def name_in_play(typed: str, student: Student | None) -> str:
    """The class's spelling only if they typed all of it: their screen must not complete a guess."""
    if student and Index([(student.name, student)]).whole(typed):
        return student.name
    return typed


def rename(player: Player, name: str) -> None:
    """As `corrections.rename_player`."""
    from classrooms.roster import corrections

    corrections.rename_player(player, name)


def _by_name(classroom: Classroom, name: str) -> Recognition:
    everyone, key = list(classroom.students.all()), names.key(name)
    roster = Index((student.name, student) for student in everyone if student.on_roster)
    unlisted = [student for student in everyone if not student.on_roster and names.key(student.name) == key]
    if whole := roster.whole(name):
        picked = classroom.picks_names and any(student.name == name for student in whole)
        return Recognition([*_likeliest_first(whole, name, picked), *unlisted], picked=picked)
    partly = roster.partly(name)
    if unlisted:
        return Recognition(unlisted, needs_more=bool(partly) and len(Spelling.of(name).words) == 1)
    # Corrections leave a student the names that are theirs, so the same slip needs no second correction.
    played = Player.objects.filter(student__classroom=classroom).values_list("name", "student").distinct()
    merged = Merge.objects.filter(into__classroom=classroom).values_list("name", "into")
    called_so = {student_id for other, student_id in (*played, *merged) if names.key(other) == key}
    meant = [student for student in everyone if student in partly or student.pk in called_so]
    if len({Spelling.of(student.name) for student in meant}) > 1:
        return Recognition(needs_more=True)
    return Recognition(_likeliest_first(meant, name, False))


def _likeliest_first(namesakes: list[Student], name: str, picked: bool) -> list[Student]:
    stem = names.stem(name)
    return sorted(
        namesakes, key=lambda one: (not (picked and one.name == name), names.stem(one.name) != stem)
    )
