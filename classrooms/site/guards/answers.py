"""The gate's refusals. Each is drawn once, so that a flood of them costs almost nothing."""

from enum import Enum
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from classrooms.common.errors import explain
from classrooms.common.regions import language_of
from classrooms.common.text import Text

Headers = list[tuple[bytes, bytes]]


class Refusal(Enum):
    TOO_LARGE = 413, _("That is too large to send. Shorten the text, or choose a smaller file.")
    ADDRESS_TOO_LONG = 414, _("That address is too long. Check the link.")
    TOO_SLOW = 408, _("That took too long to arrive. Check the Wi-Fi and try again.")
    TOO_MANY = 429, _("Too many requests at once. Try again in a minute.")

    def __init__(self, status: int, text: Text) -> None:
        self.status, self.text = status, text


def answer(refusal: Refusal, asked: dict[bytes, bytes]) -> tuple[Headers, bytes]:
    request = HttpRequest()
    request.COOKIES = parse_cookie(asked.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = asked.get(b"accept-language", b"").decode("latin-1")
    request.META["HTTP_PAGE_LANGUAGE"] = asked.get(b"page-language", b"").decode("latin-1")
    return _drawn(refusal, language_of(request), b"hx-request" in asked)


@cache
def _drawn(refusal: Refusal, language: str, for_script: bool) -> tuple[Headers, bytes]:
    request = HttpRequest()
    request.META["HTTP_HX_REQUEST"] = "true" if for_script else ""
    with translation.override(language):
        response = explain(request, str(refusal.text), refusal.status)
    directives = settings.CONTENT_SECURITY_POLICY["DIRECTIVES"]
    headers = {
        "content-type": response["Content-Type"],
        "content-length": str(len(response.content)),
        "content-security-policy": "; ".join(
            " ".join([name, *sources]) for name, sources in directives.items()
        ),
        "x-content-type-options": "nosniff",
        "cache-control": "no-store",
        **({"retry-after": "60"} if refusal is Refusal.TOO_MANY else {}),
    }
    return [(name.encode(), value.encode()) for name, value in headers.items()], response.content
