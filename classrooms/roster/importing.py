"""Adding a list of names to a class's roster, so that nobody is in the class twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from classrooms.common import names
from classrooms.common.grouping import by_key
from classrooms.common.refusals import Refused
from classrooms.models import Classroom, Player, Student
from classrooms.models.links import digest
from classrooms.models.seasons import Doubt
from classrooms.roster import sizes
from classrooms.roster.holding import holding
from classrooms.roster.matching import Index, Spelling
from classrooms.roster.reading.limits import MAX_STUDENTS, too_many_students


@dataclass
class Line:
    name: str
    student: Student | None = None
    """Who they are in the class already: on its roster, or by having joined under a name."""

    @property
    def is_listed(self) -> bool:
        return bool(self.student and self.student.on_roster)


@dataclass(frozen=True)
class Plan:
    lines: list[Line]
    missing: list[Student]
    """On the roster but not in this list. They stay."""

    @property
    def additions(self) -> list[Line]:
        return [line for line in self.lines if not line.is_listed]


def plan(classroom: Classroom, listed: Sequence[str]) -> Plan:
    """What importing would do. Raises Refused if the class has no room."""
    lines = [Line(name) for name in listed]
    everyone = list(classroom.students.prefetch_related("merges"))
    missing = _pair_whole_names(lines, [student for student in everyone if student.on_roster])
    unlisted = _pair_whole_names(lines, [student for student in everyone if not student.on_roster])
    missing = _pair_former_names(lines, everyone, missing)
    _pair_shortened_names(lines, unlisted, missing)
    if len(lines) + len(missing) > MAX_STUDENTS:
        raise Refused(str(too_many_students()))
    sizes.check_room_for_students(classroom, sum(line.student is None for line in lines))
    return Plan(lines, missing)


def add(classroom: Classroom, listed: Sequence[str]) -> int:
    """Returns how many the roster gained."""
    with holding(classroom):
        additions = plan(classroom, listed).additions
        adopted = [line.student for line in additions if line.student]
        taken = defaultdict(list)
        for name in classroom.students.exclude(pk__in=[s.pk for s in adopted]).values_list("name", flat=True):
            taken[names.stem(name).casefold()].append(name)
        new = []
        for line in additions:
            namesakes = taken[names.stem(line.name).casefold()]
            namesakes.append(names.told_apart(line.name, namesakes))
            student = line.student or Student(classroom=classroom)
            student.name, student.on_roster = namesakes[-1], True
            if line.student is None:
                new.append(student)
        Student.objects.bulk_update(adopted, ["name", "on_roster"])
        Student.objects.bulk_create(new)
        # The list has a line for each of them, so they are not somebody else.
        Player.objects.filter(student__in=adopted, doubt=Doubt.WHO).update(doubt="")
    return len(additions)


_CLOSEST_FIRST: tuple[Callable[[str], str], ...] = (
    names.stem,
    lambda name: Spelling.of(name).forms[0],
    lambda name: Spelling.of(name).forms[1],
)


def _pair_whole_names(lines: list[Line], students: list[Student]) -> list[Student]:
    """One student for each line, so that namesakes are counted. Returns those left over."""
    for form in _CLOSEST_FIRST:
        waiting = by_key((form(student.name), student) for student in reversed(students))
        for line in lines:
            if line.student is None and (alike := waiting.get(form(line.name))):
                line.student = alike.pop()
        paired = {line.student for line in lines}
        students = [student for student in students if student not in paired]
    return students


def as_listed(name: str) -> str:
    """Recognises a line of the school's list without keeping the name that the teacher replaced."""
    return digest(Spelling.of(name).forms[1])


def _pair_former_names(lines: list[Line], everyone: list[Student], missing: list[Student]) -> list[Student]:
    """A line that the teacher has renamed or merged away is not added back. Returns those still missing."""
    former = defaultdict(list)
    for student in everyone:
        if student.on_roster:
            # A name that was only typed may be a new classmate's, unless it is all the list has for them.
            merged = [one for one in student.merges.all() if one.on_roster or student in missing]
            for name in (*student.listed_as, *(as_listed(one.name) for one in merged)):
                former[name].append(student)
    for line in lines:
        if line.student is None and (once := former.get(as_listed(line.name))):
            line.student = once.pop()
    paired = {line.student for line in lines}
    return [student for student in missing if student not in paired]


def _pair_shortened_names(lines: list[Line], unlisted: list[Student], missing: list[Student]) -> None:
    """The “zoe” who joined is Zoë Abbott only if neither could be anyone else."""
    roster: Index[Line | None] = Index(
        [*((line.name, line) for line in lines), *((student.name, None) for student in missing)]
    )
    pairs = [
        (student, fits[0])
        for student in unlisted
        if len(fits := roster.partly(student.name) or _by_short_form(roster, student.name)) == 1 and fits[0]
    ]
    rivals = Counter(line.name for _student, line in pairs)
    for student, line in pairs:
        if line.student is None and rivals[line.name] == 1:
            line.student = student


def _by_short_form(roster: Index[Line | None], name: str) -> list[Line | None]:
    return roster.loosely(name) if len(Spelling.of(name).words) > 1 else []
