"""Which addresses are a platform's, and which are this site's own."""

import re
from collections.abc import Collection

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from classrooms.common.address import Address
from classrooms.models.lti import URL_LENGTH, Platform

# Narrower than any parser, so that none can read another host into it, and a policy header can quote it.
_ADDRESS = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?(?:[/?][!-~]*)?", re.I | re.A)
_USUAL_PORTS = {"https": "443", "http": "80"}


def origin(url: str) -> str:
    """Blank for an address that no platform may have. Plain http is for trying one out on this machine."""
    found = _ADDRESS.fullmatch(url) if len(url) <= URL_LENGTH else None
    if not found:
        return ""
    scheme, host, port = found[1].lower(), found[2].lower(), found[3]
    own = f"{scheme}://{host}" + (f":{port}" if port and port != _USUAL_PORTS[scheme] else "")
    try:
        is_local = Address(own).only_this_computer
    except ValueError:
        return ""
    return own if scheme == "https" or (is_local and not settings.HTTPS) else ""


def of(platform: Platform) -> set[str]:
    given = platform.address, platform.issuer, platform.login_url, platform.token_url, platform.keys_url
    return set(map(origin, given)) - {""}


def own(request: HttpRequest, route: str, *parts: str) -> str:
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + reverse(route, args=parts)


def opened_to(origins: set[str], response: HttpResponse, framed_by: Collection[str] = ()) -> HttpResponse:
    """The page's forms may go to these origins. A page that may be framed must do nothing by a cookie."""
    policy = {"form-action": ["'self'", *sorted(origins)]}
    if framed_by:
        policy["frame-ancestors"] = sorted(framed_by)
        vars(response)["xframe_options_exempt"] = True
    vars(response)["_csp_replace"] = policy
    return response
