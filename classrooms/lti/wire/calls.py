"""The only way out of this site: to a platform's own addresses, briefly, and for a bounded answer."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import requests
import urllib3

from classrooms.lti import addresses
from classrooms.lti.failures import Cause, Failure

SECONDS = 8
"""To connect, and for each silence."""
TASK_SECONDS, TASK_CALLS = 20, 100
"""For all the pages of a list together."""
ANSWER_BYTES = 4 * 2**20
LONGEST_WAIT = 3600


class Caller(requests.Session):
    """For one task. Whatever goes wrong raises Failure."""

    def __init__(self, origins: set[str]) -> None:
        super().__init__()
        self.origins, self.calls, self.deadline = origins, 0, time.monotonic() + TASK_SECONDS
        self.headers["User-Agent"] = "TurtleSeasons"

    def prepare_request(self, request: requests.Request) -> requests.PreparedRequest:
        if addresses.origin(str(request.url)) not in self.origins - {""}:
            raise Failure(Cause.FOREIGN, str(request.url).partition("?")[0])
        return super().prepare_request(request)

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        self.calls += 1
        if self.calls > TASK_CALLS:
            raise Failure(Cause.TOO_LARGE)
        try:
            # Straight to the adapter, as a session would read a redirect's whole body, and follow it.
            options = {name: options[name] for name in ("verify", "cert", "proxies")}
            adapter = self.get_adapter(str(request.url))
            with adapter.send(request, stream=True, timeout=self._seconds_left(), **options) as answer:
                answer._content = self._body(answer)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise Failure(Cause.UNREACHABLE, type(error).__name__) from error
        if answer.status_code >= 300:
            raise _failure(answer)
        return answer

    def _seconds_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise requests.Timeout
        return min(left, SECONDS)

    def _body(self, answer: requests.Response) -> bytes:
        body = bytearray()
        while piece := answer.raw.read1(2**16, decode_content=True):
            self._seconds_left()
            body += piece
            if len(body) > ANSWER_BYTES:
                raise Failure(Cause.TOO_LARGE)
        return bytes(body)


def _failure(answer: requests.Response) -> Failure:
    code = answer.status_code
    # Canvas has long throttled with a 403.
    is_busy = code in (429, 503) or (code == 403 and b"Rate Limit Exceeded" in answer.content)
    cause = Cause.BUSY if is_busy else Cause.UNREACHABLE if code in (502, 504) else Cause.REFUSED
    return Failure(cause, f"{code} {_why(answer)}", code, _wait(answer))


def _why(answer: requests.Response) -> str:
    """Canvas and a token's refusal say it in the body, and Moodle in the status line."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        said = answer.json()
        return str(said.get("error_description") or said.get("error") or said["errors"]["message"])
    return answer.reason or ""


def _wait(answer: requests.Response) -> int:
    asked = answer.headers.get("Retry-After", "").strip()
    with suppress(ValueError, OverflowError):
        seconds = int(asked) if asked.isdigit() else parsedate_to_datetime(asked).timestamp() - time.time()
        return int(min(max(seconds, 0), LONGEST_WAIT))
    return 0
