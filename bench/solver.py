"""Times the exact solver against its budgets: python -m bench.solver"""

import platform
import resource
import sys
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from time import perf_counter, process_time

from games.chance import Chance
from games.home_range import design
from games.home_range.generator import generate
from games.home_range.landscape import Landscape
from games.home_range.odds import starting_odds
from games.home_range.odds_table import layers
from games.home_range.settings import Settings

RUNS = 3
CLASS_SIZE = 300
MEGABYTES = 500


def within_budget(name: str, lands: Sequence[Landscape], settings: Settings, seconds: float) -> bool:
    """Every run starts with nothing cached."""
    wall, cpu = [], []
    for _ in range(RUNS):
        layers.cache_clear()
        fresh = [replace(land) for land in lands]
        began, cpu_began = perf_counter(), process_time()
        for land in fresh:
            starting_odds(land, settings.calls, settings.lives)
        wall.append(perf_counter() - began)
        cpu.append(process_time() - cpu_began)
    print(f"{name}: {median(wall):.3f} s, of which CPU {median(cpu):.3f} s (budget {seconds} s)")
    return median(wall) < seconds


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if platform.system() == "Darwin" else peak * 1024 / 1e6


def main() -> int:
    terrain, default = generate("bench"), Settings()
    with_road = terrain.landscape(Settings(road=True, culverts=4))
    no_rocks = with_road.changed({at: "FM" for at, text in with_road.squares.items() if text == "#"})
    largest = replace(no_rocks, road_after_row=terrain.new_road_after_row)
    ranges = [design.completed(design.EMPTY, Chance("bench"), seat) for seat in range(CLASS_SIZE)]
    print(f"Medians of {RUNS}, Python {platform.python_version()}, {platform.machine()}")
    met = [
        within_budget("Default settings", [terrain.landscape(default)], default, 0.3),
        within_budget("With the road", [with_road], default, 0.3),
        within_budget(f"{CLASS_SIZE} home ranges", ranges, default, 3),
        within_budget("80 tiles, two roads, 40 calls, 5 lives", [largest], Settings(calls=40, lives=5), 10),
    ]
    print(f"Peak memory of the process: {peak_megabytes():.0f} MB (budget {MEGABYTES} MB)")
    return 0 if all(met) and peak_megabytes() < MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
