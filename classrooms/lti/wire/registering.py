"""Dynamic registration. The library's own checks nothing of what the platform says."""

from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import gettext as _
from pydantic import AliasPath, Field

from classrooms.lti import addresses
from classrooms.lti.failures import Cause, Failure, TurnedAway
from classrooms.lti.messages import Id, MaybeId, Said, Url
from classrooms.lti.wire import services
from classrooms.lti.wire.calls import Caller
from classrooms.models.lti import Platform

_NAME = "Turtle Seasons"
_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"


class _Configuration(Said):
    issuer: Id
    authorization_endpoint: Url
    token_endpoint: Url
    jwks_uri: Url
    registration_endpoint: Url
    about: dict[str, Any] = Field(validation_alias=_PLATFORM)


class _Registered(Said):
    client_id: Id
    deployment: MaybeId = Field("", validation_alias=AliasPath(_TOOL, "deployment_id"))


def _tool(request: HttpRequest, is_canvas: bool) -> dict[str, Any]:
    site, launch = addresses.own(request, "home").rstrip("/"), addresses.own(request, "lti-launch")
    picking = {"type": "LtiDeepLinkingRequest", "target_link_uri": launch, "label": _NAME}
    places = {"placements": ["assignment_selection", "link_selection"]} if is_canvas else {}
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": _NAME,
        "logo_uri": site + static("art/favicon.svg"),
        "initiate_login_uri": addresses.own(request, "lti-login"),
        "jwks_uri": addresses.own(request, "lti-keys"),
        "redirect_uris": [launch],
        "scope": f"{services.LIST} {services.SCORE} {services.COLUMNS}",
        _TOOL: {
            "description": "Ecology lessons in which a whole class steers turtles through one season.",
            "domain": site.partition("://")[2],
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": [{**picking, **places}],
            # Canvas would send no names at all.
            "https://canvas.instructure.com/lti/privacy_level": "name_only",
        },
    }


def register(request: HttpRequest, address: str, configuration_url: str, token: str) -> Platform:
    """Returns it unsaved. Raises Failure or TurnedAway."""
    home = addresses.origin(configuration_url)
    headers = {"Accept": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
    try:
        with Caller({home}) as caller:
            said = _Configuration.model_validate(caller.get(configuration_url, headers=headers).json())
            # Or any site could register itself under the name of another.
            if addresses.origin(said.issuer) != home:
                raise TurnedAway(_("This configuration does not come from the issuer that it names."))
            for url in (said.authorization_endpoint, said.token_endpoint, said.jwks_uri):
                if not addresses.origin(url):
                    raise Failure(Cause.FOREIGN, url)
            platform = Platform(address=address, issuer=said.issuer, login_url=said.authorization_endpoint)
            platform.token_url, platform.keys_url = said.token_endpoint, said.jwks_uri
            caller.origins = addresses.of(platform)
            tool = _tool(request, said.about.get("product_family_code") == "canvas")
            answer = caller.post(said.registration_endpoint, headers=headers, json=tool)
            registered = _Registered.model_validate(answer.json())
    except (ValueError, RecursionError) as error:
        raise Failure(Cause.UNREADABLE) from error
    platform.client_id = registered.client_id
    platform.deployments = list(filter(None, [registered.deployment]))
    return platform
