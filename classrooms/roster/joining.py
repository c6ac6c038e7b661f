"""Letting someone into a season. A name starts a player; only a key, a device or the teacher resumes one."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from classrooms.common import codes, names
from classrooms.common.refusals import Refused
from classrooms.live import people, seating, sql, teams
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Device, Player, Season, Student
from classrooms.models.seasons import Doubt, Proof
from classrooms.roster import devices, disputes, keys, ordering, pairs, requests, sequels, students, tries
from classrooms.roster.matching import Index, names_in, resembles
from classrooms.roster.recognition import Recognition, recognise

_called = sql.prepared(
    lambda season: Player.objects.filter(season=season).values_list("pk", "student", "name", "student__name")
)
_earlier = sql.prepared(
    lambda student: Player.objects.filter(student=student).values_list("season", "doubt", "removed")
)
_moved_away = sql.prepared(
    lambda classroom, browser: Student.objects.filter(
        players__browser=browser, players__season__classroom=classroom
    ).exclude(classroom=classroom)
)


@dataclass(frozen=True)
class Arrival:
    """Who is at the door, and what they have answered so far."""

    browser: str
    name: str
    is_teacher: bool = False
    replaces: int | None = None
    """A player that this browser holds, and that they say is not theirs."""
    was_me: int | None = None
    """A player that they were shown, and that they say is theirs."""
    claims: bool = False
    """They say that they began this season on another device."""
    name_was_used: bool = False
    is_namesake: bool = False
    catches_up: bool = False
    as_typed: bool = False
    """The class could not place their name, and they go on with it all the same."""
    is_one_name: bool = False
    """Though it reads like several."""
    partner_of: int | None = None
    """A player that this browser holds, and whose turtle they come to share."""
    with_partner: bool = False
    others: str = ""
    """A partner comes after them: one who has yet to type their name, or those whose names these are."""
    key: str = ""
    typed: str = ""
    """As in `Device`."""

    @property
    def is_someone_else(self) -> bool:
        """Than whoever is in the season under that name."""
        return self.name_was_used or self.is_namesake


@dataclass
class Question(Exception):
    """Joining needs an answer first. The topic names its template in `templates/roster/join/`."""

    topic: str
    players: list[Player] = field(default_factory=list)
    student: Student | None = None
    names: list[str] = field(default_factory=list)


class WrongKey(Refused):
    status = 403


def join(season: Season, arrival: Arrival) -> Player | None:
    """None means that the teacher has been asked. Raises Question or Refused."""
    if arrival.key and not (arrival.name_was_used or arrival.partner_of):
        _settle_by_key(season, arrival)
    with writing(season.pk) as write:
        if write.season.classroom_id == season.classroom_id:
            write.season.classroom = season.classroom
        if host := _host(write, arrival):
            arrival = replace(arrival, is_teacher=host.is_teacher)
        player = _by_key(write, arrival) if arrival.key else _by_name(write, arrival)
    if player:
        devices.sign_off_others(player, arrival.browser)
    return player


def names_to_pick(season: Season) -> list[str]:
    """Only if the teacher chose that, and only while the season is open: an old code shows nobody."""
    room = season.classroom
    if season.ended_at or season.locked or not (room and room.picks_names) or room.archived:
        return []
    roster = room.students.filter(on_roster=True)
    return sorted(roster.values_list("name", flat=True), key=ordering.of_class(room))


def follow(player: Player, rerun: Season) -> None:
    """Into a linked season, as the same child with the same turtle name, with the partners beside them."""
    with writing(rerun.pk) as write:
        if rerun.players.filter(browser=player.browser).exists():
            return
        _check_in_class(rerun, player.student)
        if player.student_id and rerun.players.filter(student=player.student_id).exists():
            raise Refused(_("You are in that season on another device. Type its code to move here."))
        arrival = Arrival(player.browser, player.name, player.is_teacher)
        _check_open(write.season, arrival)
        first = _admit(
            write, arrival, _again(player), player.team_seats.values_list("name", flat=True).last() or ""
        )
        first.devices.update(shared=devices.is_shared(player))
        beside = devices.held_with(player).filter(removed=False, student__classroom=rerun.classroom_id)
        for partner in list(beside.exclude(student__players__season=rerun)):
            _admit(write, replace(arrival, partner_of=first.pk), _again(partner))


def _settle_by_key(season: Season, arrival: Arrival) -> None:
    """A namesake who began without their own key types it on the same device, and so says which they are."""
    for dispute in disputes.among(season.players.filter(browser=arrival.browser, doubt=Doubt.WHO)):
        holder = keys.holder_of(season, arrival.key)
        if holder and not holder.key and (holder.student, []) in dispute.candidates:
            if arrival.was_me != dispute.player.pk:
                raise Question("under_your_name", [dispute.player])
            disputes.settle(dispute.player, disputes.Ruling.IS, holder.student.pk)


def _again(player: Player) -> Player:
    again = Player(student=player.student, name=player.name, key=player.key, extra_time=player.extra_time)
    again.proof = max(player.proof, Proof.EARLIER)
    return again


def _host(write: Writing, arrival: Arrival) -> Player | None:
    if arrival.partner_of is None:
        return None
    if host := write.season.players.filter(pk=arrival.partner_of, browser=arrival.browser).first():
        return host
    raise Refused(_("This device no longer plays that turtle. Type the code to join again."))


def _check_is_one(season: Season, arrival: Arrival) -> None:
    """“Ortiz, Sam” and “Ramón y Cajal” are one name each, which only the class's list or the child knows."""
    several = names_in(arrival.name, teams.MOST)
    if len(several) > 1 and not arrival.is_one_name:
        listed = Student.objects.filter(classroom=season.classroom_id, on_roster=True)
        if not Index((student.name, student) for student in listed).whole(arrival.name):
            raise Question("two_names", names=several)


