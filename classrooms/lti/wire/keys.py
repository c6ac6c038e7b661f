"""This site's own key, and each platform's."""

import os
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from jwt import PyJWK, PyJWKSet, PyJWTError
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from classrooms.lti import addresses
from classrooms.lti.failures import Cause, Failure
from classrooms.lti.wire.calls import Caller
from classrooms.models.lti import Platform

BITS = 2048
KEPT_SECONDS = 3600
SOONEST_SECONDS = 5
"""Between two fetches, so that forged launches can't make this site flood a platform."""


def _own_pair() -> tuple[str, str]:
    """Made once. The first writer wins, so that workers agree on it. The file has both halves."""
    path: Path = settings.DATA_DIR / "lti-key"
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as folder, suppress(FileExistsError):
            fresh = Path(folder) / path.name
            fresh.touch(0o600)
            fresh.write_text("\n".join(generate_key_pair(BITS)))
            os.link(fresh, path)
    private, _gap, public = path.read_text().partition("\n\n")
    return private, public


def own_set() -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(_own_pair()[1])]}


def registration(platform: Platform) -> Registration:
    private, public = _own_pair()
    known = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    return (
        known.set_auth_token_url(platform.token_url).set_tool_private_key(private).set_tool_public_key(public)
    )


@dataclass
class _Fetched:
    keys: list[PyJWK] = field(default_factory=list)
    at: float = -KEPT_SECONDS
    tried_at: float = -KEPT_SECONDS
    failure: Failure | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


fetched: dict[str, _Fetched] = defaultdict(_Fetched)


def of_platform(platform: Platform, afresh: bool = False) -> list[PyJWK]:
    """A class that launches at once fetches them once. Raises Failure."""
    known = fetched[platform.keys_url]
    if not afresh and time.monotonic() - known.at < KEPT_SECONDS:
        return known.keys
    with known.lock:
        if time.monotonic() - known.tried_at >= SOONEST_SECONDS:
            try:
                known.keys, known.at, known.failure = _fetch(platform), time.monotonic(), None
            except Failure as failure:
                known.failure = failure
            known.tried_at = time.monotonic()
        if known.failure:
            raise Failure(known.failure.cause, known.failure.detail)
        return known.keys


def _fetch(platform: Platform) -> list[PyJWK]:
    try:
        with Caller(addresses.of(platform)) as caller:
            found = PyJWKSet.from_dict(caller.get(platform.keys_url).json())
    except (PyJWTError, ValueError, TypeError, AttributeError) as error:
        raise Failure(Cause.UNREADABLE) from error
    return [key for key in found.keys if key.key_type == "RSA"]
