"""A rescue's maps, as SVG for a page that has `pieces.html`, `board.css` and `rescue/maps.css`."""

from collections.abc import Iterable, Iterator

from django.utils.html import format_html
from django.utils.safestring import SafeString

from classrooms.common.numbers import percent, points
from classrooms.home_range.rescue import words
from classrooms.home_range.review.charts import board_map
from classrooms.home_range.review.charts.board_map import Map
from classrooms.home_range.screens import board
from classrooms.home_range.screens.geometry import Geometry
from classrooms.home_range.screens.words import tile_name
from games.home_range.grid import Square
from games.home_range.landscape import Landscape
from games.home_range.rescue import Proposal, Score


def gains(score: Score, before: Score) -> dict[Square, int]:
    """The homes whose figure on the map went up, and as negative gains those whose figure went down."""
    changes = {at: points(odds) - points(before.odds[at]) for at, odds in score.odds.items()}
    return {at: change for at, change in changes.items() if change}


def of_proposal(proposal: Proposal, score: Score | None = None, before: Score | None = None) -> SafeString:
    """With its `score` it has each tile's odds, and marks their change from `before` or the unrescued land.

    This never scores a proposal, as that would give a field test away.
    """
    land, label = proposal.land, ", ".join(words.projects(proposal)) or words.road(proposal.brief)
    marks = list(_rings(land, (one.at for one in proposal.plantings)))
    marks += [f'<g class="dug">{_pipe(land, *ends)}</g>' for ends in proposal.culverts]
    if score is None:
        planted = (board.piece(land, f"t{one.letter}", one.at) for one in proposal.plantings)
        return _framed(land, None, label, *planted, *marks)
    arrows = _arrows(land, gains(score, before or proposal.brief.unrescued))
    return _framed(land, score, label, *marks, *arrows)


def of_odds(land: Landscape, score: Score, label: str, before: Score | None = None) -> SafeString:
    """With `before`, it marks the homes that changed."""
    arrows = _arrows(land, gains(score, before)) if before else ()
    return _framed(land, score, label, *arrows)


def homes(
    land: Landscape, squares: Iterable[Square], before: Score, after: Score
) -> list[tuple[str, str, str, str]]:
    """A map as rows for `homes.html`: each home's square and habitat, and its odds before and after."""
    return [(at, tile_name(land, at), percent(before.odds[at]), percent(after.odds[at])) for at in squares]


def _framed(land: Landscape, score: Score | None, label: str, *pieces: str) -> SafeString:
    """The pieces lie over each tile's odds, or without a score over the plain land."""
    if score is None:
        kind, under = "plan", format_html('<div class="ground">{}</div>', board.ground(land))
    else:
        kind, under = "scored", board_map.svg(Map(land, odds=tuple(score.odds.items())))
    frame = (
        '<div class="board rescue-map {}" role="img" aria-label="{}">{}<div class="projects">{}</div></div>'
    )
    return format_html(frame, kind, label, under, board.layer(land, *pieces))


def _rings(land: Landscape, squares: Iterable[Square]) -> Iterator[str]:
    for at in squares:
        x, y = Geometry.of(land).corner(at)
        yield f'<use href=#plot x={x} y={y} class="planted"/>'


def _pipe(land: Landscape, one: Square, other: Square) -> str:
    (x1, y1), (x2, y2) = Geometry.of(land).corner(one), Geometry.of(land).corner(other)
    return f"<use href=#pipe x={(x1 + x2) // 2 + 50} y={(y1 + y2) // 2 + 50} />"


def _arrows(land: Landscape, changed: dict[Square, int]) -> Iterator[str]:
    for at, gain in changed.items():
        x, y = Geometry.of(land).corner(at)
        if gain > 0:
            yield f'<path class="better" d="M{x + 10} {y + 90}h36l-18-28z"/>'
        else:
            yield f'<path class="worse" d="M{x + 10} {y + 62}h36l-18 28z"/>'
