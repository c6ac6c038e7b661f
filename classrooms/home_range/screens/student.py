"""A student's screen. It is drawn for everyone at each call, so its templates are stamped from stencils."""

from collections.abc import Mapping
from functools import partial

from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from classrooms.home_range.screens import (
    between,
    board,
    cards,
    choices,
    outcomes,
    shared,
    spoken,
    stories,
    words,
    worlds,
)
from classrooms.home_range.screens.lines import Line
from classrooms.home_range.screens.setting_words import InPlay, in_play
from classrooms.home_range.sequences import kinds
from classrooms.live.picture import Marks, Parts, Picture
from classrooms.live.stage import Playing, Stage
from classrooms.models import Player, Seat
from classrooms.room.screens import partners
from classrooms.room.screens.fragments import Facts, address, fragment, hole, stencil
from games.contract import Phase, Role
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind
from games.home_range.state import State
from games.home_range.turtle import End, Temperament, Turtle

_PRINTED = ("to", "move", "label", "key")
"""Of an option, on its button."""


def picture(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Picture:
    """Within a round only the crowds depend on other turtles, so a new hatchling redraws no classmate."""
    state: State = playing.state
    if playing.match.is_over and seat.role == Role.HATCHLING:
        seat = stage.first_in_leg(player)
    turtle = state.turtles[seat.number]
    own = playing.this_round((turtle, player.pk), lambda: _own(stage, playing, seat, turtle, player))
    if state.phase is Phase.LOBBY or not state.land:
        return own
    return Picture({**own.parts, "crowds": _classmates(playing, state.land, turtle)}, own.marks)


def _own(stage: Stage, playing: Playing, seat: Seat, turtle: Turtle, player: Player) -> Picture:
    state: State = playing.state
    settling = playing.match.is_running and turtle.at is None and turtle.end is None
    options, buttons = _options(playing, turtle) if turtle.in_play else ([], "")
    land = None if state.phase is Phase.LOBBY else state.land or turtle.home
    parts = {
        **shared.parts(playing),
        **(_board(playing, land, turtle, buttons, settling) if land else {}),
        **_cards(stage, playing, player),
        "scene": _scene(stage, playing, land, settling),
        "task": _ending(stage, playing, player)
        if playing.match.is_over
        else _task(stage, playing, turtle, options, settling),
        "turtle": _turtle(stage, playing, seat, turtle, player),
        "story": _story(stage, state, seat, turtle),
    }
    marks: Marks = {"call": state.call} if state.phase is Phase.PLAY else {}
    if stage.season.sequence:
        parts |= between.parts(stage, playing, seat, player)
        marks |= worlds.marks(stage, playing, own=True)
    if playing.match.solo and (stand_ins := _stand_ins(state)):
        parts["company"] = fragment("home_range/company.html", count=stand_ins)
    if land and turtle.in_play:
        at = marks["at"] = turtle.square
        if options and not playing.match.solo and state.round < state.settings.calls:
            marks["reach"] = " ".join(
                choices.in_reach(land, one.to) for one in options if one.kind != Kind.CROSS
            )
        parts["around"] = playing.this_round(
            ("around", land, at), lambda: escape(spoken.surroundings(state, land, at))
        )
    return Picture(parts, marks)


def _stand_ins(state: State) -> int:
    return sum(bool(turtle.stands_for) and turtle.end is not End.LEFT for turtle in state.turtles.values())


def _options(playing: Playing, turtle: Turtle) -> tuple[list[choices.Option], str]:
    """Turtles on one square of a shared landscape have the same moves, if they have as much to spend."""
    state: State = playing.state

    def draw() -> tuple[list[choices.Option], str]:
        options = choices.moves(state, turtle)
        return options, choices.buttons(state.land_of(turtle), options)

    alike = turtle.at, turtle.dashes_left > 0, turtle.lives > 1
    return playing.this_round(("options", alike), draw) if state.land else draw()


def _scene(stage: Stage, playing: Playing, land: Landscape | None, settling: bool) -> str:
    """What stands in the board's place while there is none."""
    if land:
        return ""
    template = "home_range/editor.html" if settling else "home_range/lobby.html"
    habitats = [(habitat, habitat.letter, name) for habitat, name in words.HABITATS.items()]
    # The tutorial shows what makes a good home, which a lesson in Build mode asks students to find.
    tutorial = playing.status.phase is Phase.LOBBY and not (
        stage.season.lesson and playing.state.settings.building
    )
    return playing.this_round(template, partial(fragment, template, habitats=habitats, tutorial=tutorial))


def _board(playing: Playing, land: Landscape, turtle: Turtle, buttons: str, settling: bool) -> Parts:
    state: State = playing.state
    pieces = [shared.news_marks(state.news, land, turtle.seat)]
    hunters = sum(predator.at == turtle.at for predator in state.predators)
    if state.land:
        beside = turtle.at if hunters else None
        pieces.append(playing.this_round(("dangers", beside), lambda: shared.dangers(state, land, beside)))
    if turtle.at:
        moved = state.last_round and state.last_round.moves.get(turtle.seat)
        pieces.append(board.own_turtle(land, turtle, moved.origin if moved else None, hunters))
    if state.last_round and state.last_round.attacks:
        # Their turtle covers its tile, so its own sign is drawn again, unless that could hide a predator.
        own = shared.attacks(state, turtle.seat)
        pieces += [board.signs(land, () if hunters else own), shared.blows(state, land)]
        pieces.append(board.blows(land, own))
    if settling:
        buttons = playing.this_round("starts", lambda: choices.buttons(land, choices.starts(state, land)))
    return {"land": board.ground(land), "animals": board.layer(land, *pieces), "choices": mark_safe(buttons)}


def _classmates(playing: Playing, land: Landscape, turtle: Turtle) -> str:
    """Whoever looks is a person, so all on one square see the same."""
    own = turtle.at if turtle.in_play else None

    def draw() -> str:
        crowds = playing.once("crowds", lambda: board.crowds(playing.state.in_play))
        badges = playing.once("badges", lambda: {at: board.crowd(land, at, crowds[at]) for at in crowds})
        if own:
            others = [other for other in crowds[own] if other.seat != turtle.seat]
            badges = {**badges, own: board.crowd(land, own, others)}
        return board.layer(land, *badges.values())

    return playing.once(("classmates", own), draw)


def _task(
    stage: Stage, playing: Playing, turtle: Turtle, options: list[choices.Option], settling: bool
) -> str:
    state: State = playing.state
    safe = [option for option in options if option.kind != Kind.CROSS]
    may_choose = state.settings.temperament == "chosen" and turtle.at is None and not turtle.fixed
    shape = _task_stencil(
        state.phase,
        state.call if state.phase is Phase.PLAY else None,
        turtle.end,
        dangers=tuple(option.danger for option in safe),
        temperament=turtle.temperament if may_choose else None,
        building=state.settings.building,
        settling=settling,
        trapped=any(option.kind == Kind.WAIT for option in safe),
        may_dash=any(option.kind == Kind.DASH for option in safe),
        may_search=any(option.kind == Kind.SEARCH for option in safe),
        too_weak=state.settings.searching and turtle.lives == 1,
        may_cross=len(safe) < len(options),
        has_arrows=any(option.key in choices.ARROWS.values() for option in safe),
        hints=not stage.season.lesson,
        by_hand=not (stage.season.auto_close or playing.match.solo),
    )
    values: dict[str, object] = {"round": state.round, "calls": state.settings.calls, "seat": turtle.seat}
    if turtle.end:
        values["hatch"] = address("hatch", stage.season.code)
    for place, option in enumerate(safe):
        values |= {f"{name}{place}": getattr(option, name) for name in _PRINTED}
    return shape.filled(values)


@stencil("home_range/task.html")
def _task_stencil(
    phase: Phase,
    call: Habitat | None,
    end: End | None,
    dangers: tuple[bool, ...],
    temperament: Temperament | None,
    **flags: bool,
) -> Mapping[str, object]:
    return {
        **flags,
        **({"call": call, "order": words.CALLS[call], "habitat": words.HABITATS[call]} if call else {}),
        "phase": phase,
        "round": hole("round"),
        "calls": hole("calls"),
        "hatch": hole("hatch"),
        "seat": Facts(number=hole("seat")),
        "turtle": Facts(end=end, temperament=temperament),
        "end": words.ENDS[end] if end else "",
        "safe": [
            Facts(**{name: hole(f"{name}{place}") for name in _PRINTED}, danger=danger)
            for place, danger in enumerate(dangers)
        ],
        "temperaments": [(t, words.TEMPERAMENTS[t], words.TRAITS[t]) for t in Temperament if temperament],
    }


def _ending(stage: Stage, playing: Playing, player: Player) -> str:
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


def _turtle(stage: Stage, playing: Playing, seat: Seat, turtle: Turtle, player: Player) -> str:
    state: State = playing.state
    settings = state.settings
    shape = _turtle_stencil(
        seat.role,
        turtle.temperament,
        (turtle.lives, settings.lives),
        parasite_limit=settings.parasite_limit if settings.parasites else 0,
        hunted=bool(state.predators),
        named=bool(player.name),
        shown=playing.this_round("in play", lambda: in_play(settings, [h.event for h in state.happenings])),
        dashes=turtle.dashes_left if settings.dashes else None,
        boldness=turtle.boldness if kinds.is_generations(stage.season) else 0,
        end=turtle.end,
        shell_used=turtle.shell_used,
        injured=turtle.injured,
        sick=turtle.sick,
        rests_needed=turtle.rests_needed,
    )
    names = {
        "turtle": seat.name,
        "name": partners.names(stage.team_of(player), player),
        "player": player.pk,
        "join": address("join", stage.season.code),
    }
    return shape.filled({**names, "eggs": turtle.eggs, "parasites": turtle.parasites})


@stencil("home_range/turtle.html")
def _turtle_stencil(
    role: str,
    temperament: Temperament,
    lives: tuple[int, int],
    parasite_limit: int,
    hunted: bool,
    named: bool,
    shown: InPlay,
    **condition: object,
) -> Mapping[str, object]:
    left, at_first = lives
    return {
        "join": hole("join"),
        "seat": Facts(role=role, name=hole("turtle")),
        "turtle": Facts(**condition, lives=left, eggs=hole("eggs"), parasites=hole("parasites")),
        "name": hole("name") if named else "",
        "player_id": hole("player"),
        "temperament": words.TEMPERAMENTS[temperament] if shown.temperament else "",
        "has_health": shown.health,
        "hunted": hunted,
        "trait": words.TRAITS[temperament] if hunted else "",
        "lives": ["life" if life < left else "life-lost" for life in range(at_first)],
        "parasite_limit": parasite_limit,
    }


def _story(stage: Stage, state: State, seat: Seat, turtle: Turtle) -> str:
    outcome = outcomes.so_far(stage, seat) if turtle.start and turtle.end else None
    lost = outcome is not None
    lines = stories.whole_season(state, turtle, outcome) if outcome else stories.last_round(state, turtle)
    if outcome and turtle.end is End.SURVIVED and not lines:
        lost, lines = False, stories.last_round(state, turtle)
    if not lines:
        return ""
    shape = _story_stencil(lost, *((line.icon, line.bad) for line in lines))
    return shape.filled({str(place): line.text for place, line in enumerate(lines)})


@stencil("home_range/story.html")
def _story_stencil(lost: bool, *lines: tuple[str, bool]) -> Mapping[str, object]:
    return {"lost": lost, "lines": [Line(icon, hole(str(n)), bad) for n, (icon, bad) in enumerate(lines)]}


def _cards(stage: Stage, playing: Playing, player: Player) -> Parts:
    """Every card since they joined, so that a page that was asleep can show those it missed."""
    state: State = playing.state
    seats = [seat for seat in stage.seats_of(player) if seat.match_id == playing.match.pk]
    turtles = [state.turtles[seat.number] for seat in seats]
    parts = {}
    for happening in state.happenings:
        if happening.round > seats[0].joined_round:
            name = f"card-{seats[0].number}-{happening.event}"
            parts[name] = stage.this_room(name, partial(cards.card, happening, turtles))
    return parts
