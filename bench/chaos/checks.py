"""Holding what the server stored against what was seen from outside. Each check yields its faults."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bench.chaos.journal import Journal
from bench.chaos.script import STUDENTS, Script
from games.contract import Json, RuleError

TEMPERAMENT = -1
"""Stands in for a round: a temperament is chosen once per seat, like a round's move."""
LATE_START = -2
"""Likewise the tile of a latecomer or hatchling, where the first choice to arrive is final."""
Turn = tuple[int, int]
"""A seat and a round."""


@dataclass(frozen=True)
class Stored:
    """The class's match, as the database has it afterwards."""

    record: Json
    snapshot: Json
    log: list[tuple[str, Json]]
    sequences: dict[Turn, int]
    seats: dict[str, list[int]]
    """By student's name, oldest first."""
    replay: Callable[[], tuple[Json, Json | None]]


@dataclass
class Click:
    sequence: int
    move: str
    statuses: list[int | None] = field(default_factory=list)

    @property
    def acknowledged(self) -> bool:
        return 200 in self.statuses

    @property
    def may_count(self) -> bool:
        return any(status is None or not 400 <= status < 500 for status in self.statuses)


@dataclass(frozen=True)
class Evidence:
    script: Script
    journal: Journal
    stored: Stored

    @cached_property
    def clicks(self) -> dict[Turn, list[Click]]:
        """Oldest first."""
        found: dict[Turn, dict[int, Click]] = defaultdict(dict)
        for sent in self.journal.deliveries:
            if sent.is_move:
                seat, round, sequence = (int(sent.fields[name]) for name in ("seat", "round", "sequence"))
                move = str(sent.fields["move"])
                if move.startswith("temperament:"):
                    round = TEMPERAMENT
                elif move.startswith("settle:") and round:
                    round = LATE_START
                found[seat, round].setdefault(sequence, Click(sequence, move)).statuses.append(sent.status)
        return {turn: [clicks[number] for number in sorted(clicks)] for turn, clicks in found.items()}

    @cached_property
    def people(self) -> dict[int, str]:
        """The roles of the turtles that are not computers."""
        roles = {_seat(turtle["id"]): turtle["role"] for turtle in self.stored.record["turtles"]}
        return {seat: role for seat, role in roles.items() if role != "computer"}

    @cached_property
    def moves(self) -> dict[Turn, str]:
        """People's moves at the calls, from the record. Blank for an automatic one."""
        return {
            (seat, round): "" if move["auto"] else f"{move['kind']}:{move['to']}"
            for round, outcome in enumerate(self.stored.record["rounds"], 1)
            for move in outcome["moves"]
            if (seat := _seat(move["turtle"])) in self.people
        }

    @cached_property
    def counted(self) -> dict[Turn, str]:
        """The moves, with every start and temperament."""
        counted = dict(self.moves)
        for turtle in self.stored.record["turtles"]:
            for round in (0, LATE_START):
                counted[_seat(turtle["id"]), round] = f"settle:{turtle['start']}"
        # The record leaves out a turtle that never settled.
        for seat, turtle in self.stored.snapshot["turtles"].items():
            counted[int(seat), TEMPERAMENT] = f"temperament:{turtle['temperament']}"
        return counted


def no_move_is_lost(evidence: Evidence) -> Iterator[str]:
    for turn, clicks in evidence.clicks.items():
        acknowledged = [click for click in clicks if click.acknowledged]
        if not acknowledged:
            continue
        last, counted = acknowledged[-1], evidence.counted.get(turn, "")
        allowed = {click.move for click in clicks if click.sequence >= last.sequence and click.may_count}
        if turn[1] == LATE_START:
            allowed = {last.move} if all(click.move == last.move for click in acknowledged) else set()
        if counted not in allowed:
            yield f"{_named(turn)} has {counted or 'no choice'} after {clicks}"


