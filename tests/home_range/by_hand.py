"""Each chart's figures, worked out from downloaded rows as docs/formats.md tells a teacher to."""

from collections import Counter
from fractions import Fraction
from math import floor

LOSSES = {"trapped", "road", "parasites", "predator", "wildfire", "poached"}


def tenths(part, whole):
    return "{}.{}".format(*divmod(floor(Fraction(10 * part, whole) + Fraction(1, 2)), 10))


def in_100(share):
    near = floor(100 * Fraction(share) + Fraction(1, 2))
    return near if share in (0, 1) else min(max(near, 1), 99)


def total(rows, column):
    return sum(int(row[column]) for row in rows)


def having(rows, **cells):
    return [row for row in rows if all(row[column] == str(cell) for column, cell in cells.items())]


def survival(rows):
    """For each call: those at risk, those that died, and the share still alive."""
    alive, found = Fraction(1), []
    for call in range(1, max(int(row["last_call"]) for row in rows) + 1):
        at_risk = sum(int(row["last_call"]) >= call for row in rows)
        died = len(having(rows, last_call=call, outcome="died"))
        alive *= 1 - Fraction(died, at_risk)
        found.append((at_risk, died, in_100(alive)))
    return found


def causes(rows):
    return Counter(row["cause"] or {"stopped": "left"}.get(row["outcome"], row["outcome"]) for row in rows)


def lived_and_died(rows, moves):
    """By square: started, calls spent, died."""
    starts = Counter(row["start"] for row in rows)
    spent = Counter(move["square"] for move in having(moves, counted=1) if move["end"] not in LOSSES)
    died = Counter(row["last_square"] for row in having(rows, outcome="died"))
    return {at: [starts[at], spent[at], died[at]] for at in starts | spent | died}


def survived(rows):
    """Of how many, and how many."""
    return [total(rows, "judged"), len(having(rows, judged=1, outcome="survived"))]


def measure(name, rows):
    """Part and whole."""
    if name == "trapped":
        return total(rows, "times_trapped"), total(rows, "moves")
    if name == "eggs":
        return total(rows, "eggs"), sum(row["moves"] != "0" for row in rows)
    return tuple(survived(rows)[::-1])


def boldness(rows):
    """For each generation: how many have each boldness, and the mean."""
    generations = (having(rows, generation=n) for n in sorted({row["generation"] for row in rows}))
    return [
        [*(str(len(having(own, boldness=b))) for b in range(1, 10)), tenths(total(own, "boldness"), len(own))]
        for own in generations
    ]
