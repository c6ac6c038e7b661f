"""A comparison's small SVGs. A page may hold a hundred, so they draw little."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from classrooms.common.numbers import decimal
from classrooms.home_range.rescue.comparison import Comparison, Entry
from games.home_range.grid import PLACES
from games.home_range.landscape import ROCK
from games.home_range.rescue import Proposal

TICK = 5
HEAPS = 60
HEAP_HEIGHT, DOT, FLOOR = 2.2, 0.7, 4.0
"""In em, so that the spread keeps its type size at any width."""


def thumbnail(proposal: Proposal) -> SafeString:
    """Only the rocks, the road and the projects."""
    land = proposal.brief.land
    corners = {at: (100 * PLACES[at][0] - 100, 100 * PLACES[at][1] - 100) for at in land.squares}
    rocks = "".join(
        f"M{x + 20} {y + 20}h60v60h-60z" for at, (x, y) in corners.items() if land.squares[at] == ROCK
    )
    road = 100 * (land.road_after_column or 0)
    pieces = [f'<path class="rocks" d="{rocks}"/><path class="road" d="M{road} 0v800"/>']
    pieces += [
        f'<use href="#t{letter}" x="{corners[at][0]}" y="{corners[at][1]}"/>'
        for at, letter in proposal.plantings
    ]
    dug = "".join(f"M{road - 45} {corners[west][1] + 30}h90v40h-90z" for west, _east in proposal.culverts)
    pieces.append(f'<path class="pipes" d="{dug}"/>')
    return mark_safe(
        f'<svg class="thumbnail" viewBox="0 0 1000 800" aria-hidden="true">{"".join(pieces)}</svg>'
    )


def spread(found: Comparison, own: Entry | None, computer: Entry | None) -> SafeString:
    """A dot for each team, with no name. The sentence beside it says what it shows."""
    now, before = found.brief.unrescued.total, found.brief.before_the_road.total
    dots: Sequence[Entry] = [*found.entries, *filter(None, [computer])]
    totals = [now, before, *(one.score.total for one in dots)]
    low, high = TICK * floor(min(totals) / TICK), TICK * ceil((max(totals) + 0.1) / TICK)

    def x(score: float) -> str:
        return f"{3 + 94 * (score - low) / (high - low):.1f}%"

    heaps = [round(HEAPS * (one.score.total - low) / (high - low)) for one in dots]
    rise, heaped = min(DOT, HEAP_HEIGHT / max(Counter(heaps).values(), default=1)), Counter[int]()
    circles = []
    for one, heap in zip(dots, heaps, strict=True):
        kind = "own" if one == own else "computer" if one == computer else "team"
        circles.append((kind, x(one.score.total), f"{FLOOR - DOT * 0.6 - rise * heaped[heap]:.2f}em"))
        heaped[heap] += 1
    # Each label lies on the side of its line that has room, the lower score's a row above the other.
    marks = [
        (x(score), row, "end" if score > (low + high) / 2 else "start", name, decimal(score))
        for score, name, row in ((now, _("With the road"), "-.1em"), (before, _("Before the road"), "1em"))
    ]
    return format_html(
        '<svg class="spread" aria-hidden="true"><line x1="3%" x2="97%" y1="4em" y2="4em"/>{}{}{}</svg>',
        format_html_join(
            "",
            '<text x="{}" y="5em" text-anchor="middle">{}</text>',
            ((x(n), n) for n in range(low, high + 1, TICK)),
        ),
        format_html_join(
            "",
            '<line class="mark" x1="{0}" x2="{0}" y1="{1}" y2="4em"/>'
            '<text class="mark" x="{0}" y="{1}" text-anchor="{2}">{3}: {4}</text>',
            marks,
        ),
        format_html_join("", '<circle class="{}" cx="{}" cy="{}" r=".35em"/>', sorted(circles, reverse=True)),
    )
