"""Which student of the class a name belongs to, so that results add up over seasons."""

from dataclasses import dataclass, field

from classrooms.live.writing import writing
from classrooms.models import Classroom, Player, Season, Student
from classrooms.roster import names, sizes
from classrooms.roster.matching import Index, Spelling


@dataclass(frozen=True)
class Recognition:
    students: list[Student] = field(default_factory=list)
    """Those whom the name stands for, likeliest first. Several are namesakes."""
    needs_more: bool = False
    """It is part of several names, so the roster can't tell who is meant."""

    @property
    def on_roster(self) -> bool:
        return any(student.on_roster for student in self.students)


def recognise(classroom: Classroom, name: str, browser: str = "") -> Recognition:
    everyone, key = list(classroom.students.all()), names.key(name)
    roster = Index((student.name, student) for student in everyone if student.on_roster)
    unlisted = [student for student in everyone if not student.on_roster and names.key(student.name) == key]
    if whole := roster.whole(name):
        return Recognition([*_likeliest_first(whole, name, browser, classroom), *unlisted])
    partly = roster.partly(name)
    if unlisted:
        return Recognition(unlisted, needs_more=bool(partly) and len(Spelling.of(name).words) == 1)
    if len({Spelling.of(student.name) for student in partly}) > 1:
        return Recognition(needs_more=True)
    if partly:
        return Recognition(_likeliest_first(partly, name, browser, classroom))
    # A merge leaves a student's seasons under the names they typed, so the same slip needs no second merge.
    played = Player.objects.filter(student__classroom=classroom).values_list("name", "student").distinct()
    merged = {student_id for typed, student_id in played if names.key(typed) == key}
    return Recognition([student for student in everyone if student.pk in merged] if len(merged) == 1 else [])


def student_for(season: Season, name: str, recognition: Recognition) -> Student | None:
    """One of those recognised who is not in this season yet, or else a new one."""
    if season.classroom is None:
        return None
    present = set(season.players.values_list("student", flat=True))
    absent = (student for student in recognition.students if student.pk not in present)
    return next(absent, None) or add(season.classroom, name)


def add(classroom: Classroom, name: str) -> Student:
    sizes.check_room_for_students(classroom, 1)
    taken = list(classroom.students.values_list("name", flat=True))
    return classroom.students.create(name=names.told_apart(name, taken))


def name_in_play(typed: str, student: Student | None) -> str:
    """The roster's spelling only if they typed all of it: their screen must not complete a guess."""
    if student and student.on_roster and Index([(student.name, student)]).whole(typed):
        return student.name
    return typed


def rename(player: Player, name: str) -> None:
    """The old name leaves the class too, unless another season or the roster holds it."""
    with writing(player.season_id) as write:
        season = write.season
        mine, others = Player.objects.filter(pk=player.pk), season.players.exclude(pk=player.pk)
        before = Student.objects.filter(pk__in=list(mine.values_list("student", flat=True)))
        mine.update(student=None)
        before.filter(on_roster=False, players=None).delete()
        student = None
        if season.classroom and not player.is_teacher:
            student = student_for(season, name, recognise(season.classroom, name))
        mine.update(name=names.told_apart(name, list(others.values_list("name", flat=True))), student=student)


def _likeliest_first(
    namesakes: list[Student], name: str, browser: str, classroom: Classroom
) -> list[Student]:
    """A name that was picked is exact. Between typed ones, only the device that they used can tell."""
    if len(namesakes) == 1:
        return namesakes
    before = Player.objects.filter(student__in=namesakes, browser=browser).exclude(browser="")
    last_here = before.values_list("student", flat=True).last()
    stem = names.stem(name)

    def unlikeliness(student: Student) -> tuple[bool, bool, bool]:
        picked = classroom.picks_names and student.name == name
        return not picked, names.stem(student.name) != stem, student.pk != last_here

    return sorted(namesakes, key=unlikeliness)
