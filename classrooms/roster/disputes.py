"""Names that two children claim, or that could be either of two. Only the teacher can settle one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.db.models import QuerySet

from classrooms.common import names
from classrooms.models import Classroom, Device, Player, Student
from classrooms.models.seasons import Doubt, Proof
from classrooms.roster import corrections, devices, recognition, students


class Ruling(StrEnum):
    """On the player who raised the doubt."""

    IS = "is"
    """They are the student, and whoever else played under that name is not."""
    TWICE = "twice"
    """They are the student, who has joined twice."""
    NAMESAKE = "namesake"
    IS_NOT = "is_not"
    """The name is not theirs."""


@dataclass(frozen=True)
class Claimant:
    player: Player

    @cached_property
    def turtle(self) -> str:
        return self.player.team_seats.values_list("name", flat=True).first() or ""

    @cached_property
    def device_was(self) -> list[str]:
        """The classmates who have been on the device that started it."""
        started = self.player.devices.filter(started=True).values("browser")
        held = Device.objects.filter(
            browser__in=started, player__season__classroom__seasons=self.player.season_id
        )
        others = held.exclude(player__student=self.player.student_id).exclude(player__student=None)
        return list(dict.fromkeys(others.order_by("-pk").values_list("player__student__name", flat=True)))[:3]


@dataclass(frozen=True)
class Dispute:
    claimant: Claimant
    candidates: list[tuple[Student, list[Claimant]]]
    """Whom they may be, each with the others who are in the season as that student."""

    @property
    def player(self) -> Player:
        return self.claimant.player

    @property
    def name(self) -> str:
        return names.stem(self.player.real_name)

    @property
    def is_contested(self) -> bool:
        """Whoever they are, someone else is in the season as that student."""
        return all(rivals for _student, rivals in self.candidates)

    @property
    def claimants(self) -> list[Claimant]:
        return [*(rival for _student, rivals in self.candidates for rival in rivals), self.claimant]

    @property
    def name_was_used(self) -> bool:
        return self.player.doubt == Doubt.NAME_USED

    @property
    def students(self) -> set[int]:
        """The ids of those whose marks in this season wait. Typing “Emma” holds up no Emma Stone."""
        key, is_one = names.key(self.name), len(self.candidates) == 1
        claimed = (one for one, _rivals in self.candidates if is_one or names.key(one.name) == key)
        return {self.player.student_id or 0, *(student.pk for student in claimed)}


def among(players: QuerySet[Player]) -> list[Dispute]:
    doubted = players.exclude(doubt="").filter(removed=False, student__isnull=False)
    found = map(_dispute, doubted.select_related("student__classroom", "season"))
    return [dispute for dispute in found if dispute]


def in_season(season_id: int) -> list[Dispute]:
    return among(Player.objects.filter(season=season_id))


def in_class(classroom: Classroom) -> list[Dispute]:
    return among(Player.objects.filter(season__classroom=classroom))


def withheld(players: Iterable[Player]) -> dict[int, set[int]]:
    """For each of their seasons, by id, the ids of the students for whom no mark may be exported."""
    found: dict[int, set[int]] = defaultdict(set)
    doubted = [player.pk for player in players if player.doubt]
    for dispute in among(Player.objects.filter(pk__in=doubted)) if doubted else ():
        found[dispute.player.season_id] |= dispute.students
    return found


def settle(player: Player, ruling: Ruling, student_id: int | None = None) -> None:
    """A second click, or one in an old tab, finds nothing to settle and changes nothing."""
    if player.student is None:
        return
    with corrections.holding_all_of(player.student):
        for dispute in among(Player.objects.filter(pk=player.pk)):
            if ruling is Ruling.IS_NOT:
                _give_away(dispute.player, [])
            elif ruling is Ruling.NAMESAKE:
                _tell_apart(dispute)
            for student, rivals in dispute.candidates:
                if student.pk == student_id and ruling in (Ruling.IS, Ruling.TWICE):
                    _confirm(dispute, student, rivals, ruling)


def _dispute(player: Player) -> Dispute | None:
    own = player.student
    assert own is not None
    known = recognition.by_name(own.classroom, own.name, but_for=own)
    doubted = Player.objects.filter(student__in=known.possible, doubt=Doubt.WHO)
    # Entries that wait for a ruling themselves are nobody to be, unless they are from an earlier season.
    waiting = {
        one.student_id
        for one in doubted
        if one.season_id == player.season_id or (one.student_id or 0) > own.pk
    }
    possible = [student for student in known.possible if student.pk not in waiting]
    present = Player.objects.filter(season=player.season_id, removed=False).exclude(pk=player.pk)
    if player.doubt == Doubt.NAME_USED:
        if not present.filter(student=own).exists():
            return None
        possible = [own, *(one for one in possible if names.key(one.name) == names.key(own.name))]
    candidates = [(one, [Claimant(rival) for rival in present.filter(student=one)]) for one in possible]
    return Dispute(Claimant(player), candidates) if candidates else None


def _confirm(dispute: Dispute, student: Student, rivals: list[Claimant], ruling: Ruling) -> None:
    player = dispute.player
    assert player.student is not None
    if player.doubt == Doubt.WHO:
        student = corrections.merge(player.student, student)
    elif student != player.student:
        corrections.give(player, student)
    if ruling is Ruling.IS:
        for rival in rivals:
            _give_away(rival.player, _absent_namesakes(dispute, student))
    else:
        devices.let_go_of_idle([rival.player for rival in rivals], player)
    student.players.filter(season=player.season_id).update(doubt="", proof=Proof.VOUCHED)


def _tell_apart(dispute: Dispute) -> None:
    player = dispute.player
    assert player.student is not None
    if player.doubt == Doubt.WHO:
        player.student.players.filter(doubt=Doubt.WHO).update(doubt="")
        if player.student.name.endswith(names.UNSURE_ENDING):
            corrections.set_name(player.student, dispute.name)
        return
    # The student's other seasons stay with whoever has more to show that they are theirs.
    claimants = [player, *(rival.player for rival in dispute.candidates[0][1])]
    newcomer = min(claimants, key=lambda one: (one.proof, -one.pk))
    absent = _absent_namesakes(dispute, player.student)
    other = absent[0] if len(absent) == 1 else students.add(player.student.classroom, dispute.name)
    corrections.give(newcomer, other)
    Player.objects.filter(pk=player.pk).update(doubt="")


def _absent_namesakes(dispute: Dispute, student: Student) -> list[Student]:
    key = names.key(student.name)
    absent = (one for one, rivals in dispute.candidates if not rivals and one != student)
    return [one for one in absent if names.key(one.name) == key]


def _give_away(player: Player, namesakes: list[Student]) -> None:
    """The teacher names them afterwards. If they could be an absent namesake, that is asked next."""
    student = Student.objects.get(players=player)
    name = names.stem(namesakes[0].name) if namesakes else students.nameless(player)
    corrections.give(player, students.add(student.classroom, name, bool(namesakes)))
    if namesakes:
        Player.objects.filter(pk=player.pk).update(doubt=Doubt.WHO, proof=Proof.TYPED)
