"""Computer players. They see only what a player sees."""

from games.contract import Choice
from games.home_range import design
from games.home_range.movement import Move
from games.home_range.state import State
from games.home_range.turtle import Turtle

BOTS = ("random", "careful")


def choose(bot: str, state: State, seat: int) -> Choice:
    turtle, chance = state.turtles[seat], state.plan.chance
    if turtle.at is None:
        land = state.land or design.completed(design.EMPTY, chance, seat)
        draft = "" if state.land else design.to_draft(land)
        return Choice(f"settle:{chance.pick(land.tiles, 'bot', seat)}", draft)
    moves = [move for move in state.moves_of(turtle) if move.kind != "cross"]
    return Choice(str(chance.pick(moves, "bot", state.round, seat)))


def move(bot: str, state: State, turtle: Turtle) -> Move:
    moves = [move for move in state.moves_of(turtle) if move.kind != "cross"]
    return state.plan.chance.pick(moves, "bot", state.round, turtle.seat)
