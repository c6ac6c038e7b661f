"""Letting someone into a season: as who they were, or as someone new, but never twice."""

from dataclasses import dataclass, field

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classrooms.live import people, seating
from classrooms.live.writing import Writing, writing
from classrooms.models import Claim, Device, Player, Season, Student
from classrooms.refusals import Refused
from classrooms.roster import devices, keys, names, ordering, sequels, students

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
    """The player whom they say they are, by id or by `ticket`."""
    is_namesake: bool = False
    catches_up: bool = False
    as_typed: bool = False
    """The class could not place their name, and they go on with it all the same."""
    key: str = ""
    typed: str = ""
    """As in `Device`."""


@dataclass
class Question(Exception):
    """Joining needs an answer first.

    The topic is `same_device`, `same_name`, `corrected`, `catch_up`, `moved_on`, `pick`, `last_name` or
    `namesakes`.
    """

    topic: str
    players: list[Player] = field(default_factory=list)
    student: Student | None = None


class WrongKey(Refused):
    status = 403


def join(season: Season, arrival: Arrival) -> Player | None:
    """None means that the teacher has been asked. Raises Question or Refused."""
    with writing(season.pk) as write:
        if arrival.key:
            return _by_key(write, arrival)
        players = write.season.players.select_related("student")
        everyone, holder = (
            players.exclude(students.THROWN_OUT),
            players.filter(browser=arrival.browser).first(),
        )
        known = _recognised(write.season, arrival, holder)
        meant, key = {student.pk for student in known.students}, names.key(arrival.name)
        namesakes = [one for one in everyone if names.key(one.name) == key or one.student_id in meant]
        if holder and holder.pk != arrival.replaces:
            if holder in namesakes:
                return holder
            raise Question("same_device", [holder])
        if claimed := next((one for one in namesakes if arrival.claims in (one.pk, ticket(one))), None):
            return _claim(claimed, arrival.browser)
        if known.corrected_to and not (arrival.as_typed or arrival.is_namesake):
            raise Question("corrected", student=known.corrected_to)
        expected_here = known.known_here in students.absent_from(write.season, known)
        if namesakes and not (arrival.is_namesake or expected_here):
            raise Question("same_name", namesakes)
        _check_open(write.season, arrival)
        if not (arrival.as_typed or arrival.is_teacher or known.known_here):
            _ask_for_more(write.season, known)
        _give_back(write.season, known)
        student = None if arrival.is_teacher else students.student_for(write.season, arrival.name, known)
        name = student.name if student and known.renamed else students.name_in_play(arrival.name, student)
        return _admit(write, arrival, student, name)


def ticket(player: Player) -> int:
    """Stands for a player before a stranger. Ids run in order of arrival, as the projector's list does."""
    return int(salted_hmac("ticket", str(player.pk)).hexdigest()[:13], 16)


def names_to_pick(season: Season) -> list[str]:
    """Only if the teacher chose that, and only while the season is open: an old code shows nobody."""
    if season.ended_at or season.locked:
        return []
    roster = Student.objects.filter(
        classroom__seasons=season, classroom__picks_names=True, classroom__archived=False, on_roster=True
    )
    return sorted(roster.values_list("name", flat=True), key=ordering.of_class(season.classroom))


def follow(player: Player, rerun: Season) -> None:
    """Into a linked season, as the same student with the same turtle name."""
    with writing(rerun.pk) as write:
        everyone = rerun.players.all()
        if any(other.browser == player.browser for other in everyone):
            return
        if player.student_id and any(other.student_id == player.student_id for other in everyone):
            raise Refused(_("You are in that season on another device. Type its code to move here."))
        _check_open(write.season, Arrival(player.browser, player.name))
        arrival = Arrival(player.browser, player.name, player.is_teacher)
        turtle = player.seats.values_list("name", flat=True).last() or ""
        _admit(write, arrival, player.student, player.name, turtle, player.extra_time)


