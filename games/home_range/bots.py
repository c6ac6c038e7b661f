"""Computer players. They see only what a player sees: a `Sight`, and their own turtle."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import mul

from games.chance import Chance
from games.contract import BadSettings, Choice
from games.home_range import design
from games.home_range.grid import HEIGHT, WIDTH, Square, square
from games.home_range.landscape import HABITATS, Habitat, Landscape
from games.home_range.mixing import risks, stirred, variety
from games.home_range.movement import Kind, Move, crossings, dashes, safe_moves, searches
from games.home_range.plan import Plan
from games.home_range.sight import Sight, sight_of
from games.home_range.state import State
from games.home_range.turtle import Turtle

# What the careful bot makes of each danger, in lives.
RED_ZONE, NEW_TILE, NEW_MATE, NO_REST = 0.6, 0.1, 0.05, 0.02
STARTING_SHARE = 1 / 7
"""It starts anywhere in the best-mixed part of the map, so that a class of bots spreads out."""
FEWEST_STARTS = 4
BLOCKS = ((5, 4), (4, 5))
WELL_MIXED = (0, 2, 6, 14)
DESIGN_SWAPS = 80
CAREFUL_IN_TEN = 7


@dataclass(frozen=True)
class RandomBot:
    """Picks any start and any safe move, and never crosses."""

    dice: Chance
    """For its own tie-breaks: not the season's dice, which would tell it the deck."""

    def lay(self, seat: int) -> Landscape:
        return design.completed(design.EMPTY, self.dice, seat)

    def start(self, sight: Sight, land: Landscape, seat: int) -> Square:
        return self.dice.pick(land.tiles, "start", seat)

    def move(self, sight: Sight, land: Landscape, call: Habitat, turtle: Turtle) -> Move:
        moves = _without_loss(sight, land, call, turtle) or _at_a_loss(sight, land, call, turtle)
        return self._any(moves, sight, turtle)

    def _any(self, moves: list[Move], sight: Sight, turtle: Turtle) -> Move:
        return moves[0] if len(moves) == 1 else self.dice.pick(moves, "move", sight.round, turtle.seat)


class CarefulBot(RandomBot):
    """Keeps to well-mixed tiles, avoids danger, and crosses only to save its last life."""

    def lay(self, seat: int) -> Landscape:
        """A block of tiles in the middle of the grid, dealt at random and then swapped about."""
        width, height = self.dice.pick(BLOCKS, "block", seat)
        west, north = (WIDTH - width) // 2 + 1, (HEIGHT - height) // 2 + 1
        block = [square(west + x, north + y) for y in range(height) for x in range(width)]
        hand = sorted(
            zip(self.dice.numbers(len(block), "hand", seat), [*HABITATS] * design.TILES_OF_EACH, strict=True)
        )
        dealt = {at: letter for at, (_, letter) in zip(block, hand, strict=True)}
        worth = dict.fromkeys(block, WELL_MIXED)
        return design.EMPTY.changed(stirred(dealt, worth, DESIGN_SWAPS, self.dice, "swaps", seat))

    def start(self, sight: Sight, land: Landscape, seat: int) -> Square:
        risk = risks(land)
        best_first = sorted(land.tiles, key=lambda at: sum(risk[at]))
        well_mixed = best_first[: max(FEWEST_STARTS, round(len(best_first) * STARTING_SHARE))]
        safe = [at for at in well_mixed if at not in sight.danger]
        return self.dice.pick(safe if len(safe) >= FEWEST_STARTS else well_mixed, "start", seat)

    def move(self, sight: Sight, land: Landscape, call: Habitat, turtle: Turtle) -> Move:
        at = turtle.square
        moves = _without_loss(sight, land, call, turtle)
        if not moves and turtle.lives == 1:
            moves = crossings(land, at, call, sight.crossing_from)
            fewest = min((land.roads_between(at, move.to) for move in moves), default=0)
            moves = [move for move in moves if land.roads_between(at, move.to) == fewest]
        if not moves:
            moves = _best_mixed(land, _at_a_loss(sight, land, call, turtle))
        if len(moves) == 1:
            return moves[0]
        costs = [_cost(sight, land, turtle, move.to) for move in moves]
        least = min(costs)
        return self._any([m for m, cost in zip(moves, costs, strict=True) if cost == least], sight, turtle)


