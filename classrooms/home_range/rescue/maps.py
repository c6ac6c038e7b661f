"""A rescue's maps, as SVG for a page that has `pieces.html`, `board.css` and `rescue/maps.css`."""

from collections.abc import Iterable, Iterator

from django.utils.html import format_html
from django.utils.safestring import SafeString

from classrooms.common.numbers import points
from classrooms.home_range.rescue import words
from classrooms.home_range.review.charts import board_map
from classrooms.home_range.review.charts.board_map import Map
from classrooms.home_range.screens import board
from classrooms.home_range.screens.geometry import Geometry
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
        return _framed("plan", label, _layer(board.ground(land), "ground"), _over(land, *planted, *marks))
    arrows = _arrows(land, gains(score, before or proposal.brief.unrescued))
    return _framed("scored", label, _odds(land, score), _over(land, *marks, *arrows))


def of_odds(land: Landscape, score: Score, label: str, before: Score | None = None) -> SafeString:
    """With `before`, it marks the homes that changed."""
    arrows = _arrows(land, gains(score, before)) if before else ()
    return _framed("scored", label, _odds(land, score), _over(land, *arrows))


def _framed(kind: str, label: str, under: SafeString, over: SafeString) -> SafeString:
    return format_html(
        '<div class="board rescue-map {}" role="img" aria-label="{}">{}{}</div>', kind, label, under, over
    )


def _layer(drawn: SafeString, name: str) -> SafeString:
    return format_html('<div class="{}">{}</div>', name, drawn)


def _over(land: Landscape, *pieces: str) -> SafeString:
    return _layer(board.layer(land, *pieces), "projects")


def _odds(land: Landscape, score: Score) -> SafeString:
    return board_map.svg(Map(land, odds=tuple(score.odds.items())))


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
