from collections import Counter
from statistics import fmean, stdev

import pytest

from games.contract import Phase, Role, RuleError
from games.race.game import Race
from games.race.odds import expected, seat_odds, strike_chances

pytestmark = pytest.mark.quick


def test_the_figures_of_the_rule_book():
    assert seat_odds(2)[0] == pytest.approx(0.509106, abs=5e-7)
    assert expected(1).turns == pytest.approx(32.4198, abs=5e-5)


@pytest.mark.parametrize("players", range(1, 13))
def test_someone_wins_and_earlier_seats_are_better(players):
    odds = seat_odds(players)
    assert sum(odds) == pytest.approx(1, abs=1e-12)
    assert odds == sorted(odds, reverse=True)
    assert len(odds) == players


def test_a_lone_pawn_misses_every_turn_that_its_hazards_cost():
    game = expected(1)
    cost = game.strikes["litter"] + 2 * game.strikes["net"] + 2 * game.strikes["plastic_soup"]
    assert game.turns - game.throws == pytest.approx(cost, abs=1e-10)


@pytest.mark.parametrize("players", [0, 13, "2"])
def test_an_impossible_table_is_refused(players):
    with pytest.raises(RuleError, match="players"):
        seat_odds(players)


def tally(seed, players):
    race, seen = Race(), Counter()
    state = race.new(race.plan({}, seed, seed))
    for seat in range(players):
        state = race.join(state, seat, Role.STUDENT)
    state = race.start(state)
    while state.phase is Phase.PLAY:
        closed = race.close(state, {})
        state = closed.state
        for turn in closed.outcome["turns"]:
            seen.update(["turns", turn["hazard"], "throws" if turn["dice"] else "missed"])
            for hazard, chance in strike_chances(turn["from"]).items() if turn["dice"] else ():
                seen[f"{hazard} beyond its chance"] += (turn["hazard"] == hazard) - chance
    seen[(state.winner - state.beginner) % players] += 1
    return seen


@pytest.mark.parametrize(("players", "count"), [(2, 400), (5, 200)])
def test_simulated_games_agree_with_the_exact_figures(players, count):
    games = [tally(f"race-{number}", players) for number in range(count)]
    game = expected(players)
    exact = {
        "turns": game.turns,
        "throws": game.throws,
        **game.strikes,
        **{f"{hazard} beyond its chance": 0 for hazard in game.strikes},
        **dict(enumerate(seat_odds(players))),
    }
    for name, mean in exact.items():
        seen = [game[name] for game in games]
        assert fmean(seen) == pytest.approx(mean, abs=3.5 * stdev(seen) / count**0.5), name