def _ask_teacher(write: Writing, arrival: Arrival, players: list[Player]) -> None:
    if (host := _host(write, arrival)) and len(players) == 1:
        pairs.check_room(host, players[0])
    requests.ask(players, arrival.browser, as_partner=host is not None)


def _by_name(write: Writing, arrival: Arrival) -> Player | None:
    season = write.season
    _check_is_one(season, arrival)
    known = Recognition()
    if season.classroom and not arrival.is_teacher:
        known = recognise(season.classroom, arrival.name, arrival.browser, arrival.typed)
    present, here = _present_and_here(season, arrival, known)
    elsewhere = [one for one in present if one not in here]
    if arrival.partner_of:
        if present and not (elsewhere or arrival.is_someone_else):
            raise Question("already_here", present)
        # Whoever is on this device already is not the one who comes.
        known = replace(known, last_here=None) if known.last_here in here else known
    elif here:
        disowned = next((one for one in here if one.pk == arrival.replaces), None)
        is_their_partner = disowned not in present and len(elsewhere) < len(present)
        if disowned is None or is_their_partner:
            return _back_on_their_device(here, arrival, known, present)
    if not known.students:
        _check_has_not_moved(season, arrival)
    if present and arrival.claims:
        _ask_teacher(write, arrival, elsewhere)
        return None
    if known.corrected_to and not (arrival.as_typed or arrival.is_someone_else):
        raise Question("corrected", student=known.corrected_to)
    proved = _proved_by_device(known, arrival)
    if present and not arrival.is_someone_else and (not proved or _is_among(present, proved)):
        if known.needs_more and not (arrival.as_typed or proved):
            raise Question("last_name")
        raise Question("same_name")
    _check_open(season, arrival)
    if season.classroom is None or arrival.is_teacher:
        name = names.told_apart(arrival.name, list(season.players.values_list("name", flat=True)))
        return _admit(write, arrival, Player(name=name))
    player = (
        Player(student=proved, proof=Proof.EARLIER) if proved else _placed(season, arrival, known, present)
    )
    player.student = player.student or students.add(season.classroom, arrival.name, bool(player.doubt))
    # The class's spelling only if they typed all of it: their screen must not complete a guess.
    is_whole = not player.doubt and Index([(player.student.name, True)]).whole(arrival.name)
    player.name = player.student.name if is_whole else arrival.name
    return _admit(write, arrival, player)


