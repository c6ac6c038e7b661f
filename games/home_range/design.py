"""Build mode: a home range of 20 tiles, laid by its player."""

from collections import Counter

from games.chance import Chance
from games.contract import IllegalMove
from games.home_range.grid import HEIGHT, SQUARES, WIDTH, Square, neighbours
from games.home_range.landscape import HABITATS, NO_TILE, Habitat, Landscape

TILES_OF_EACH = 5
EMPTY = Landscape((" ".join(NO_TILE * WIDTH),) * HEIGHT)
MIDDLE = "e4"


def from_draft(draft: str) -> Landscape:
    """A draft is the 80 squares in reading order, each a habitat's letter or a dot."""
    if not draft:
        return EMPTY
    if len(draft) != len(SQUARES) or set(draft) - {*HABITATS, NO_TILE}:
        raise IllegalMove("bad_draft", "a home range is 80 squares, each F, R, B, M or a dot")
    design = EMPTY.changed(dict(zip(SQUARES, draft, strict=True)))
    if min(tiles_left(design).values()) < 0:
        raise IllegalMove("too_many_tiles", f"a home range has {TILES_OF_EACH} tiles of each habitat")
    return design


def to_draft(design: Landscape) -> str:
    return "".join(design.squares.values())


def tiles_left(design: Landscape) -> dict[Habitat, int]:
    laid = Counter(design.squares.values())
    return {habitat: TILES_OF_EACH - laid[habitat.letter] for habitat in Habitat}


def lonely_tiles(design: Landscape) -> list[Square]:
    """The tiles without a neighbour along a side."""
    return [at for at in design.tiles if not design.steps[at]]


def check(design: Landscape) -> None:
    if left := sum(tiles_left(design).values()):
        raise IllegalMove("tiles_left", f"{left} tiles are still to be laid", count=left)
    if lonely := lonely_tiles(design):
        raise IllegalMove("lonely_tile", f"the tile on {lonely[0]} has no neighbour", square=lonely[0])


def completed(design: Landscape, chance: Chance, seat: int) -> Landscape:
    """Finishes a home range by seeded legal placements, and keeps as much of it as it can."""
    while len(lonely := lonely_tiles(design)) > sum(tiles_left(design).values()):
        design = design.changed({chance.ranked(lonely, "lift", seat)[0]: NO_TILE})
    in_hand = [habitat for habitat, left in tiles_left(design).items() for _ in range(left)]
    for number, habitat in enumerate(chance.shuffled(in_hand, "hand", seat)):
        beside = lonely_tiles(design) or design.tiles
        free = sorted({to for at in beside for to in neighbours(at) if not design.is_tile(to)}) or [MIDDLE]
        design = design.changed({chance.pick(free, "lay", seat, number): habitat.letter})
    return design
