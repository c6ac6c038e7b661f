"""Keyed dice and shuffles.

Every draw is a hash of a seed and a key that names its purpose. No draw depends on another, so
changing one setting, or the order of clicks, leaves every other draw as it was.
"""

import json
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b, shake_128
from typing import TypeVar

Key = str | int
Item = TypeVar("Item")
Named = TypeVar("Named", bound=Key)

_encode = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Chance:
    seed: str

    def number(self, *key: Key) -> int:
        """A 64-bit number. Stored seasons replay through this: its recipe must never change."""
        return int.from_bytes(blake2b(self._message(key), digest_size=8).digest(), "big")

    def numbers(self, count: int, *key: Key) -> tuple[int, ...]:
        """Many 64-bit numbers for one purpose, from one long hash. Asking for more keeps the first ones."""
        return struct.unpack(f">{count}Q", shake_128(self._message(key)).digest(8 * count))

    def apart(self, *key: Key) -> "Chance":
        """Dice of their own, from which this seed and its other draws can't be worked out."""
        return Chance(f"{self.number(*key):016x}")

    def _message(self, key: tuple[Key, ...]) -> bytes:
        return _encode([self.seed, *key]).encode()

    def below(self, limit: int, *key: Key) -> int:
        return self.number(*key) % limit

    def die(self, *key: Key) -> int:
        return 1 + self.below(6, *key)

    def succeeds(self, percent: int, *key: Key) -> bool:
        return self.below(100, *key) < percent

    def pick(self, items: Sequence[Item], *key: Key) -> Item:
        return items[self.below(len(items), *key)]

    def shuffled(self, items: Sequence[Item], *key: Key) -> list[Item]:
        return [items[place] for place in self.ranked(range(len(items)), *key)]

    def ranked(self, names: Iterable[Named], *key: Key) -> list[Named]:
        """A seeded order in which each name keeps its rank, whichever others are present."""
        return sorted(names, key=lambda name: self.number(*key, name))
