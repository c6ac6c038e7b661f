"""Showing a secret link again, after a reload or a change of language, without storing it.

The form that asks for a link has a random ticket in its address. The link's secret follows from that ticket
and the administrator's session, so neither the database nor a browser's history is enough to tell it.
"""

import secrets

from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import salted_hmac

from classrooms.models.links import digest

_MADE, _REMEMBERED = "links_handed_over", 50


def new_ticket() -> str:
    return secrets.token_hex(16)


def secret_for(session: SessionBase, page: str, ticket: str) -> str:
    return salted_hmac(__name__, f"{session.session_key} {page} {ticket}", algorithm="sha256").hexdigest()[
        :40
    ]


def was_made(session: SessionBase, secret: str) -> bool:
    """A reload must not bring back a link that has been used or withdrawn since."""
    return digest(secret) in session.get(_MADE, [])


def note_made(session: SessionBase, secret: str) -> None:
    session[_MADE] = [*session.get(_MADE, []), digest(secret)][-_REMEMBERED:]