def _present_and_here(
    season: Season, arrival: Arrival, known: Recognition
) -> tuple[list[Player], list[Player]]:
    """The players whom the name may stand for, and those on this device. Usually there are none."""
    possible, key = {student.pk for student in known.possible}, names.key(arrival.name)
    named = [
        pk
        for pk, student, typed, listed in _called(season.pk)
        if student in possible or key in (names.key(typed), names.key(listed or typed))
    ]
    present = (
        Player.objects.select_related("student").filter(pk__in=named).exclude(students.THROWN_OUT)
        if named
        else []
    )
    return list(present), people.held_by(season.pk, arrival.browser)


def _is_among(players: list[Player], student: Student) -> bool:
    return any(player.student_id == student.pk for player in players)


def _back_on_their_device(
    here: list[Player], arrival: Arrival, known: Recognition, present: list[Player]
) -> Player:
    holder = next((one for one in here if one in present), None)
    if holder is None:
        raise Question("same_device", here)
    could_be_another = known.possible and not known.means_only(holder.student)
    # A form that is sent twice finds its own player, which has made no choice yet.
    if could_be_another and arrival.was_me != holder.pk and tries.have_chosen([holder]):
        raise Question("last_time", [holder])
    if holder.waits and not holder.removed:
        teams.give_keyboard(holder)
    return holder


def _proved_by_device(known: Recognition, arrival: Arrival) -> Student | None:
    """Devices are swapped, so among namesakes it counts only if they also know its last turtle."""
    last = known.last_here
    if last is None or arrival.replaces:
        return None
    if known.means_only(last.student) or arrival.was_me == last.pk:
        return last.student
    raise Question("last_time", [last])


def _placed(season: Season, arrival: Arrival, known: Recognition, present: list[Player]) -> Player:
    """Whose player it is by name alone. Without a student, it is to be a new one."""
    if arrival.name_was_used and present:
        only = known.students[0] if known.students and known.means_only(known.students[0]) else None
        return Player(student=only) if only else Player(doubt=Doubt.WHO)
    absent = [student for student in known.students if not _is_among(present, student)]
    might_be = [student for student in known.near if not _is_among(present, student)]
    is_open = bool(might_be) or _is_a_toss_up(absent, known)
    if not arrival.as_typed:
        if not known.on_roster and names_to_pick(season):
            raise Question("pick")
        if is_open and known.needs_more:
            raise Question("last_name")
        if is_open and not might_be:
            raise Question("namesakes")
    if absent and not is_open:
        return Player(student=absent[0])
    return Player(doubt=Doubt.WHO if is_open or known.students else "")


def _is_a_toss_up(absent: list[Student], known: Recognition) -> bool:
    """Several namesakes could be meant, and choosing would put results beside those of the wrong one."""
    if len(absent) < 2 or (known.picked and absent[0] == known.students[0]):
        return False
    first = absent[0]
    alike = [one for one in absent if names.stem(one.name).casefold() == names.stem(first.name).casefold()]
    # A roster's entry is likelier than a stray one, and “José” than “Jose” for someone who typed the accent.
    rivals = [one for one in alike if one.on_roster == first.on_roster]
    return len(rivals) > 1


