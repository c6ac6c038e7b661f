"""How often things may happen. A whole school shares one address, so its limits are far above a browser's.

Each worker counts for itself, in memory, so no limit depends on Redis or costs a write.
"""

import time
from dataclasses import dataclass

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import gettext_lazy as _

from classrooms.refusals import TooMany
from classrooms.text import Text

counts = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 100_000}})


@dataclass(frozen=True)
class Limit:
    name: str
    per_browser: int
    per_address: int
    refusal: Text
    seconds: int = 60

    def check(self, browser: str, address: str) -> None:
        if any(counts.get(key, 0) >= most for key, most in self._keys(browser, address)):
            raise TooMany(self.refusal)

    def count(self, browser: str, address: str) -> None:
        for key, _most in self._keys(browser, address):
            counts.add(key, 0, 2 * self.seconds)
            counts.incr(key)

    def spend(self, browser: str, address: str) -> None:
        self.check(browser, address)
        self.count(browser, address)

    def _keys(self, browser: str, address: str) -> list[tuple[str, int]]:
        window = f"{self.name}:{int(time.time()) // self.seconds}"
        return [
            # Browsers without a cookie count as one, but only with those at their own address.
            (f"{window}:b:{browser or address}", self.per_browser),
            (f"{window}:a:{address}", self.per_address),
        ]


WRONG_CODES = Limit("codes", 20, 1000, _("Too many wrong codes. Check the code, and try again in a minute."))
NEW_GAMES = Limit("games", 20, 600, _("Too many new games at once. Try again in a minute."))
PREVIEWS = Limit("previews", 240, 3000, _("Too many landscapes at once. Try again in a minute."))
SIGN_UPS = Limit("sign-ups", 60, 60, _("Too many new accounts at once. Try again in 10 minutes."), 600)
PASSWORD_CHECKS = Limit("passwords", 10, 30, _("Too many tries. Try again in 10 minutes."), 600)
"""For a teacher who is signed in. It counts by session and account, in place of browser and address."""
