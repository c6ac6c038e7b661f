"""A student's screen. What a world or a square shares is drawn once, and the rest is a few facts."""

from collections.abc import Mapping
from functools import partial

from django.utils.html import escape

from classrooms.home_range.screens import (
    between,
    board,
    cards,
    choices,
    outcomes,
    shared,
    spoken,
    stories,
    task,
    turtle_card,
    words,
    worlds,
)
from classrooms.home_range.screens.lines import Line
from classrooms.live.picture import Marks, Parts, Picture
from classrooms.live.stage import Playing, Stage
from classrooms.live.stencils import Drawn, hole, together
from classrooms.models import Player, Seat
from classrooms.room.screens.fragments import fragment, plain_stencil, stencil
from games.contract import Phase, Role
from games.home_range.landscape import Landscape
from games.home_range.movement import Kind
from games.home_range.state import State
from games.home_range.turtle import End, Turtle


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
    land = None if state.phase is Phase.LOBBY else state.land or turtle.home
    parts = {
        **shared.parts(playing),
        **(_board(playing, land, turtle, settling) if land else {}),
        **_cards(stage, playing, player),
        "scene": _scene(stage, playing, land, settling),
        "turtle": turtle_card.card(stage, playing, seat, turtle, player),
        "story": _story(stage, state, seat, turtle),
    }
    marks: Marks = {"call": state.call} if state.phase is Phase.PLAY else {}
    if land and turtle.in_play:
        here = _from_its_square(stage, playing, land, turtle)
        parts, marks = parts | here.parts, marks | here.marks
    else:
        parts["task"] = task.without_a_move(stage, playing, turtle, player, settling)
    if stage.season.sequence:
        parts |= between.parts(stage, playing, seat, player)
        marks |= worlds.marks(stage, playing, own=True)
    if playing.match.solo and (stand_ins := _stand_ins(state)):
        parts["company"] = fragment("home_range/company.html", count=stand_ins)
    return Picture(parts, marks)


def _from_its_square(stage: Stage, playing: Playing, land: Landscape, turtle: Turtle) -> Picture:
    """Turtles on one square of a shared landscape have the same moves, if they have as much to spend."""
    state: State = playing.state

    def draw() -> Picture:
        options, at = choices.moves(state, turtle), turtle.square
        parts = {
            "choices": choices.buttons(land, options),
            "task": task.to_move(stage, playing, turtle, options),
            "around": escape(spoken.surroundings(state, land, at)),
        }
        marks: Marks = {"at": at}
        if options and not playing.match.solo and state.round < state.settings.calls:
            marks["reach"] = " ".join(
                choices.in_reach(land, one.to) for one in options if one.kind != Kind.CROSS
            )
        return Picture(parts, marks)

    alike = turtle.at, turtle.dashes_left > 0, state.settings.searching and turtle.lives > 1
    return playing.this_round(("square", alike), draw) if state.land else draw()


def _stand_ins(state: State) -> int:
    return sum(bool(turtle.stands_for) and turtle.end is not End.LEFT for turtle in state.turtles.values())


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


def _board(playing: Playing, land: Landscape, turtle: Turtle, settling: bool) -> Parts:
    state: State = playing.state
    news = partial(shared.news_marks, state.news, land, turtle.seat)
    pieces = [playing.this_round("news", news) if state.land else news()]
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
        pieces += [
            board.signs(land, () if hunters else own),
            playing.this_round("blows", lambda: shared.blows(state, land)),
        ]
        pieces.append(board.blows(land, own))
    buttons: Drawn = ""
    if settling:
        buttons = playing.this_round("starts", lambda: choices.buttons(land, choices.starts(state, land)))
    return {
        "land": board.pushed_ground(land),
        "animals": board.pushed_layer(land, *pieces),
        "choices": buttons,
    }


def _classmates(playing: Playing, land: Landscape, turtle: Turtle) -> Drawn:
    """Whoever looks is a person, so all on one square see the same."""
    own = turtle.at if turtle.in_play else None

    def draw() -> Drawn:
        crowds = playing.once("crowds", lambda: board.crowds(playing.state.in_play))
        badges = playing.once("badges", lambda: {at: board.crowd(land, at, crowds[at]) for at in crowds})
        if own:
            others = [other for other in crowds[own] if other.seat != turtle.seat]
            badges = {**badges, own: board.crowd(land, own, others)}
        return board.pushed_layer(land, *badges.values())

    return playing.once(("classmates", own), draw)


def _story(stage: Stage, state: State, seat: Seat, turtle: Turtle) -> Drawn:
    outcome = outcomes.so_far(stage, seat) if turtle.start and turtle.end else None
    if outcome and turtle.end and turtle.end.is_loss:
        return stage.this_room(
            ("story", seat.number, outcome.scored, outcome.gap),
            lambda: _told(True, stories.whole_season(state, turtle, outcome)),
        )
    lines = stories.whole_season(state, turtle, outcome) if outcome else []
    if outcome and (lines or turtle.end is not End.SURVIVED):
        return _told(True, lines)
    return _told(False, stories.last_round(state, turtle))


def _told(lost: bool, lines: list[Line]) -> Drawn:
    drawn = together([_line(line.bad).filled({"icon": line.icon, "text": line.text}) for line in lines])
    return drawn and _story_stencil(lost=lost).filled({"lines": drawn})


_story_stencil = plain_stencil("home_range/story.html", "lines")


@stencil("home_range/line.html")
def _line(bad: bool) -> Mapping[str, object]:
    return {"line": Line(hole("icon"), hole("text"), bad)}


def _cards(stage: Stage, playing: Playing, player: Player) -> Parts:
    """Every card since they joined, so that a page that was asleep can show those it missed."""
    state: State = playing.state
    if not state.happenings:
        return {}
    seats = [seat for seat in stage.seats_of(player) if seat.match_id == playing.match.pk]
    turtles = [state.turtles[seat.number] for seat in seats]
    parts: Parts = {}
    for happening in state.happenings:
        if happening.round > seats[0].joined_round:
            name = f"card-{seats[0].number}-{happening.event}"
            parts[name] = stage.this_room(name, partial(cards.card, happening, turtles))
    return parts
