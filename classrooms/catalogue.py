"""The games that a season can be, by the name that it stores."""

from typing import Any

from games.contract import Game, TableGame
from games.home_range.game import HomeRange
from games.race.game import Race

HOME_RANGE = "home_range"
RACE = "race"

TABLE_GAMES: dict[str, TableGame[Any]] = {RACE: Race()}
GAMES: dict[str, Game[Any]] = {HOME_RANGE: HomeRange(), **TABLE_GAMES}
