"""A student's screen."""

from functools import partial

from django.utils.safestring import mark_safe

from classrooms.live.picture import Marks, Parts, Picture
from classrooms.live.stage import Playing, Stage
from classrooms.models import Player, Seat
from classrooms.screens.fragments import fragment
from classrooms.screens.home_range import board, cards, choices, shared, stories, words
from games.contract import Phase
from games.home_range.landscape import Landscape
from games.home_range.movement import Kind
from games.home_range.state import State
from games.home_range.turtle import Temperament, Turtle


def picture(stage: Stage, playing: Playing, seat: Seat, player: Player) -> Picture:
    state: State = playing.state
    turtle = state.turtles[seat.number]
    settling = playing.match.is_running and turtle.at is None and turtle.end is None
    options = choices.moves(state, turtle) if turtle.in_play else []
    land = None if state.phase is Phase.LOBBY else state.land or turtle.home
    about = {"code": stage.season.code, "seat": seat, "turtle": turtle, "solo": playing.match.solo}
    parts = {
        **playing.once("shared", lambda: shared.parts(state)),
        **(_board(playing, land, turtle, options, settling) if land else {}),
        **_cards(stage, playing, player),
        "scene": _scene(playing, land, settling),
        "task": _task(stage, playing, turtle, options, settling, about),
        "turtle": _turtle(state, turtle, player, about),
        "story": _story(state, turtle),
    }
    marks: Marks = {"call": state.call} if state.phase is Phase.PLAY else {}
    if turtle.in_play:
        marks["at"] = turtle.square
    return Picture(parts, marks)


def _scene(playing: Playing, land: Landscape | None, settling: bool) -> str:
    """What stands in the board's place while there is none."""
    if land:
        return ""
    template = "home_range/editor.html" if settling else "home_range/lobby.html"
    habitats = [(habitat, habitat.letter, name) for habitat, name in words.HABITATS.items()]
    return playing.once(template, lambda: fragment(template, habitats=habitats, phase=playing.status.phase))


def _board(
    playing: Playing, land: Landscape, turtle: Turtle, options: list[choices.Option], settling: bool
) -> Parts:
    state: State = playing.state
    pieces = [shared.news_marks(state.news, land, turtle.seat)]
    if state.land:
        pieces.append(playing.once("dangers", lambda: shared.dangers(state, land)))
    if turtle.at:
        moved = state.last_round and state.last_round.moves.get(turtle.seat)
        hunted = any(predator.at == turtle.at for predator in state.predators)
        pieces.append(board.own_turtle(land, turtle, moved.origin if moved else None, hunted))
    if state.land:
        pieces.extend(_classmates(playing, land, turtle))
    if settling:
        buttons = playing.once("starts", lambda: choices.buttons(land, choices.starts(state, land)))
    else:
        buttons = choices.buttons(land, options)
    return {"land": board.ground(land), "animals": board.layer(land, *pieces), "choices": mark_safe(buttons)}


def _classmates(playing: Playing, land: Landscape, turtle: Turtle) -> list[str]:
    crowds = playing.once("crowds", lambda: board.crowds(playing.state.in_play))
    badges = playing.once("badges", lambda: {at: board.crowd(land, at, crowds[at]) for at in crowds})
    if not turtle.in_play:
        return list(badges.values())
    others = [other for other in crowds[turtle.square] if other.seat != turtle.seat]
    return list({**badges, turtle.square: board.crowd(land, turtle.square, others)}.values())


def _task(
    stage: Stage,
    playing: Playing,
    turtle: Turtle,
    options: list[choices.Option],
    settling: bool,
    about: dict[str, object],
) -> str:
    state: State = playing.state
    may_choose = state.settings.temperament == "chosen" and turtle.at is None and not playing.match.is_over
    return fragment(
        "home_range/task.html",
        **about,
        **playing.once("call", lambda: shared.call_facts(state)),
        settling=settling,
        safe=[option for option in options if option.kind != Kind.CROSS],
        trapped=any(option.kind == Kind.WAIT for option in options),
        may_cross=any(option.kind == Kind.CROSS for option in options),
        end=words.ENDS[turtle.end] if turtle.end else "",
        by_hand=not (stage.season.auto_close or playing.match.solo),
        practice=stage.season.classroom_id is None,
        temperaments=[(t, words.TEMPERAMENTS[t], words.TRAITS[t]) for t in Temperament] if may_choose else [],
    )


def _turtle(state: State, turtle: Turtle, player: Player, about: dict[str, object]) -> str:
    settings = state.settings
    return fragment(
        "home_range/turtle.html",
        **about,
        name=player.name,
        player_id=player.pk,
        temperament=words.TEMPERAMENTS[turtle.temperament],
        trait=words.TRAITS[turtle.temperament] if state.predators else "",
        lives=["life" if life < turtle.lives else "life-lost" for life in range(settings.lives)],
        parasite_limit=settings.parasite_limit if settings.parasites else 0,
    )


def _story(state: State, turtle: Turtle) -> str:
    lost = turtle.end is not None and turtle.end.is_loss
    lines = stories.how_it_ended(state, turtle) if lost else stories.last_round(state, turtle)
    return fragment("home_range/story.html", lines=lines, lost=lost) if lines else ""


def _cards(stage: Stage, playing: Playing, player: Player) -> Parts:
    """Every card since they joined, so that a page that was asleep can show those it missed."""
    state: State = playing.state
    seats = [seat for seat in stage.seats_of(player) if seat.match_id == playing.match.pk]
    turtles = [state.turtles[seat.number] for seat in seats]
    parts = {}
    for happening in state.happenings:
        if happening.round > seats[0].joined_round:
            meaning = cards.meaning_for(happening, turtles)
            drawn = playing.once((happening.event, meaning), partial(cards.card, happening, meaning))
            parts[f"card-{seats[0].number}-{happening.event}"] = drawn
    return parts
