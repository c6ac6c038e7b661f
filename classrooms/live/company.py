"""Stand-ins: computer players in the match of someone who plays alone.

They have numbers in the game, but no seats. So no list, count or figure can hold one.
"""

from collections.abc import Collection, Iterable

from classrooms.live.log import Kind, Ledger
from classrooms.live.rulebooks import rulebook_of
from classrooms.models import Season
from games.contract import GameWithStandIns, Json, Role

FIRST, MOST = 2_000_000, 100
"""Their numbers lie beyond any seat's, with room for this many beside each."""


def wanted(season: Season, ledger: Ledger) -> int:
    count = rulebook_of(season).company
    return count(season, ledger.match.world) if count else 0


def bring(ledger: Ledger, beside: int, traits: Iterable[Json | None]) -> None:
    """One for each of these traits. With None, the game deals them."""
    joining = dict(enumerate(traits, FIRST + MOST * beside))
    for number, own in joining.items():
        ledger.enter(Kind.JOIN, seat=number, role=Role.STUDENT.value, **({"traits": own} if own else {}))
    take_over(ledger, joining)


def fill(season: Season, ledger: Ledger, beside: int) -> None:
    bring(ledger, beside, [None] * wanted(season, ledger))


def take_over(ledger: Ledger, seats: Collection[int]) -> None:
    if seats and isinstance(ledger.game, GameWithStandIns):
        ledger.enter(Kind.STAND_IN, seats=sorted(seats))
