"""The computer's proposal: each project is the best next one of a shortlist. It is strong, and not best."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from games.home_range.landscape import HABITATS, Landscape
from games.home_range.rescue import Brief, Planting, Proposal, Score, solved

SHORTLIST = 16
"""Of some 200 plantings, how many are scored for each project. Every culvert is."""
LONGEST = 16
"""In calls. A longer season takes far longer to solve, so its proposal is sought in one this long."""
WORTH = (0, 0, 1, 3, 9)
"""A home, by how many habitats it has in reach."""
ROUNDING = 1e-9


@lru_cache(maxsize=64)
def suggest(brief: Brief) -> Proposal:
    """It leaves the rest of the budget unspent once nothing on the shortlist helps."""
    settings = replace(brief.settings, calls=min(brief.settings.calls, LONGEST))
    best, score = brief.proposal(), solved(brief.land, settings)
    while best.spent < brief.budget:
        scored = ((one, solved(one.land, settings)) for one in _one_more(best, score))
        found = max(scored, key=lambda pair: round(pair[1].total / ROUNDING), default=None)
        if found is None or found[1].total < score.total + ROUNDING:
            break
        best, score = found
    return best


def _one_more(so_far: Proposal, score: Score) -> Iterator[Proposal]:
    brief, land, planted = so_far.brief, so_far.land, dict(so_far.plantings)
    for site in brief.sites:
        if site not in so_far.culverts:
            yield brief.proposal((*so_far.culverts, site), so_far.plantings)
    plantings = [
        Planting(at, letter)
        for at in land.tiles
        for letter in HABITATS
        if at not in planted and letter not in land.squares[at]
    ]
    plantings.sort(key=lambda planting: -_promise(land, score, planting))
    for planting in plantings[:SHORTLIST]:
        yield brief.proposal(so_far.culverts, (*so_far.plantings, planting))


def _promise(land: Landscape, score: Score, planting: Planting) -> float:
    """The variety that it brings within reach of each home, which counts most where turtles already live."""

    def worth(home: str, squares: dict[str, str]) -> int:
        return WORTH[len(HABITATS.keys() & "".join(squares[at] for at in land.reach[home]))]

    after = {**land.squares, planting.at: planting.letter}
    return sum(
        (worth(home, after) - worth(home, land.squares)) * max(score.odds[at] for at in land.reach[home])
        for home in land.reach[planting.at]
    )
