"""A table's last turns in words: for the story beside the board, and for screen readers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.live.stage import Playing
from classrooms.race.screens.words import PAWNS, TALES, Tale
from games.race.board import BEACH, HAZARDS, START, Throw
from games.race.state import Player, State, Turn


class Line(NamedTuple):
    step: int
    """The index in the throw's path at which the pawn gets there."""
    text: str
    tale: Tale | None = None
    is_bad: bool = False


@dataclass
class Told:
    """A throw, and the turns that were missed after it."""

    turn: Turn
    player: Player
    headline: str
    lines: list[Line]
    missed: list[tuple[Turn, str]] = field(default_factory=list)

    @property
    def tale(self) -> Tale | None:
        """Of the last special square that it met."""
        return next((line.tale for line in reversed(self.lines) if line.tale), None)


def is_on_one_device(playing: Playing) -> bool:
    """A whole table. Someone who races against the computer has no table."""
    return playing.match.solo and playing.match.table > 0


def names(playing: Playing) -> dict[int, str]:
    """By seat. Those who share a device know each other by their pawns, and so are stand-ins known."""
    state: State = playing.state
    known = {} if is_on_one_device(playing) else {number: seat.name for number, seat in playing.seats.items()}
    return {seat: known.get(seat) or str(PAWNS[player.pawn]) for seat, player in state.players.items()}


def recent(state: State, named: dict[int, str]) -> list[Told]:
    """The latest first."""
    told: list[Told] = []
    for turn in state.recent:
        if thrown := turn.throw:
            told.append(Told(turn, state.players[turn.seat], _headline(turn, named), _lines(thrown)))
        elif told:
            told[-1].missed.append((turn, _missed(turn, named[turn.seat])))
    return told[::-1]


def ahead(square: int) -> str:
    """What someone who sees the board sees coming."""
    next_up = next((at for at in HAZARDS if at > square), BEACH)
    count = next_up - square
    if next_up == BEACH:
        text = ngettext("The beach is %(count)d square away.", "The beach is %(count)d squares away.", count)
        return text % {"count": count}
    return ngettext(
        "Next danger: %(hazard)s, %(count)d square ahead.",
        "Next danger: %(hazard)s, %(count)d squares ahead.",
        count,
    ) % {"hazard": TALES[HAZARDS[next_up]].title, "count": count}


def _headline(turn: Turn, named: dict[int, str]) -> str:
    first, second = turn.dice or (0, 0)
    facts = {"name": named[turn.seat], "first": first, "second": second}
    if turn.auto:
        return _("The app threw %(first)d and %(second)d for %(name)s.") % facts
    return _("%(name)s threw %(first)d and %(second)d.") % facts


def _lines(thrown: Throw) -> list[Line]:
    lines = []
    if thrown.bounced:
        lines.append(Line(thrown.path.index(BEACH), _("Too far! The rest is counted backwards from 63.")))
    for met in thrown.met:
        tale = TALES[met.story]
        facts = {"square": met.square, "story": tale.story, "effect": tale.effect}
        text = (_("Square %(square)d: %(story)s %(effect)s") % facts).strip()
        lines.append(Line(met.step, text, tale, met.square in HAZARDS))
    if thrown.square != START and not (thrown.met and thrown.met[-1].square == thrown.square):
        lines.append(Line(len(thrown.path) - 1, _("Now on square %(square)d.") % {"square": thrown.square}))
    return sorted(lines, key=lambda line: line.step)


def _missed(turn: Turn, name: str) -> str:
    if not turn.skip:
        return _("%(name)s misses a turn, and throws again next time.") % {"name": name}
    return ngettext(
        "%(name)s misses a turn, and has %(count)d more to miss.",
        "%(name)s misses a turn, and has %(count)d more to miss.",
        turn.skip,
    ) % {"name": name, "count": turn.skip}
