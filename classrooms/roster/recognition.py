"""Whom a typed name may stand for, by the class's list and by what the device is signed in as."""

from dataclasses import dataclass, field, replace

from django.db.models import F, QuerySet

from classrooms.common import names
from classrooms.live import sql
from classrooms.models import Classroom, Device, Merge, Player, Student
from classrooms.roster import students
from classrooms.roster.matching import Index, Spelling, could_be, resembles


@dataclass(frozen=True)
class Recognition:
    students: list[Student] = field(default_factory=list)
    """Those whom the name stands for, likeliest first. Several are namesakes."""
    near: list[Student] = field(default_factory=list)
    """Those whom it only might stand for, such as two Emmas. Nothing is put down to them by name alone."""
    needs_more: bool = False
    """A last name would tell."""
    picked: bool = False
    """The first of `students` was chosen from the list, which tells namesakes apart."""
    last_here: Player | None = None
    """The latest player of one of them that this device still holds."""
    corrected_to: Student | None = None
    """Whom the teacher gave the season to, when this device last typed this name."""

    @property
    def on_roster(self) -> bool:
        return any(student.on_roster for student in self.students)

    @property
    def possible(self) -> list[Student]:
        return [*self.students, *self.near]

    def means_only(self, student: Student | None) -> bool:
        if self.picked:
            return self.students[0] == student
        return not self.near and self.students == [student]


@sql.prepared
def _still_held(classroom_id: int, browser: str) -> QuerySet[Device]:
    """The latest first."""
    held = Device.objects.filter(browser=browser, player__browser=browser)
    in_class = held.filter(player__season__classroom=classroom_id, player__student__classroom=classroom_id)
    return in_class.select_related("player__student").order_by("-pk")


_student = sql.prepared(lambda pk: Student.objects.filter(pk=pk))
_played_as = sql.prepared(
    lambda classroom: (
        Player.objects.filter(student__classroom=classroom)
        .exclude(name=F("student__name"))
        .values_list("student", "name")
        .order_by()
        .distinct()
    )
)
_merged_as = sql.prepared(
    lambda classroom: Merge.objects.filter(into__classroom=classroom).values_list("into", "name")
)


def recognise(classroom: Classroom, name: str, browser: str = "", typed: str = "") -> Recognition:
    """`typed` is as in `Device`."""
    found = by_name(classroom, name)
    for device in _still_held(classroom.pk, browser):
        player = device.player
        if player.student in (found.students[:1] if found.picked else found.possible):
            return replace(found, last_here=player)
        if typed and device.typed == typed and not found.picked:
            return replace(found, corrected_to=player.student)
    return found


def by_name(classroom: Classroom, name: str, but_for: Student | None = None) -> Recognition:
    typed, key = Spelling.of(name), names.key(name)
    used, merged = (
        [pk for pk, other in read(classroom.pk) if names.key(other) == key]
        for read in (_played_as, _merged_as)
    )
    # Usually one or none, however large the class.
    everyone = [
        student
        for pk, listed in students.names_in(classroom.pk)
        if typed.resembles(Spelling.of(listed)) or pk in used or pk in merged
        for student in _student(pk)
        if student != but_for
    ]
    is_one_word = len(typed.words) == 1
    roster = Index((student.name, student) for student in everyone if student.on_roster)
    others = Index((student.name, student) for student in everyone if not student.on_roster)
    unlisted = _likeliest_first(others.whole(name), name)
    if whole := roster.whole(name):
        picked = classroom.picks_names and any(student.name == name for student in whole)
        return Recognition([*_likeliest_first(whole, name, picked), *unlisted], picked=picked)
    partly = roster.partly(name) or ([] if is_one_word else roster.loosely(name))
    if unlisted:
        near = partly if is_one_word else []
        return Recognition(unlisted, near, needs_more=bool(near))
    sure, unsure = _called_so(name, [one for one in everyone if one.pk in used + merged], merged)
    meant = [student for student in everyone if student in partly or student in sure]
    if len({Spelling.of(student.name) for student in meant}) == 1:
        return Recognition(_likeliest_first(meant, name))
    near = meant or list(dict.fromkeys((*roster.loosely(name), *others.loosely(name), *unsure)))
    return Recognition(near=near, needs_more=bool(meant) or (is_one_word and near != unsure))


def _called_so(name: str, called: list[Student], merged: list[int]) -> tuple[list[Student], list[Student]]:
    """Of those who have gone by this name before: where it is surely theirs, and where it may not be.

    Without a roster, a merged name may be that of a classmate who has yet to come.
    """
    sure = [one for one in called if one.on_roster or _are_akin(name, one.name) or merged.count(one.pk) > 1]
    return sure, [student for student in called if student not in sure]


def _are_akin(typed: str, name: str) -> bool:
    shared = set(Spelling.of(typed).words) & set(Spelling.of(name).words)
    return bool(shared) or could_be(typed, name) or resembles(typed, name)


def _likeliest_first(namesakes: list[Student], name: str, picked: bool = False) -> list[Student]:
    stem = names.stem(name)
    return sorted(
        namesakes, key=lambda one: (not (picked and one.name == name), names.stem(one.name) != stem)
    )
