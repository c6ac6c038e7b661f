"""The games that a season can be, by the name that it stores."""

from typing import Any

from games.contract import Game
from games.home_range.game import HomeRange

HOME_RANGE = "home_range"

GAMES: dict[str, Game[Any]] = {HOME_RANGE: HomeRange()}
