"""Letting someone into a season: as who they were, or as someone new, but never twice."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classrooms.live import people, seating
from classrooms.live.writing import Writing, writing
from classrooms.models import Claim, Player, Season, Student
from classrooms.refusals import Refused
from classrooms.roster import names, students

CLAIMS_PER_PLAYER = 3


@dataclass(frozen=True)
class Arrival:
    """Who is at the door, and what they have answered so far."""

    browser: str
    name: str
    is_teacher: bool = False
    replaces: int | None = None
    """The player whom this browser holds, and whom they say they are not."""
    claims: int | None = None
    """The player whom they say they are."""
    is_namesake: bool = False
    catches_up: bool = False
    as_typed: bool = False
    """The roster could not place their name, and they go on with it all the same."""


@dataclass
class Question(Exception):
    """Joining needs an answer first: `same_device`, `same_name`, `catch_up`, `pick` or `last_name`."""

    topic: str
    players: list[Player] = field(default_factory=list)


def join(season: Season, arrival: Arrival) -> Player | None:
    """None means that the teacher has been asked. Raises Question or Refused."""
    with writing(season.pk) as write:
        everyone = list(write.season.players.all())
        known = _recognised(write.season, arrival)
        meant = {student.pk for student in known.students}
        namesakes = [
            player
            for player in everyone
            if names.key(player.name) == names.key(arrival.name) or player.student_id in meant
        ]
        holder = next((player for player in everyone if player.browser == arrival.browser), None)
        if holder and holder.pk != arrival.replaces:
            if holder in namesakes:
                return holder
            raise Question("same_device", [holder])
        if claimed := next((player for player in namesakes if player.pk == arrival.claims), None):
            return _claim(claimed, arrival.browser)
        if namesakes and not arrival.is_namesake:
            raise Question("same_name", namesakes)
        _check_open(write.season, arrival)
        if not (known.on_roster or arrival.as_typed or arrival.is_teacher):
            if names_to_pick(write.season):
                raise Question("pick")
            if known.needs_more:
                raise Question("last_name")
        return _admit(write, arrival, known, [player.name for player in everyone])


def names_to_pick(season: Season) -> list[str]:
    """Only if the teacher chose that, and only while the season is open: an old code shows nobody."""
    if season.ended_at or season.locked:
        return []
    roster = Student.objects.filter(
        classroom__seasons=season, classroom__picks_names=True, classroom__archived=False, on_roster=True
    )
    return sorted(roster.values_list("name", flat=True), key=names.key)


def follow(player: Player, rerun: Season) -> None:
    """Into a linked season, as the same student with the same turtle name."""
    with writing(rerun.pk) as write:
        everyone = rerun.players.all()
        if any(other.browser == player.browser for other in everyone):
            return
        if player.student_id and any(other.student_id == player.student_id for other in everyone):
            raise Refused(_("You are in that season on another device. Type its code to move here."))
        _check_open(write.season, Arrival(player.browser, player.name))
        follower = rerun.players.create(
            student=player.student,
            name=names.told_apart(player.name, [other.name for other in everyone]),
            browser=player.browser,
            is_teacher=player.is_teacher,
            extra_time=player.extra_time,
        )
        seating.seat_player(write, follower, player.seats.values_list("name", flat=True).last() or "")


def _claim(player: Player, browser: str) -> Player | None:
    if player.browser == browser:
        return player
    Claim.objects.filter(player__season=player.season_id, browser=browser).exclude(player=player).delete()
    Claim.objects.get_or_create(player=player, browser=browser)
    oldest = list(player.claims.order_by("-pk").values_list("pk", flat=True)[CLAIMS_PER_PLAYER:])
    player.claims.filter(pk__in=oldest).delete()
    return None


def _check_open(season: Season, arrival: Arrival) -> None:
    if season.ended_at and season.table_size and not season.locked:
        raise Refused(_("This game is over, and it can't be played alone. You can join its rematch."))
    if season.ended_at and (season.self_paced or season.locked or not season.started_at):
        raise Refused(_("This season is over. Ask your teacher for the new code."))
    if season.locked:
        raise Refused(_("Your teacher has locked this season. Ask them to unlock it."))
    if season.ended_at and not arrival.catches_up:
        raise Question("catch_up")


def _recognised(season: Season, arrival: Arrival) -> students.Recognition:
    if arrival.is_teacher or season.classroom is None:
        return students.Recognition()
    return students.recognise(season.classroom, arrival.name, arrival.browser)


def _admit(write: Writing, arrival: Arrival, known: students.Recognition, taken: list[str]) -> Player:
    people.release(write, arrival.browser)
    student = None if arrival.is_teacher else students.student_for(write.season, arrival.name, known)
    player = write.season.players.create(
        student=student,
        name=names.told_apart(students.name_in_play(arrival.name, student), taken),
        browser=arrival.browser,
        is_teacher=arrival.is_teacher,
    )
    seating.seat_player(write, player)
    return player
