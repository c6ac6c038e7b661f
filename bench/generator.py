"""Times the landscape generator, and the bots that play its landscapes.

Run as `python -m bench.generator`. It reports CPU time, and exits with 1 if a target is missed.
"""

import sys
from statistics import median
from time import process_time

from games.home_range import simulate
from games.home_range.generator import generate
from games.home_range.plan import make_plan
from games.home_range.presets import PRESETS

LANDSCAPES, LANDSCAPE_TARGET_MS = 500, 100
SEASONS, CLASS_SIZE, SEASONS_TARGET_S = 70, 30, 5


def landscape_ms(seed: str) -> float:
    began = process_time()
    generate(seed)
    return 1000 * (process_time() - began)


def seasons_s(preset: str) -> float:
    """On a new landscape each season, the dearest case."""
    began = process_time()
    for number in range(SEASONS):
        seed = f"{preset}-{number}"
        simulate.play(make_plan(PRESETS[preset], seed, seed), CLASS_SIZE, "careful")
    return process_time() - began


def main() -> int:
    times = [landscape_ms(f"timing-{number}") for number in range(LANDSCAPES)]
    print(f"A landscape, over {LANDSCAPES} seeds: median {median(times):.1f} ms, slowest {max(times):.1f} ms")
    seasons = {preset: seasons_s(preset) for preset in PRESETS}
    for preset, seconds in seasons.items():
        print(f"{SEASONS} seasons of {CLASS_SIZE} careful bots, {preset}: {seconds:.2f} s")
    return int(max(times) >= LANDSCAPE_TARGET_MS or max(seasons.values()) >= SEASONS_TARGET_S)


if __name__ == "__main__":
    sys.exit(main())
