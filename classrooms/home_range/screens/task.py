"""What a student is asked to do now: wait, settle, answer the call, or read how it ended."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from classrooms.home_range.screens import choices, words
from classrooms.live.stage import Playing, Stage
from classrooms.live.stencils import Drawn, hole, holes, together
from classrooms.models import Player
from classrooms.room.screens.fragments import address, plain_stencil, stencil
from games.contract import Phase
from games.home_range.landscape import Habitat
from games.home_range.movement import Kind
from games.home_range.state import State
from games.home_range.turtle import End, Temperament, Turtle


def to_move(stage: Stage, playing: Playing, turtle: Turtle, options: list[choices.Option]) -> Drawn:
    state: State = playing.state
    safe = [option for option in options if option.kind != Kind.CROSS]
    kinds = {option.kind for option in safe}
    trapped = Kind.WAIT in kinds
    shape = _moving(
        trapped=trapped,
        may_dash=Kind.DASH in kinds,
        may_search=Kind.SEARCH in kinds,
        too_weak=trapped and state.settings.searching and turtle.lives == 1,
        may_cross=len(safe) < len(options),
        has_arrows=any(option.key in choices.ARROWS.values() for option in safe),
    )
    buttons = together([_option(danger=one.danger).filled({**vars(one), "move": one.move}) for one in safe])
    alike = {"call": _call(playing), "sending": _sending(stage, playing)}
    return shape.filled({**alike, "habitat": words.HABITATS[state.call], "buttons": buttons})


def without_a_move(stage: Stage, playing: Playing, turtle: Turtle, player: Player, settling: bool) -> Drawn:
    state: State = playing.state
    if playing.match.is_over:
        return _ending(stage, playing, player)
    may_choose = state.settings.temperament == "chosen" and turtle.at is None and not turtle.fixed
    shape = _not_moving(
        state.phase,
        turtle.end,
        turtle.temperament if may_choose else None,
        building=state.settings.building,
        settling=settling,
        hints=not stage.season.lesson,
    )
    values = {"round": state.round, "calls": state.settings.calls, "seat": turtle.seat}
    alike = {"call": _call(playing), "sending": _sending(stage, playing)}
    return shape.filled({**values, **alike, "hatch": address("hatch", stage.season.code)})


def _sending(stage: Stage, playing: Playing) -> Drawn:
    return _sending_stencil(by_hand=not (stage.season.auto_close or playing.match.solo)).filled({})


_sending_stencil = plain_stencil("home_range/sending.html")


def _call(playing: Playing) -> Drawn:
    state: State = playing.state
    if state.phase is not Phase.PLAY:
        return ""
    return playing.this_round(
        "call",
        lambda: _call_stencil(state.call).filled({"round": state.round, "calls": state.settings.calls}),
    )


@stencil("home_range/call.html")
def _call_stencil(call: Habitat) -> Mapping[str, object]:
    told = {"call": call, "order": words.CALLS[call], "habitat": words.HABITATS[call]}
    return {**told, **holes("round", "calls")}


_moving = plain_stencil("home_range/moving.html", "call", "habitat", "buttons", "sending")


_option = plain_stencil("home_range/option.html", "to", "move", "key", "label")


@stencil("home_range/task.html")
def _not_moving(
    phase: Phase, end: End | None, temperament: Temperament | None, **flags: bool
) -> Mapping[str, object]:
    return {
        **flags,
        **holes("call", "round", "calls", "hatch", "seat", "sending"),
        "phase": phase,
        "end": words.ENDS[end] if end else "",
        "has_left": end is End.LEFT,
        "chosen": temperament,
        "temperaments": [(t, words.TEMPERAMENTS[t], words.TRAITS[t]) for t in Temperament if temperament],
    }


def _ending(stage: Stage, playing: Playing, player: Player) -> Drawn:
    """The turtle that counts comes first, and then the last hatchling or further try."""
    season, seats = stage.season, stage.seats_of(player)
    seats = seats[seats.index(stage.first_in_leg(player)) :]
    first, last = (stage.matches[seat.match_id].state.turtles[seat.number] for seat in (seats[0], seats[-1]))
    attempt = playing.match.attempt
    shape = _ending_stencil(
        first.end,
        _fate(last, playing) if len(seats) > 1 else "",
        _fate(first, stage.matches[seats[0].match_id]),
        attempt=attempt,
        on_time=season.closed_on_time,
        practice=season.classroom_id is None,
    )
    return shape.filled({"another_deck": address("another-deck", season.code)})


def _fate(turtle: Turtle, playing: Playing) -> str:
    if turtle.end in (None, End.STOPPED) and playing.match.solo:
        return _("Not finished")
    return str(words.ENDS[turtle.end or End.STOPPED])


@stencil("home_range/ending.html")
def _ending_stencil(end: End | None, later: str, fate: str, **facts: object) -> Mapping[str, object]:
    return {
        **facts,
        "survived": end is End.SURVIVED,
        "fate": fate,
        "later": later,
        "another_deck": hole("another_deck"),
    }
