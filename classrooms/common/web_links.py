"""A link to another site, as a person types or pastes it. The server never follows one."""

import re
from typing import NamedTuple

from pydantic import HttpUrl, ValidationError


class WebLink(NamedTuple):
    address: str
    host: str
    """Where it really leads, to be shown beside whatever it is called."""


def read(typed: str) -> WebLink | None:
    """None unless it is http or https. `example.org/page` is taken for the second."""
    typed = typed.strip()
    is_bare = re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?($|[/?#])", typed)
    try:
        url = HttpUrl(f"https://{typed}" if is_bare else typed)
    except ValidationError:
        return None
    return None if url.username or url.password else WebLink(str(url), url.host or "")
