"""One change makes two worlds, and the class is dealt into a group for each."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from statistics import fmean

from games.chance import Chance
from games.contract import BadSettings, Json
from games.home_range.settings import KEYS, Settings
from games.home_range.turtle import Temperament

CONTROL, CHANGED = LABELS = "control", "changed"
SHARED = ("mode", "calls", "temperament")


def other(label: str) -> str:
    return CHANGED if label == CONTROL else CONTROL


def with_change(settings: Settings, change: object) -> Settings:
    """Raises BadSettings, naming the cause."""
    if not isinstance(change, dict):
        raise BadSettings("not_an_object", 'a change must be an object, such as {"road": true}')
    for key in SHARED:
        if key in change:
            raise BadSettings("not_a_change", f"a change can't be {key}, which both worlds share", key=key)
    return Settings.from_json({**settings.to_json(), **change})


def change_between(control: Settings, changed: Settings) -> Json:
    before, after = control.to_json(), changed.to_json()
    return {key: after[key] for key in KEYS if before[key] != after[key]}


def groups_by_temperament(chance: Chance, boldness: Mapping[int, int]) -> dict[int, str]:
    """Each seat's first world. The groups are even within each temperament, and in all."""
    order = sorted(chance.ranked(boldness, "groups"), key=lambda seat: Temperament.of(boldness[seat]))
    first = chance.below(2, "first group")
    return {seat: LABELS[(place + first) % 2] for place, seat in enumerate(order)}


def groups_by_boldness(chance: Chance, boldness: Mapping[int, int]) -> dict[int, str]:
    """Each boldness is split evenly, and the odd ones out go where they bring the means closest."""
    alike = defaultdict(list)
    for seat in chance.ranked(boldness, "groups"):
        alike[boldness[seat]].append(seat)
    odd = [seats.pop() for seats in alike.values() if len(seats) % 2]
    halves = [[seat for seats in alike.values() for seat in seats[side::2]] for side in (0, 1)]

    def gap(some: tuple[int, ...]) -> float:
        groups = [*halves[0], *some], [*halves[1], *(seat for seat in odd if seat not in some)]
        means = [fmean(boldness[seat] for seat in group) if group else 0 for group in groups]
        return abs(means[0] - means[1])

    one = {*halves[0], *min(combinations(odd, len(odd) // 2), key=gap)}
    first = chance.below(2, "first group")
    return {seat: LABELS[((seat in one) + first) % 2] for seat in boldness}
