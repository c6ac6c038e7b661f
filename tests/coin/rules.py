from games.chance import Chance
from games.contract import Choice, Closed, IllegalMove, Phase, Status

SIDES = ("heads", "tails")


class Coin:
    """Its state is JSON. A right guess scores a point, and under the first rules it scored two."""

    rules_version, points = 2, 1

    def plan(self, settings, seed, play_seed):
        return {"flips": [Chance(play_seed).pick(SIDES, "flip", n) for n in range(settings["flips"])]}

    def new(self, plan):
        return {"flips": plan["flips"], "phase": "lobby", "round": 0, "scores": {}, "gone": []}

    def status(self, state):
        seats = {int(seat) for seat in state["scores"]} - set(state["gone"])
        return Status(
            Phase(state["phase"]), state["round"], frozenset(seats if state["phase"] == "play" else ())
        )

    def join(self, state, seat, role):
        return {**state, "scores": {**state["scores"], str(seat): 0}}

    def leave(self, state, seat):
        return {**state, "gone": [*state["gone"], seat]}

    def come_back(self, state, seat):
        return {**state, "gone": [other for other in state["gone"] if other != seat]}

    def is_out(self, state, seat):
        return False

    def start(self, state):
        return {**state, "phase": "play", "round": 1}

    def act(self, state, seat, choice):
        if choice.move not in SIDES or state["phase"] != "play":
            raise IllegalMove("no_such_side", "a coin has two sides")

    def computer_choice(self, state, seat):
        return Choice("heads")

    def close(self, state, choices):
        flip, last = state["flips"][state["round"] - 1], state["round"] == len(state["flips"])
        right = {str(seat) for seat, choice in choices.items() if choice.move == flip}
        scores = {seat: score + self.points * (seat in right) for seat, score in state["scores"].items()}
        onward = {"phase": "over"} if last else {"round": state["round"] + 1}
        return Closed({**state, "scores": scores, **onward}, {"flip": flip})

    def stop(self, state):
        return Closed({**state, "phase": "over"})

    def record(self, state, outcomes):
        return {"rules_version": self.rules_version, "scores": state["scores"], "rounds": outcomes}

    def dump(self, state):
        return state

    def load(self, snapshot):
        return snapshot


class FirstCoin(Coin):
    rules_version, points = 1, 2
