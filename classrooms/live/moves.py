"""Taking a player's choice. However it arrives, and however often, it comes through `submit`."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from classrooms.catalogue import GAMES
from classrooms.live import rounds, waiting
from classrooms.live.log import Kind
from classrooms.live.stage import Playing, Stage, stage_of
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Entry, Move, Seat
from classrooms.refusals import Refused, Stale
from games.contract import Choice, IllegalMove


@dataclass(frozen=True)
class Submission:
    seat: int
    round: int
    sequence: int
    choice: Choice


def submit(season_id: int, browser: str, sent: Submission) -> int:
    """Saves the choice and returns the season's revision. Raises Refused or IllegalMove."""
    with writing(season_id, Reach.MOVES) as write:
        stage = stage_of(season_id, write.stamp)
        seat = _own_seat(stage, browser, sent.seat)
        playing = stage.matches[seat.match_id]
        in_time = sent.round == playing.match.round and not playing.match.is_over
        if seat.away:
            # Even a click that comes too late shows that they are back.
            write.ledger(seat.match_id).match.seats.filter(pk=seat.pk).update(missed=0)
        if in_time:
            _take(write, stage, playing, sent)
    if not in_time and not _was_counted(playing, sent):
        raise Stale(_("Too late: that call had already closed, so this click did not count."))
    return write.revision


def _own_seat(stage: Stage, browser: str, number: int) -> Seat:
    player = stage.player_with(browser)
    if player and player.removed:
        raise Refused(_("Your teacher has taken you out of this season."))
    for seat in stage.seats_of(player) if player else []:
        if seat.number == number:
            return seat
    raise Refused(_("This device no longer plays that turtle. Type the code to join again."))


def _take(write: Writing, stage: Stage, playing: Playing, sent: Submission) -> None:
    match, choice = playing.match, sent.choice
    if stage.season.paused and not match.solo and choice.move:
        raise Refused(_("The game is paused. Choose again when your teacher goes on."))
    try:
        takes_effect_now = GAMES[stage.season.game].act(playing.state, sent.seat, choice) is not None
    except IllegalMove:
        if _was_counted(playing, sent):
            return
        raise
    if takes_effect_now:
        _enter_now(write, playing, sent)
        return
    _store(playing, sent)
    if (
        choice.move
        and rounds.closes_by_itself(stage.season, match)
        and waiting.everyone_chose(playing.seats.values(), playing.status, rounds.chosen_seats(match))
    ):
        rounds.close(write, write.ledger(match.pk))


def _enter_now(write: Writing, playing: Playing, sent: Submission) -> None:
    acts = Entry.objects.filter(match=playing.match, kind=Kind.ACT, data__seat=sent.seat)
    if not acts.filter(data__sequence__gte=sent.sequence).exists():
        write.ledger(playing.match.pk).enter(
            Kind.ACT, seat=sent.seat, move=sent.choice.move, draft=sent.choice.draft, sequence=sent.sequence
        )


def _store(playing: Playing, sent: Submission) -> None:
    key = {"match": playing.match, "round": sent.round, "seat": sent.seat}
    values = {"move": sent.choice.move, "draft": sent.choice.draft, "sequence": sent.sequence}
    standing = Move.objects.filter(**key).values_list("sequence", flat=True).first()
    if standing is None:
        Move.objects.create(**key, **values)
    elif standing < sent.sequence:
        Move.objects.filter(**key).update(**values)


def _was_counted(playing: Playing, sent: Submission) -> bool:
    """Whether this repeats a choice that was taken before, perhaps because our answer was lost."""
    match, move = playing.match, sent.choice.move
    return (
        Move.objects.filter(match=match, round=sent.round, seat=sent.seat, move=move)
        .exclude(move="")
        .exists()
        or Entry.objects.filter(match=match, kind=Kind.ACT, data__seat=sent.seat, data__move=move).exists()
    )
