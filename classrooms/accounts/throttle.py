"""Slowing down whoever guesses passwords, without letting them shut the teachers out.

Nothing is counted for an address alone, as the whole school has one. Wrong passwords count against one
account, and browsers that have signed in to it before have a count of their own that nobody else can raise.
"""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classrooms.accounts.usernames import folded
from classrooms.common.refusals import TooMany
from classrooms.models.accounts import PasswordAttempt

WINDOW = timedelta(minutes=10)
PER_BROWSER, PER_ADDRESS, PER_ACCOUNT = 10, 40, 100
KNOWN_SECONDS = 365 * 24 * 3600
WAIT_SECONDS = 15

_one_at_a_time = threading.Lock()


@contextmanager
def attempt(request: HttpRequest, username: str) -> Iterator[PasswordAttempt]:
    """Check the password inside this, and delete the attempt if it was right."""
    account = _keyed(folded(username))
    known = request.get_signed_cookie(_cookie(account), None, salt=account, max_age=KNOWN_SECONDS)
    with nullcontext() if known else _in_turn():
        yield _admitted(
            PasswordAttempt(
                account=account,
                browser=_keyed(known or request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")),
                address=_keyed(request.META.get("REMOTE_ADDR", "")),
                known=bool(known),
            )
        )


def remember(response: HttpResponse, username: str) -> HttpResponse:
    """Marks the browser as one that this account's teacher has used."""
    account = _keyed(folded(username))
    response.set_signed_cookie(
        _cookie(account),
        secrets.token_hex(8),
        salt=account,
        max_age=KNOWN_SECONDS,
        # A staff room's computer collects one for each teacher, so no other page is sent them.
        path=reverse("sign-in"),
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response


def forgive(username: str) -> None:
    PasswordAttempt.objects.filter(account=_keyed(folded(username))).delete()


def forget_old() -> None:
    """Also those from before the clock was put back, which would count for that much longer."""
    now = timezone.now()
    PasswordAttempt.objects.exclude(at__range=(now - WINDOW, now + timedelta(minutes=1))).delete()


def _admitted(new: PasswordAttempt) -> PasswordAttempt:
    """It is stored before the others are counted, so that guesses sent together can't all slip through."""
    forget_old()
    new.save()
    others = PasswordAttempt.objects.filter(account=new.account, known=new.known).exclude(pk=new.pk)
    if others.filter(browser=new.browser).count() >= PER_BROWSER:
        refusal = _("Too many wrong passwords from this browser. Try again in 10 minutes.")
    elif others.filter(address=new.address).count() >= PER_ADDRESS or others.count() >= PER_ACCOUNT:
        refusal = _(
            "Too many wrong passwords for this account. Use a browser in which you have signed in before, "
            "ask the administrator for a reset link, or try again in 10 minutes."
        )
    else:
        return new
    new.delete()
    raise TooMany(refusal)


@contextmanager
def _in_turn() -> Iterator[None]:
    """Checking a password is slow on purpose, so a flood of them may take one core and no more."""
    if not connection.in_atomic_block:
        connection.close()  # Those who wait must not drain the pool.
    if not _one_at_a_time.acquire(timeout=WAIT_SECONDS):
        raise TooMany(_("Too many people are signing in at once. Try again in a minute."))
    try:
        yield
    finally:
        _one_at_a_time.release()


def _keyed(text: str) -> str:
    """People type their password as the username by mistake, so a plain digest won't do."""
    return salted_hmac(__name__, text.encode(errors="replace"), algorithm="sha256").hexdigest()


def _cookie(account: str) -> str:
    return f"turtle_known_{account[:12]}"