class MixedBot(RandomBot):
    """Careful in seven seats of ten, and random in the rest."""

    def kind_in(self, seat: int) -> str:
        block, place = divmod(seat - 1, 10)
        return (
            "careful" if self.dice.shuffled(range(10), "mixed", block)[place] < CAREFUL_IN_TEN else "random"
        )

    def lay(self, seat: int) -> Landscape:
        return self._in(seat).lay(seat)

    def start(self, sight: Sight, land: Landscape, seat: int) -> Square:
        return self._in(seat).start(sight, land, seat)

    def move(self, sight: Sight, land: Landscape, call: Habitat, turtle: Turtle) -> Move:
        return self._in(turtle.seat).move(sight, land, call, turtle)

    def _in(self, seat: int) -> RandomBot:
        return _KINDS[self.kind_in(seat)](self.dice)


def _without_loss(sight: Sight, land: Landscape, call: Habitat, turtle: Turtle) -> list[Move]:
    """Every bot dashes when it can."""
    safe = safe_moves(land, turtle.square, call)
    return safe or (dashes(land, turtle.square, call) if sight.dashes and turtle.dashes_left else [])


def _at_a_loss(sight: Sight, land: Landscape, call: Habitat, turtle: Turtle) -> list[Move]:
    """What a trapped turtle can do for one life. Waiting comes first."""
    at = turtle.square
    return [Move(Kind.WAIT, at), *(searches(land, at, call, turtle.lives) if sight.searching else [])]


def _best_mixed(land: Landscape, moves: list[Move]) -> list[Move]:
    """To the most habitats in reach, and then the best country beyond. It leaves only for a better tile."""
    if len(moves) == 1:
        return moves
    risk = risks(land)
    ranks = [(-variety(land, move.to), sum(risk[move.to])) for move in moves]
    best = [move for move, rank in zip(moves, ranks, strict=True) if rank == min(ranks)]
    return best[:1] if best[0].kind is Kind.WAIT else best


def _cost(sight: Sight, land: Landscape, turtle: Turtle, to: Square) -> int:
    """The lives that ending this move on that tile is likely to cost, in thousandths."""
    left = sight.cards_left.values()
    cost = sum(map(mul, risks(land)[to], left)) / (sum(left) or 1)
    if to in sight.danger and not land.offers(to, Habitat.REFUGE):
        cost += RED_ZONE
    if sight.parasites and to not in turtle.visited:
        cost += NEW_TILE
    if turtle.sick:
        if not (land.offers(to, Habitat.REFUGE) or land.offers(to, Habitat.BASKING)):
            cost += NO_REST
    elif sight.disease and sight.call is Habitat.MATES and to not in turtle.mated_on:
        cost += NEW_MATE
    return round(1000 * cost)


_KINDS = {"random": RandomBot, "careful": CarefulBot, "mixed": MixedBot}
BOTS = tuple(_KINDS)


def named(bot: str, plan: Plan) -> RandomBot:
    if bot not in _KINDS:
        raise BadSettings("unknown_bot", f"unknown bot {bot!r}; choose from {', '.join(BOTS)}")
    return _KINDS[bot](plan.chance.apart("bots"))


def kinds(bot: str, plan: Plan, seats: Iterable[int]) -> dict[int, str]:
    """How each of these seats plays, for a class that keeps its ways from one season to the next."""
    player = named(bot, plan)
    return {seat: player.kind_in(seat) if isinstance(player, MixedBot) else bot for seat in seats}


def choose(bot: str, state: State, seat: int) -> Choice:
    """What the bot in this seat would send: where it settles, or else its move."""
    turtle = state.turtles[seat]
    if turtle.at is not None:
        return Choice(str(move(bot, state, turtle)))
    player = named(bot, state.plan)
    land = state.land or player.lay(seat)
    return Choice(
        f"settle:{player.start(sight_of(state), land, seat)}", "" if state.land else design.to_draft(land)
    )


def move(bot: str, state: State, turtle: Turtle) -> Move:
    return named(bot, state.plan).move(sight_of(state), state.land_of(turtle), state.call, turtle)


def moves(bot: str, state: State) -> dict[int, Move]:
    """The move of every turtle in play, from one look at the board."""
    player, sight, call = named(bot, state.plan), sight_of(state), state.call
    return {turtle.seat: player.move(sight, state.land_of(turtle), call, turtle) for turtle in state.in_play}