def _by_key(write: Writing, arrival: Arrival) -> Player | None:
    holder = keys.holder_of(write.season, arrival.key)
    if holder is None:
        raise WrongKey(_("That key is not one of this class. Check it, or ask your teacher for yours."))
    student, is_own = holder.student, not holder.key
    theirs = tries.of_each(write.season.players.filter(student=student)).get(student.pk, [])
    present = [one for one in theirs if not write.season.players.filter(students.THROWN_OUT, pk=one.pk)]
    if is_own:
        # Anyone could have typed their name, so they say whether it was them.
        opens = [one for one in present if one.proof == Proof.VOUCHED or one.pk == arrival.was_me]
    else:
        opens = [one for one in theirs if one.key == holder.key]
    if opens:
        if host := _host(write, arrival):
            _check_open(write.season, arrival)
            pairs.bring_in(write, opens[0], host)
        people.hand_over(write, opens[0], arrival.browser, by_key=True, knows_key=is_own)
        return opens[0]
    if present and not arrival.name_was_used:
        if is_own:
            raise Question("under_your_name", present)
        if not arrival.claims:
            raise Question("same_name")
        _ask_teacher(write, arrival, present)
        return None
    _check_in_class(write.season, student)
    _check_open(write.season, arrival)
    # A key that a screen showed tells no more of the name than was typed on that screen.
    before = student.players.filter(key=holder.key).last()
    player = Player(student=student, name=before.name if before else student.name)
    player.key, player.proof = holder.key or codes.new_key(), Proof.VOUCHED if is_own else Proof.EARLIER
    _admit(write, Arrival(arrival.browser, "", partner_of=arrival.partner_of), player)
    player.devices.update(by_key=True, knows_key=is_own)
    return player


def _check_has_not_moved(season: Season, arrival: Arrival) -> None:
    for student in _moved_away(season.classroom_id or 0, arrival.browser):
        if resembles(arrival.name, student.name):
            _check_in_class(season, student)


def _check_in_class(season: Season, student: Student | None) -> None:
    if student and student.classroom_id != season.classroom_id:
        raise Refused(_("You have moved to another class. Ask your teacher for its code."))


def _check_open(season: Season, arrival: Arrival) -> None:
    # A partner plays nothing anew, and a lesson's writing comes after its game is over.
    if arrival.partner_of and not (season.locked or season.self_paced):
        return
    refusal = _refusal(season)
    if season.ended_at and not (arrival.catches_up and not refusal):
        if not refusal:
            raise Question("catch_up")
        if sequels.next_season(season):
            raise Question("moved_on")
    if refusal:
        raise Refused(refusal)


def _refusal(season: Season) -> str:
    if season.ended_at and season.only_at_tables and not season.locked:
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


def _admit(write: Writing, arrival: Arrival, player: Player, turtle: str = "") -> Player:
    season = write.season
    use = devices.use_of(season.pk, arrival.browser)
    if not arrival.is_teacher:
        devices.check_may_start(use)
    if host := _host(write, arrival):
        pairs.check_room(host)
    released = [] if host else people.release(write, arrival.browser)
    if player.student:
        earlier = _earlier(player.student.pk)
        if any(doubt == Doubt.WHO and not removed for _season, doubt, removed in earlier):
            player.doubt = Doubt.WHO
        if any(season_id == season.pk for season_id, *_rest in earlier):
            player.doubt = Doubt.NAME_USED
    player.season, player.browser, player.is_teacher = season, arrival.browser, arrival.is_teacher
    player.late, player.waits = season.overdue, host is not None
    player.save()
    Device.objects.create(player=player, browser=arrival.browser, typed=arrival.typed, started=True)
    if host:
        seating.check_room(write, 0)
        pairs.team_up(write, player, host)
        teams.settle(host.pk)
        Device.objects.filter(player__in=devices.held_with(host), browser=host.browser).update(shared=True)
    else:
        seating.seat_player(write, player, turtle)
    if released:
        people.go_on_without(write, released)
    touches_others = use.holds or released or player.doubt or season.table_size
    write.reach, write.only_for = (Reach.ROOM, None) if touches_others else (Reach.MATCH, player.pk)
    return player
