"""Whether two lessons still show their result as homework, where each student plays among stand-ins.

Run as `python -m bench.homework [CLASSES]`. Each class is 28 `mixed` bots, and only their own turtles count.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from games.home_range import generations, histories, simulate
from games.home_range.generations import ALONE, USUAL
from games.home_range.plan import make_plan, seed_of_leg
from games.home_range.presets import LESSON_SETTINGS, NATURAL_SELECTION
from games.home_range.simulate import Entrant
from games.home_range.story import Story
from games.home_range.turtle import End, Temperament, Traits
from games.home_range.worlds import with_change

STUDENTS = 28


def table(seat: int, bot: str, traits: Sequence[Traits | None]) -> dict[int, Entrant]:
    """The student's turtle, and a careful stand-in for each of the other traits."""
    stand_ins = {1000 * seat + n: Entrant("careful", one) for n, one in enumerate(traits[1:])}
    return {seat: Entrant(bot, traits[0]), **stand_ins}


def bold_lost_more(seed: str, turtles: int) -> bool:
    plan, lost = make_plan(LESSON_SETTINGS["predators"], seed, seed), defaultdict(list)
    for seat, student in simulate.class_of(plan, STUDENTS, "mixed").items():
        record = simulate.recorded(plan, table(seat, student.bot, [None] * turtles))
        own = histories.Reader(record).history(seat)
        assert own is not None
        lost[own.temperament].append(
            sum(one.lives for one in Story(own, True).losses if one.cause is End.PREDATOR)
        )
    return fmean(lost[Temperament.BOLD]) > fmean(lost[Temperament.SHY])


def hunted_ended_shyer(seed: str) -> bool:
    settings, change = NATURAL_SELECTION
    first, last = make_plan(settings, seed, seed), defaultdict(list)
    for student, one in simulate.class_of(first, STUDENTS, "mixed").items():
        hunted, young = bool(student % 2), list[Traits]()
        rules = with_change(settings, change) if hunted else settings
        for leg in range(1, USUAL + 1):
            seat, plan = student + leg * STUDENTS, first.varied(rules, seed_of_leg(seed, leg))
            state = simulate.played(plan, table(seat, one.bot, young or [None] * ALONE))
            young = generations.young_alone(state, str(hunted), seat)
        last[hunted].append(young[0].boldness)
    return fmean(last[True]) < fmean(last[False])


if __name__ == "__main__":
    seeds = [f"home-{number}" for number in range(int(sys.argv[1]) if sys.argv[1:] else 20)]
    for what, found in {
        "Predators, among stand-ins: the bold lost more lives to them": [
            bold_lost_more(s, ALONE) for s in seeds
        ],
        "Predators, with no stand-in: the same": [bold_lost_more(s, 1) for s in seeds],
        "Generations: the hunted ended shyer": [hunted_ended_shyer(s) for s in seeds],
    }.items():
        print(f"{what}: {sum(found)} of {len(found)} classes")