def _by_key(write: Writing, arrival: Arrival) -> Player:
    holder = keys.holder_of(write.season, arrival.key)
    if holder is None:
        raise WrongKey(_("That key is not one of this class. Check it, or ask your teacher for yours."))
    if holder.player:
        people.hand_over(write, holder.player, arrival.browser, holder.trusted, by_key=True)
        return holder.player
    _check_open(write.season, arrival)
    player = _admit(write, Arrival(arrival.browser, ""), holder.student, holder.student.name)
    player.devices.update(trusted=True, by_key=True)
    return player


def _claim(player: Player, browser: str) -> Player | None:
    if player.browser == browser:
        return player
    Claim.objects.filter(player__season=player.season_id, browser=browser).exclude(player=player).delete()
    Claim.objects.get_or_create(player=player, browser=browser)
    oldest = list(player.claims.order_by("-pk").values_list("pk", flat=True)[CLAIMS_PER_PLAYER:])
    player.claims.filter(pk__in=oldest).delete()
    return None


def _check_open(season: Season, arrival: Arrival) -> None:
    refusal = _refusal(season)
    if season.ended_at and not (arrival.catches_up and not refusal):
        if not refusal:
            raise Question("catch_up")
        if sequels.next_season(season):
            raise Question("moved_on")
    if refusal:
        raise Refused(refusal)


def _refusal(season: Season) -> str:
    if season.ended_at and season.table_size and not season.locked:
        return _("This game is over, and it can't be played alone. You can join its rematch.")
    if season.ended_at and season.self_paced:
        return _("This season has closed. If you still need to play it, ask your teacher to reopen it.")
    if season.ended_at and (season.locked or not season.started_at):
        return _("This season is over. Ask your teacher for the new code.")
    if season.locked:
        return _("Your teacher has locked this season. Ask them to unlock it.")
    if season.ended_at and sequels.deck_in_use(season):
        return _("This season is over. You can catch up once the other classes have played it too.")
    return ""


def _recognised(season: Season, arrival: Arrival, holder: Player | None) -> students.Recognition:
    if arrival.is_teacher or season.classroom is None:
        return students.Recognition()
    not_me = holder.student_id if holder and holder.pk == arrival.replaces else None
    return students.recognise(season.classroom, arrival.name, arrival.browser, arrival.typed, not_me)


def _ask_for_more(season: Season, known: students.Recognition) -> None:
    if not known.on_roster and names_to_pick(season):
        raise Question("pick")
    if not known.on_roster and known.needs_more:
        raise Question("last_name")
    if students.is_a_toss_up(season, known):
        raise Question("namesakes")


def _give_back(season: Season, known: students.Recognition) -> None:
    """A namesake who came first, on a strange device, was taken for this device's student by name alone."""
    if known.known_here is None:
        return
    theirs = Device.objects.filter(player__student=known.known_here)
    for player in season.players.filter(student=known.known_here):
        familiar = theirs.exclude(player=player).values("browser")
        if not (player.devices.filter(trusted=True) | player.devices.filter(browser__in=familiar)).exists():
            others = students.Recognition(known.students[1:])
            player.student = students.student_for(season, player.name, others)
            player.name = students.name_in_play(player.name, player.student)
            player.save(update_fields=["student", "name"])


def _admit(
    write: Writing,
    arrival: Arrival,
    student: Student | None,
    name: str,
    turtle: str = "",
    extra_time: bool = False,
) -> Player:
    if not arrival.is_teacher:
        devices.check_may_start(write.season, arrival.browser)
    released, trusted = people.release(write, arrival.browser), devices.is_trusted(student, arrival.browser)
    if student is None:
        name = names.told_apart(name, list(write.season.players.values_list("name", flat=True)))
    player = write.season.players.create(
        student=student,
        name=name,
        browser=arrival.browser,
        is_teacher=arrival.is_teacher,
        extra_time=extra_time,
        late=write.season.overdue,
    )
    player.devices.create(browser=arrival.browser, typed=arrival.typed, started=True, trusted=trusted)
    seating.seat_player(write, player, turtle)
    people.go_on_without(write, released)
    return player
