"""Dynamic registration. The library writes the request, and checks nothing of what the platform says."""

from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import gettext as _
from pydantic import AliasPath, Field
from pylti1p3.dynamic_registration import DynamicRegistration

from classrooms.lti import addresses
from classrooms.lti.failures import Cause, Failure, TurnedAway
from classrooms.lti.messages import Id, MaybeId, Said, Url
from classrooms.lti.wire import services
from classrooms.lti.wire.calls import Caller
from classrooms.models.lti import Platform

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


class _Tool(DynamicRegistration):
    client_name = "Turtle Seasons"
    description = "Ecology lessons in which a whole class steers turtles through one season."

    def __init__(self, request: HttpRequest, is_canvas: bool) -> None:
        self.request, self.is_canvas = request, is_canvas
        self.site = addresses.own(request, "home").rstrip("/")

    def get_initiate_login_uri(self) -> str:
        return addresses.own(self.request, "lti-login")

    def get_jwks_uri(self) -> str:
        return addresses.own(self.request, "lti-keys")

    def get_target_link_uri(self) -> str:
        return addresses.own(self.request, "lti-launch")

    def get_redirect_uris(self) -> list[str]:
        return [self.get_target_link_uri()]

    def get_domain(self) -> str:
        return self.site.partition("://")[2]

    def get_logo_uri(self) -> str:
        return self.site + static("art/favicon.svg")

    def get_scopes(self) -> list[str]:
        return [services.LIST, services.SCORE, services.COLUMNS]

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "given_name", "family_name"]

    def get_messages(self) -> list[dict[str, Any]]:
        picking = {"type": "LtiDeepLinkingRequest", "target_link_uri": self.get_target_link_uri()}
        places = {"placements": ["assignment_selection", "link_selection"]} if self.is_canvas else {}
        return [{**picking, "label": self.client_name, **places}]

    def lti_registration_data(self) -> dict[str, Any]:
        data = super().lti_registration_data()
        # Canvas would send no names at all.
        data[_TOOL]["https://canvas.instructure.com/lti/privacy_level"] = "name_only"
        return data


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
            tool = _Tool(request, said.about.get("product_family_code") == "canvas").lti_registration_data()
            answer = caller.post(said.registration_endpoint, headers=headers, json=tool)
            registered = _Registered.model_validate(answer.json())
    except (ValueError, RecursionError) as error:
        raise Failure(Cause.UNREADABLE) from error
    platform.client_id, platform.deployments = (
        registered.client_id,
        list(filter(None, [registered.deployment])),
    )
    return platform
