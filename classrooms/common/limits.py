"""How often things may happen. A whole school shares one address, so its limits are far above a browser's.

Each worker counts for itself, in memory, so no limit depends on Redis or costs a write.
"""

import threading
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from classrooms.common.counting import PerMinute, Shares
from classrooms.common.refusals import TooMany
from classrooms.common.text import Text

counts: dict[int, PerMinute] = {}
"""By the seconds of their window."""
_lock = threading.Lock()
_FOUND_SECONDS = 24 * 3600


def _counted(seconds: int, shares: Shares, spend: bool) -> bool:
    with _lock:
        window = counts.setdefault(seconds, PerMinute(seconds))
        return window.spend(shares) if spend else window.has_room(shares)


@dataclass(frozen=True)
class Limit:
    name: str
    per_browser: int
    per_address: int
    refusal: Text
    seconds: int = 60

    def check(self, browser: str, address: str) -> None:
        if not _counted(self.seconds, self._shares(browser, address), spend=False):
            raise TooMany(self.refusal)

    def count(self, browser: str, address: str) -> None:
        _counted(self.seconds, self._shares(browser, address), spend=True)

    def spend(self, browser: str, address: str) -> None:
        if not _counted(self.seconds, self._shares(browser, address), spend=True):
            raise TooMany(self.refusal)

    def check_guess(self, browser: str, address: str, guess: str) -> None:
        """What is known at an address is no guess there, so nobody can lock their own school out of it."""
        if _counted(_FOUND_SECONDS, [((self.name, "known", address, guess), 1)], spend=False):
            self.check(browser, address)
        elif browser and not _counted(self.seconds, self._shares(browser, address)[:1], spend=False):
            raise TooMany(self.refusal)

    def wrong_guess(self, browser: str, address: str, guess: str) -> None:
        """The same mistake again teaches nothing, and costs nobody else at the address anything."""
        if _counted(self.seconds, [((self.name, "wrong", address, hash(guess)), 1)], spend=True):
            self.count(browser, address)
        elif browser:
            _counted(self.seconds, self._shares(browser, address)[:1], spend=True)

    def known_at(self, address: str, guess: str) -> None:
        _counted(_FOUND_SECONDS, [((self.name, "known", address, guess), 1)], spend=True)

    def _shares(self, browser: str, address: str) -> Shares:
        return [
            # Browsers without a cookie count as one, but only with those at their own address.
            ((self.name, "browser", browser or address), self.per_browser),
            ((self.name, "address", address), self.per_address),
        ]


WRONG_CODES = Limit("codes", 20, 1000, _("Too many wrong codes. Check the code, and try again in a minute."))
WRONG_KEYS = Limit("keys", 10, 1000, _("Too many wrong keys. Try again in a minute, or ask your teacher."))
NEW_GAMES = Limit("games", 20, 600, _("Too many new games at once. Try again in a minute."))
PREVIEWS = Limit("previews", 240, 3000, _("Too many landscapes at once. Try again in a minute."))
STUDENT_PAGES = Limit("review", 120, 20_000, _("Too many pages at once. Try again in a minute."))
READINGS = Limit("rosters", 120, 1200, _("Too many lists at once. Try again in a minute."))
UPLOADS = Limit("uploads", 30, 300, _("Too many files at once. Try again in a minute."))
SIGN_UPS = Limit("sign-ups", 60, 60, _("Too many new accounts at once. Try again in 10 minutes."), 600)
PASSWORD_CHECKS = Limit("passwords", 10, 30, _("Too many tries. Try again in 10 minutes."), 600)
"""For a teacher who is signed in. It counts by session and account, in place of browser and address."""
