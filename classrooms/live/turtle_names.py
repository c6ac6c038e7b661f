"""The friendly names by which classmates know each other. No pair may read as a remark about a child."""

import secrets
from collections.abc import Collection

FIRST = """
Amber Autumn Breezy Bright Calm Cedar Cloudy Copper Dappled Dewy Drifting Dusky Evening Frosty
Gentle Golden Hazel Jolly Leafy Lucky Merry Misty Morning Mossy Nimble Rainy Sandy Silver Starry
Sunny Velvet Wandering
""".split()  # noqa: SIM905
SECOND = """
Acorn Aster Birch Bramble Breeze Brook Clover Comet Cricket Dune Ember Feather Fern Finch Heron
Juniper Lark Maple Meadow Mulberry Pebble Petal Prairie Puddle Reed Ripple River Sage Sorrel Sparrow
Thistle Wren
""".split()  # noqa: SIM905
NAMES = tuple(f"{first} {second}" for first in FIRST for second in SECOND)


def unused_name(taken: Collection[str]) -> str:
    return secrets.choice([name for name in NAMES if name not in taken])