def nothing_counts_twice(evidence: Evidence) -> Iterator[str]:
    stored = evidence.stored
    acts = Counter((data["seat"], data["sequence"]) for kind, data in stored.log if kind == "act")
    yield from (f"seat {seat} has one click {n} times in the log" for (seat, _), n in acts.items() if n > 1)
    if (starts := sum(kind == "start" for kind, _ in stored.log)) != 1:
        yield f"the season started {starts} times"
    if len(stored.seats) != STUDENTS:
        yield f"{STUDENTS} students became {len(stored.seats)} players"
    for name, seats in stored.seats.items():
        ends = [stored.snapshot["turtles"][str(seat)]["end"] for seat in seats[:-1]]
        if None in ends or "survived" in ends or not evidence.journal.seats.get(name, set()) <= set(seats):
            yield f"{name} has seats {seats}, and was shown {evidence.journal.seats.get(name)}"


def no_late_click_counts(evidence: Evidence) -> Iterator[str]:
    for turn, move in evidence.moves.items():
        if move and not any(c.move == move and c.may_count for c in evidence.clicks.get(turn, [])):
            yield f"{_named(turn)} has {move}, which was never taken for that call"
    for turn, sequence in evidence.stored.sequences.items():
        if not any(click.sequence == sequence for click in evidence.clicks.get(turn, [])):
            yield f"{_named(turn)} holds a click that was made in another round"
    # A page offers only what the rules allow at its call, so they can refuse it only at another.
    for turn, clicks in evidence.clicks.items():
        if turn[1] >= 0 and any(422 in click.statuses for click in clicks):
            yield f"{_named(turn)} had a click judged by the rules of another call: {clicks}"


def no_round_is_skipped(evidence: Evidence) -> Iterator[str]:
    calls = evidence.script.calls
    closes = [data for kind, data in evidence.stored.log if kind == "close"]
    if (len(closes), len(evidence.stored.record["rounds"])) != (calls + 1, calls):
        yield f"{calls} calls left {len(closes)} closings and {len(evidence.stored.record['rounds'])} rounds"
    for round in range(1, calls + 1):
        if not closed_by(evidence, round):
            yield f"call {round} closed without the teacher, the timer or everyone's move"


def everyone_sees_the_end(evidence: Evidence) -> Iterator[str]:
    yield from evidence.journal.stranded


def the_log_replays(evidence: Evidence) -> Iterator[str]:
    stored = evidence.stored
    try:
        snapshot, record = stored.replay()
    except (RuleError, KeyError) as error:
        yield f"the rules refuse the log: {error!r}"
        return
    if snapshot != stored.snapshot:
        yield "the log leads to another snapshot"
    if record != stored.record:
        yield "the log leads to another record"


def the_server_never_fails(evidence: Evidence) -> Iterator[str]:
    yield from evidence.journal.errors


CHECKS = (
    no_move_is_lost,
    nothing_counts_twice,
    no_late_click_counts,
    no_round_is_skipped,
    everyone_sees_the_end,
    the_log_replays,
    the_server_never_fails,
)


def faults(evidence: Evidence) -> list[str]:
    if not evidence.stored.record:
        return ["the season has no stored result", *evidence.journal.stranded, *evidence.journal.errors]
    return [f"{check.__name__}: {fault}" for check in CHECKS for fault in check(evidence)]


def closed_by(evidence: Evidence, round: int) -> str:
    """A cause that may have closed this call. Blank if it had none."""
    if _everyone_chose(evidence, round):
        return "the last move"
    if evidence.journal.timer_ran_out(round):
        return "the timer"
    return "the teacher" if evidence.journal.next_was_pressed(round) else ""


def _everyone_chose(evidence: Evidence, round: int) -> bool:
    """But for hatchlings, and those whose last two moves were automatic."""
    moves = {seat: move for (seat, at), move in evidence.moves.items() if at == round}
    excused = {
        seat
        for seat in moves
        if evidence.people[seat] == "hatchling"
        or all(evidence.moves.get((seat, round - back)) == "" for back in (1, 2))
    }
    someone_chose = any(moves.values())
    return (
        evidence.script.auto_close and someone_chose and all(moves[seat] for seat in moves.keys() - excused)
    )


def _seat(turtle_id: str) -> int:
    return int(turtle_id.removeprefix("t"))


def _named(turn: Turn) -> str:
    seat, round = turn
    what = {TEMPERAMENT: "temperament", LATE_START: "late start", 0: "start"}.get(round, f"call {round}")
    return f"seat {seat}'s {what}"
