"""How well mixed the habitats around a tile are, and how to make them more or less so."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from games.chance import Chance, Key
from games.home_range.grid import Square, neighbours
from games.home_range.landscape import HABITATS, Habitat, Landscape

LOOK_AHEAD = 4
"""How many calls `risks` thinks ahead."""

Worth = Sequence[int]
"""What a tile scores with 1, 2, 3 or 4 habitats on and beside it."""

# A census counts the habitats on and beside a tile in one number, an octal digit for each, so that a
# swap is a few additions.
_ONE_OF = {letter: 8**place for place, letter in enumerate(HABITATS)}
_KINDS_IN = {
    sum(ones): len(set(ones))
    for size in range(1, 6)
    for ones in combinations_with_replacement(_ONE_OF.values(), size)
}


def variety(land: Landscape, at: Square) -> int:
    """How many of the four calls a turtle on this tile could answer safely."""
    return len({habitat for to in land.reach[at] for habitat in land.habitats(to)})


@lru_cache(maxsize=512)
def risks(land: Landscape) -> dict[Square, tuple[float, ...]]:
    """For each tile and next call, the lives that a turtle there can expect to lose in the next few calls.

    Later calls are taken as equally likely, so this needs nothing but a look at the map.
    """
    answers = {
        at: [[to for to in reach if letter in land.squares[to]] for letter in HABITATS]
        for at, reach in land.reach.items()
    }
    later = dict.fromkeys(answers, 0.0)
    for _ in range(LOOK_AHEAD):
        risk_of = later.__getitem__
        by_call = {
            at: tuple([min(map(risk_of, tiles)) if tiles else 1 + later[at] for tiles in calls])
            for at, calls in answers.items()
        }
        later = {at: sum(calls) / len(Habitat) for at, calls in by_call.items()}
    return by_call


def stirred(
    letters: Mapping[Square, str], worth: Mapping[Square, Worth], swaps: int, chance: Chance, *key: Key
) -> dict[Square, str]:
    """Hill-climbs: tries this many seeded swaps of two tiles, and keeps each that loses no worth."""
    tiles = list(letters)
    place = {at: number for number, at in enumerate(tiles)}
    around = [[place[to] for to in (at, *neighbours(at)) if to in place] for at in tiles]
    scores = [_scores(tuple(worth[at])) for at in tiles]
    held = [_ONE_OF[letters[at]] for at in tiles]
    census = [sum([held[to] for to in near]) for near in around]

    for number in chance.numbers(swaps, *key):
        one, other = divmod(number % len(tiles) ** 2, len(tiles))
        if not (shift := held[other] - held[one]):
            continue
        shifts = dict.fromkeys(around[one], shift)
        for tile in around[other]:
            shifts[tile] = 0 if tile in shifts else -shift
        gain = 0
        for tile, by in shifts.items():
            gain += scores[tile][census[tile] + by] - scores[tile][census[tile]]
        if gain >= 0:
            held[one], held[other] = held[other], held[one]
            for tile, by in shifts.items():
                census[tile] += by

    letter_of = {one: letter for letter, one in _ONE_OF.items()}
    return {at: letter_of[one] for at, one in zip(tiles, held, strict=True)}


@lru_cache(maxsize=16)
def _scores(worth: tuple[int, ...]) -> dict[int, int]:
    return {census: worth[kinds - 1] for census, kinds in _KINDS_IN.items()}
