"""Taking players' choices. However one arrives, and however often, it comes through `submit_all`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused, Stale
from classrooms.common.sent import Number, read
from classrooms.live import policies, rounds, standing, waiting
from classrooms.live.log import Kind
from classrooms.live.reading import stage_of
from classrooms.live.rulebooks import rules_of
from classrooms.live.stage import Playing, Stage
from classrooms.live.standing import Standing
from classrooms.live.writing import Reach, Writing, writing
from classrooms.models import Entry, Move, Seat
from classrooms.models.play import DRAFT_LENGTH, MOVE_LENGTH
from games.contract import Choice, IllegalMove

_FIELDS: dict[str, forms.Field] = {
    "seat": Number(),
    "round": Number(),
    "sequence": Number(),
    "move": forms.CharField(max_length=MOVE_LENGTH, required=False),
    "draft": forms.CharField(max_length=DRAFT_LENGTH, required=False),
}


@dataclass(frozen=True)
class Submission:
    seat: int
    round: int
    sequence: int
    choice: Choice

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Submission":
        """From the fields that a page sends. Raises Malformed."""
        sent = read(data, **_FIELDS)
        return cls(sent["seat"], sent["round"], sent["sequence"], Choice(sent["move"], sent["draft"]))


Outcome = int | Refused | IllegalMove
"""The season's revision with the choice saved, or why it was not."""


def submit(season_id: int, browser: str, sent: Submission) -> int:
    """Saves the choice and returns the season's revision. Raises Refused or IllegalMove."""
    [outcome] = submit_all(season_id, [(browser, sent)])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def submit_all(season_id: int, arrivals: Sequence[tuple[str, Submission]]) -> list[Outcome]:
    """Choices that came together, each with its browser. They share a lock, a write and a commit."""
    outcomes: list[Outcome] = []
    while len(outcomes) < len(arrivals):
        with writing(season_id, Reach.MOVES) as write:
            batch = _Batch(write, stage_of(season_id, write.stamp))
            outcomes += batch.take(arrivals[len(outcomes) :])
            if write.reach is Reach.MOVES and not batch.accepted:
                transaction.set_rollback(True)
    return outcomes


class _Batch:
    def __init__(self, write: Writing, stage: Stage) -> None:
        self.accepted = False
        self._write, self._stage = write, stage
        self._standing: dict[int, dict[int, Standing]] = {}
        """By match and seat."""
        self._unsaved: dict[int, Standing] = {}
        self._moved_in: dict[int, list[Playing]] = {}
        """Matches that close together, by the first of them."""

    def take(self, arrivals: Sequence[tuple[str, Submission]]) -> list[Outcome]:
        """It stops after one that changes a match, as the rest must be judged by the new stage."""
        outcomes: list[Outcome] = []
        for browser, sent in arrivals:
            try:
                self._judge(browser, sent)
                outcomes.append(self._write.revision)
                self.accepted = True
            except (Refused, IllegalMove) as refusal:
                outcomes.append(refusal)
            if self._write.reach is not Reach.MOVES:
                break
        standing.save(self._unsaved)
        for group in self._moved_in.values():
            self._close_if_ready(group)
        return outcomes

    def _judge(self, browser: str, sent: Submission) -> None:
        seat = _own_seat(self._stage, browser, sent.seat)
        playing = self._stage.matches[seat.match_id]
        in_time = sent.round == playing.match.round and not playing.match.is_over
        if in_time:
            self._take(playing, sent)
        if seat.away:
            # Even a click that comes too late shows that they are back.
            self._write.ledger_of(playing).match.seats.filter(pk=seat.pk).update(missed=0)
        if not in_time and not _was_counted(playing, sent):
            raise _too_late()

    def _take(self, playing: Playing, sent: Submission) -> None:
        season, choice = self._stage.season, sent.choice
        if season.paused and policies.of(playing.match).is_led and choice.move:
            raise Refused(_("The game is paused. Choose again when it goes on."))
        try:
            takes_effect_now = (
                rules_of(season, playing.match).act(playing.state, sent.seat, choice) is not None
            )
        except IllegalMove:
            if _was_counted(playing, sent):
                return
            raise
        if takes_effect_now:
            _enter_now(self._write, playing, sent)
        else:
            self._store(playing, sent)

    def _store(self, playing: Playing, sent: Submission) -> None:
        match_id, choice = playing.match.pk, sent.choice
        stands = self._standing_in(playing)
        if sent.seat not in stands or stands[sent.seat].sequence < sent.sequence:
            made = Standing(match_id, sent.round, choice.move, choice.draft, sent.sequence)
            stands[sent.seat] = self._unsaved[sent.seat] = made
        if choice.move:
            group = policies.of(playing.match).in_step_with(self._stage, playing)
            self._moved_in[group[0].match.pk] = group

    def _standing_in(self, playing: Playing) -> dict[int, Standing]:
        if playing.match.pk not in self._standing:
            self._standing[playing.match.pk] = standing.in_round(playing.match)
        return self._standing[playing.match.pk]

    def _close_if_ready(self, group: list[Playing]) -> None:
        write = self._write
        if not rounds.closes_by_itself(self._stage.season, group[0].match):
            return
        chosen = {seat for playing in group for seat in standing.chosen(self._standing_in(playing))}
        seats, status = waiting.all_of(group)
        if write.reach is not Reach.MOVES:
            # A latecomer who has settled in this very batch is one more to wait for.
            status = waiting.joint([write.ledger_of(playing).status for playing in group])
        if waiting.everyone_chose(seats, status, chosen):
            first, *_others = [write.ledger_of(playing) for playing in group]
            rounds.close(write, first)


def _own_seat(stage: Stage, browser: str, number: int) -> Seat:
    player = stage.player_with(browser)
    if player:
        player.check_not_removed()
    for seat in stage.seats_of(player) if player else []:
        if seat.number == number:
            return seat
    raise Refused(_("This device no longer plays that turtle. Type the code to join again."))


def _enter_now(write: Writing, playing: Playing, sent: Submission) -> None:
    if all(sequence < sent.sequence for sequence, _move in _acts(playing, sent.seat)):
        write.ledger_of(playing).enter(
            Kind.ACT, seat=sent.seat, move=sent.choice.move, draft=sent.choice.draft, sequence=sent.sequence
        )
        if not policies.of(playing.match).has_turns:
            write.only_for = playing.seats[sent.seat].player_id
    elif not _was_counted(playing, sent):
        raise _too_late()


def _was_counted(playing: Playing, sent: Submission) -> bool:
    """Whether this repeats a choice that was taken before, perhaps because our answer was lost.

    A new click on an older choice is no repeat, if another has taken that one's place since.
    """
    move = sent.choice.move
    stored = Move.objects.filter(match=playing.match, round=sent.round, seat=sent.seat, move=move)
    if move and stored.exists():
        return True
    acts = _acts(playing, sent.seat)
    return (sent.sequence, move) in acts or (bool(acts) and acts[-1][1] == move)


def _acts(playing: Playing, seat: int) -> list[tuple[int, str]]:
    """The sequence and move of each choice that took effect at once, oldest first."""
    entries = Entry.objects.filter(match=playing.match, kind=Kind.ACT, data__seat=seat).order_by("number")
    return [(data["sequence"], data["move"]) for data in entries.values_list("data", flat=True)]


def _too_late() -> Stale:
    return Stale(_("Too late: that round had already closed, so this click did not count."))
