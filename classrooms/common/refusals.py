"""Saying no: a request that changes nothing, and a sentence that tells its sender why."""


class Refused(Exception):
    """The text is translated, and fit to show as it is."""

    status = 409


class Stale(Refused):
    """The input quotes a round that is not the open one."""


class Malformed(Refused):
    status = 400


class TooMany(Refused):
    status = 429
