"""Whole seasons for properties: any settings, and an unruly class to play them."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.chance import Chance
from games.contract import Choice, Phase, Role
from games.home_range import bots
from games.home_range.settings import OPTIONS, RANGES, SETTLE_ONLY, SETTLE_ONLY_EVENTS, Event
from tests.games.home_range.boards import GAME, lobby

EVERYTHING = {
    "road": True,
    "parasites": True,
    "disease": True,
    "badgers": 3,
    "foxes": 3,
    "lives": 5,
    "events": [event.value for event in Event],
}
seeds = st.text(max_size=8)


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def possible(chosen):
    """These settings, less any that can't go with the others."""
    chosen, barred = dict(chosen), ()
    if chosen.get("mode") == "build":
        chosen = {key: value for key, value in chosen.items() if key not in SETTLE_ONLY}
        barred = SETTLE_ONLY_EVENTS
    elif not chosen.get("road"):
        barred = (Event.UNDERPASS,)
    return {**chosen, "events": [name for name in chosen.get("events", []) if name not in barred]}


EVERYTHING_IN = {mode: possible({**EVERYTHING, "mode": mode}) for mode in OPTIONS["mode"]}

any_settings = st.fixed_dictionaries(
    {
        **{key: st.sampled_from(values) for key, values in (RANGES | OPTIONS).items()},
        **{key: st.booleans() for key in ("road", "parasites", "disease", "deadly_attacks", "dashes")},
        "searching": st.booleans(),
        "calls": st.sampled_from([4, 8, 12]),
        "events": st.lists(st.sampled_from(EVERYTHING["events"]), unique=True),
    }
).map(possible)


def whim(state, seat):
    """Mostly a sound move; sometimes none, and sometimes any legal one, crossings included."""
    dice, turtle = Chance(state.plan.seed), state.turtles[seat]
    mood = dice.below(10, "mood", state.round, seat)
    if mood == 0:
        return Choice()
    if mood == 1 and turtle.at:
        return Choice(str(dice.pick(state.moves_of(turtle), "whim", state.round, seat)))
    return bots.choose("careful" if seat % 3 else "random", state, seat)


def comings_and_goings(state):
    """A latecomer settles in every other round, and seats 1 to 3 now and then leave or come back."""
    dice = Chance(state.plan.seed)
    if state.round % 2:
        seat = max(state.turtles) + 1
        state = GAME.join(state, seat, dice.pick([role for role in Role if not role.scored], "role", seat))
        state = GAME.act(state, seat, GAME.computer_choice(state, seat))
    return dice.pick([GAME.leave, GAME.come_back], "door", state.round)(
        state, dice.pick([1, 2, 3], "who", state.round)
    )


def closings(settings, seed, seats, unruly=False, stop_at=None, store=lambda state: state):
    """Each closing of a season that is played through the game's contract, placing first."""
    state = GAME.start(lobby(settings, seats, seed))
    while state.phase is not Phase.OVER:
        if unruly and state.round:
            state = comings_and_goings(state)
        if state.round == stop_at:
            closed = GAME.stop(state)
        else:
            actors = GAME.status(state).actors
            clicks = [seat for seat in (*seats, *actors.difference(seats)) if seat in actors]
            closed = GAME.close(state, {seat: whim(state, seat) for seat in clicks})
        yield closed
        state = store(closed.state)


def record_of(*args, **kwargs):
    closed = list(closings(*args, **kwargs))
    return GAME.record(closed[-1].state, [closing.outcome for closing in closed if closing.outcome])
