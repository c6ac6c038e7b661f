"""Which browsers the site supports, and which one a visitor says that they have."""

import re
from dataclasses import dataclass

OLDEST = {"Chrome": (100,), "Firefox": (100,), "Safari": (15, 4)}
# In this order, as each also calls itself some of the later ones. On iOS every browser is Safari inside.
_KINDS = (
    ("Internet Explorer", r"(?:MSIE |Trident/.*rv:)(\d+)", None),
    ("Edge", r"Edge/(\d+)", None),
    ("iOS", r"(?:iPhone|CPU) OS (\d+)_(\d+)", "Safari"),
    ("Firefox", r"Firefox/(\d+)", "Firefox"),
    ("Edge", r"Edg/(\d+)", "Chrome"),
    ("Chrome", r"Chrome/(\d+)", "Chrome"),
    ("Safari", r"Version/(\d+)\.(\d+).*Safari/", "Safari"),
)


@dataclass(frozen=True)
class Browser:
    name: str
    is_too_old: bool


def named_by(user_agent: str) -> Browser | None:
    for name, pattern, engine in _KINDS:
        if found := re.search(pattern, user_agent[:400]):
            version = tuple(map(int, found.groups()))
            return Browser(_named(name, version), engine is None or version < OLDEST[engine])
    return None


def supported() -> str:
    return ", ".join(_named(name, version) for name, version in OLDEST.items())


def _named(name: str, version: tuple[int, ...]) -> str:
    return f"{name} {'.'.join(map(str, version))}"
