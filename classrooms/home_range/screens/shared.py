"""The fragments that everyone in a match sees alike. Templates get these facts, never the state."""

from collections.abc import Mapping

from classrooms.home_range.screens import board, stories, words
from classrooms.live.picture import Parts
from classrooms.live.stage import Playing
from classrooms.live.stencils import Drawn, hole, together
from classrooms.room.screens.fragments import plain_stencil, stencil
from games.contract import Phase
from games.home_range.grid import Square
from games.home_range.landscape import Habitat, Landscape
from games.home_range.predators import Result
from games.home_range.settings import Event
from games.home_range.state import Happening, State


def parts(playing: Playing) -> Parts:
    return playing.this_round("shared", lambda: _parts(playing.state))


def _parts(state: State) -> Parts:
    running = state.phase in (Phase.PLACE, Phase.PLAY)
    cards = [*state.calls_so_far, *[None] * (state.settings.calls - state.round)]
    wanders = stories.wandering(state) if running else []
    left = {habitat.value: count for habitat, count in state.cards_left.items()}
    return {
        "calls": together(_card(call).filled({}) for call in cards),
        "deck": _deck(*state.cards_left).filled(left) if running else "",
        "wander": together(_wander().filled({"text": text}) for _predator, _way, text in wanders),
    }


@stencil("home_range/calls.html")
def _card(call: Habitat | None) -> Mapping[str, object]:
    """None is one that is still face down."""
    return {"call": call, "name": call and words.HABITATS[call]}


@stencil("home_range/deck.html")
def _deck(*habitats: Habitat) -> Mapping[str, object]:
    return {"cards_left": [(habitat, words.HABITATS[habitat], hole(habitat)) for habitat in habitats]}


_wander = plain_stencil("home_range/wander.html", "text")


def call_facts(state: State) -> dict[str, object]:
    facts: dict[str, object] = {"phase": state.phase, "round": state.round, "calls": state.settings.calls}
    if state.phase is Phase.PLAY:
        facts |= {"call": state.call, "order": words.CALLS[state.call], "habitat": words.HABITATS[state.call]}
    return {**facts, "building": state.settings.building}


def dangers(state: State, land: Landscape, own: Square | None = None) -> Drawn:
    """`own` is a square that the viewer's turtle shares with a predator."""
    if not (report := state.last_round):
        return board.predators(land, state.predators, own=own)
    struck = {attack.predator: report.moves[attack.seat].to for attack in reversed(report.attacks)}
    signs = board.signs(land, attacks(state))
    return board.predators(land, state.predators, report.wanders, struck, signs, own)


def attacks(state: State, seat: int | None = None) -> list[tuple[Square, Result]]:
    """The last round's, on everyone or on one seat."""
    if not (report := state.last_round):
        return []
    return [(report.moves[one.seat].to, one.result) for one in report.attacks if seat in (None, one.seat)]


def blows(state: State, land: Landscape) -> str:
    return board.blows(land, attacks(state))


def news_marks(news: list[Happening], land: Landscape, seat: int = 0) -> Drawn:
    if not news:
        return ""
    squares: dict[str, list[Square]] = {}
    for happening in news:
        if change := happening.change or happening.own_changes.get(seat):
            mark = "searched" if happening.event is Event.POACHING else "new"
            squares.setdefault(mark, []).extend((*change.patch, *change.changed_tiles))
    return together(board.touched(land, reached, mark) for mark, reached in squares.items())
