"""The board: the ocean, which never changes, and the pawns on it."""

from math import cos, sin, tau

from django.utils.safestring import SafeString

from classrooms.common.grouping import by_key
from classrooms.race.screens import spiral
from classrooms.race.screens.words import TALES, Tale
from classrooms.room.screens.fragments import fragment, stencil
from games.contract import Role
from games.race.board import BEACH, HAZARDS, START, STORIES, Story
from games.race.state import State

PAWN_SIZE = 84
# Light and dark differ as well as hue, and every special square has its own drawing.
_PLAIN, _HAZARD = ("#f2fbfb", "#d9f0f2"), "#ffc9b5"
_GROUNDS = {Story.TURTLE: "#cdeab0", Story.CLEAN_UP: "#fbe7a1"}


def backdrop() -> dict[str, object]:
    """For a page with boards: the ocean that they all refer to, and its legend."""
    return {"ocean": _ocean().filled({}), "legend": _legend()}


def _legend() -> list[tuple[list[int], Tale]]:
    squares = by_key((story, square) for square, story in sorted(STORIES.items()))
    return [(numbers, TALES[story]) for story, numbers in squares.items()]


def pawns(state: State) -> SafeString:
    """Each carries its last throw, so that a page can let it swim there."""
    crowds = by_key((player.square, player) for player in state.present)
    last_throws = state.last_throws
    placed = [
        {
            "player": player,
            "turn": last_throws.get(player.seat),
            "is_next": player.seat == state.actor,
            **_place(square, crowd.index(player), len(crowd)),
        }
        for square, crowd in crowds.items()
        for player in crowd
    ]
    # The last is drawn on top.
    placed.sort(key=lambda pawn: bool(pawn["is_next"]))
    # A person's, as in the story beside the board.
    by_people = (
        turn for turn in reversed(state.recent) if state.players[turn.seat].role is not Role.COMPUTER
    )
    dice = next((turn.dice for turn in by_people if turn.dice), ())
    return fragment("race/pawns.html", pawns=placed, dice=[f"die-{roll}" for roll in dice])


def _place(square: int, index: int, crowd: int) -> dict[str, object]:
    x, y = spiral.centre(square)
    spread = 0 if crowd == 1 else min(16 + 4 * crowd, 44)
    wider = 1.6 if square == START else 1
    angle = tau * (index / crowd + 0.5)
    size = PAWN_SIZE * (1 if crowd == 1 else 0.8 if crowd <= 4 else 0.62)
    return {
        "x": round(x + wider * spread * cos(angle)),
        "y": round(y + spread * sin(angle)),
        "scale": f"{size / 100:.2f}",
    }


@stencil("race/ocean.html")
def _ocean() -> dict[str, object]:
    squares = []
    for square in range(BEACH):
        story, (x, y) = STORIES.get(square), spiral.centre(square)
        ground = _HAZARD if square in HAZARDS else _GROUNDS[story] if story else _PLAIN[square % 2]
        icon = TALES[story].icon if story else ""
        drawn = {"outline": spiral.outline(square), "ground": ground, "icon": icon}
        squares.append({"number": square, "x": round(x), "y": round(y), **drawn})
    return {"squares": squares, "island": [round(part) for part in spiral.ISLAND]}
