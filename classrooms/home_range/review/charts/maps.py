"""Maps of a season: the odds of each start, and where turtles went."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart
from classrooms.common.numbers import percent, signed
from classrooms.home_range.review.charts.board_map import Map
from classrooms.home_range.screens.words import tile_name
from games.home_range.grid import Square
from games.home_range.histories import History
from games.home_range.landscape import Landscape


def odds(land: Landscape, by_start: Mapping[Square, float], starts: Iterable[Square] = ()) -> Chart:
    chosen = Counter(starts)
    best_first = sorted(by_start, key=lambda at: -by_start[at])
    about = _("Each number is the chance in 100 to survive from that tile with best play. Darker is better.")
    columns = [_("Square"), _("Habitat"), _("Chance to survive"), _("Started here")][: 4 if chosen else 3]
    rows = [(at, tile_name(land, at), percent(by_start[at]), chosen[at])[: len(columns)] for at in best_first]
    shape = Map(land, odds=tuple(by_start.items()), starts=tuple(sorted(chosen.items())))
    if chosen:
        about += " " + _("An orange ring marks a tile that was chosen.")
    return Chart("odds", _("The odds of each start"), about, shape, columns, rows)


def gains(land: Landscape, before: Mapping[Square, float], after: Mapping[Square, float]) -> Chart:
    gained = {at: after[at] - before[at] for at in after}
    about = _("Each number is what that tile gained or lost, in chances in 100 to survive with best play.")
    if not any(gained.values()):
        about = _("With these settings, the change leaves every tile's odds as they were.")
    columns = [_("Square"), _("Habitat"), _("Before"), _("After"), _("Difference")]
    rows = [
        (at, tile_name(land, at), percent(before[at]), percent(after[at]), signed(100 * gained[at]))
        for at in sorted(gained, key=gained.__getitem__)
    ]
    shape = Map(land, odds=tuple(gained.items()), are_gains=True)
    return Chart("gains", _("Which homes gained, and which lost?"), about, shape, columns, rows)


def lived_and_died(histories: Sequence[History]) -> Chart:
    """A whole class's tracks are a tangle, so this counts the calls that were spent on each tile."""
    land, deaths = _as_they_knew_it(histories), _deaths(histories)
    starts = Counter(history.start for history in histories)
    calls = Counter(step.after.at for history in histories for step in history.steps if not step.after.lost)
    return Chart(
        "map",
        _("Where did they live, and where did they die?"),
        _("A larger circle means more calls spent on that tile. A red cross marks a death."),
        Map(land, deaths=tuple(sorted(deaths.items())), lived=tuple(sorted(calls.items()))),
        [_("Square"), _("Habitat"), _("Started here"), _("Calls spent here"), _("Died here")],
        [
            (at, tile_name(land, at), starts[at], calls[at], deaths[at])
            for at in land.tiles
            if starts[at] or calls[at] or deaths[at]
        ],
    )


def _as_they_knew_it(histories: Sequence[History]) -> Landscape:
    """For turtles on one landscape: its tiles as they settled, with every road that they came to know."""
    longest = max(histories, key=lambda history: len(history.steps))
    return replace(longest.steps[-1].land if longest.steps else longest.land, rows=longest.land.rows)


def _deaths(histories: Sequence[History]) -> Counter[Square]:
    return Counter(history.last.at for history in histories if history.end.is_loss)


def journeys(histories: Sequence[History], title: str) -> Chart:
    land, deaths = _as_they_knew_it(histories), _deaths(histories)
    starts = Counter(history.start for history in histories)
    visitors = Counter(at for history in histories for at in set(history.path))
    tracks = Counter(
        (min(ends), max(ends))
        for history in histories
        for ends in pairwise(history.path)
        if len(set(ends)) == 2
    )
    return Chart(
        "map",
        title,
        _("A white badge marks a start, lines are tracks, and a red cross marks a death."),
        Map(
            land,
            (),
            tuple(sorted(tracks.items())),
            tuple(sorted(starts.items())),
            tuple(sorted(deaths.items())),
        ),
        [_("Square"), _("Habitat"), _("Started here"), _("Came here"), _("Died here")],
        [
            (at, tile_name(land, at), starts[at], visitors[at], deaths[at])
            for at in land.tiles
            if visitors[at]
        ],
    )
