"""Trials on a page: the graph of one beside the unchanged line, and the table of all."""

from collections.abc import Sequence
from itertools import count

from classrooms.common.numbers import grouped
from classrooms.race.lessons.trials import BASELINE, TURTLES, YEARS, Run, Trial, stored

STUDY = "Crouse, Crowder & Caswell 1987"
# The plot's edges, in `race/try_it/graph.html`.
TOP, BOTTOM, RIGHT = 26, 186, 426
DIGIT = 8
MOST_GAPS = 5
MARKED_YEARS = range(0, YEARS + 1, 10)


def results(trials: Sequence[Trial], shown: int | None, older: bool) -> dict[str, object]:
    """For `race/try_it/results.html`. Without `shown`, the latest is."""
    place = len(trials) - 1 if shown is None else min(shown, len(trials) - 1)
    trial = trials[place] if trials else None
    runs = [BASELINE, trial.run] if trial else [BASELINE]
    return {
        "trials": trials,
        "stored": stored(trials),
        "trial": trial,
        "number": place + 1,
        "older": older,
        "baseline": BASELINE,
        "study": STUDY,
        "graph": graph(runs),
        "years": [(year, [grouped(run.totals[year]) for run in runs]) for year in MARKED_YEARS],
    }


def graph(runs: Sequence[Run]) -> dict[str, object]:
    peak = max(TURTLES, *(total for run in runs for total in run.totals))
    gap = next(
        gap for power in count(2) for gap in (n * 10**power for n in (1, 2, 5)) if gap * MOST_GAPS >= peak
    )
    marked = range(0, peak + gap, gap)
    left = 10 + DIGIT * len(grouped(marked[-1]))

    def x(year: int) -> str:
        return f"{left + (RIGHT - left) * year / YEARS:.1f}"

    def y(turtles: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * turtles / marked[-1]:.1f}"

    lines = (enumerate(map(sum, run.counts)) for run in runs)
    return {
        "left": str(left),
        "levels": [(y(turtles), grouped(turtles)) for turtles in marked],
        "years": [(x(year), year) for year in MARKED_YEARS],
        "lines": [" ".join(f"{x(year)},{y(turtles)}" for year, turtles in line) for line in lines],
    }
