"""Checking a launch's token, and signing a teacher's pick.

The library's own check reads only the first audience, needs no expiry, allows no difference between clocks,
keeps a rotated key, and accepts a nonce twice. So PyJWT checks the token, and the library only its shape.
"""

import secrets
import time
from typing import Any

import jwt
from django.utils.translation import gettext as _
from pydantic import ValidationError
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.exception import LtiException
from pylti1p3.lineitem import LineItem
from pylti1p3.message_validators.deep_link import DeepLinkMessageValidator
from pylti1p3.message_validators.resource_message import ResourceMessageValidator

from classrooms.lti.failures import TurnedAway
from classrooms.lti.messages import Message, Person
from classrooms.lti.wire import keys
from classrooms.models.lti import Platform

CLOCK_SECONDS = 60
_KINDS = DeepLinkMessageValidator(), ResourceMessageValidator()


def checked(platform: Platform, token: str, nonce: str) -> tuple[Person, Message]:
    """Raises TurnedAway, or Failure if the platform's keys can't be had."""
    claims = _claims(platform, token)
    if claims["nonce"] != nonce:
        raise TurnedAway(_("This sign-in was not asked for here. Open the link in your course again."))
    try:
        [kind] = [one for one in _KINDS if one.can_validate(claims)]
        kind.validate(claims)
        person = Person.in_launch(claims)
        if person.role is None:
            raise TurnedAway(
                _("Only this course's teachers and students can open this. Your role is neither.")
            )
        message = Message.model_validate({**claims, "user_id": person.user_id, "role": person.role})
        if bool(message.return_url) != isinstance(kind, DeepLinkMessageValidator):
            raise ValueError("deep_link_return_url")
    except (LtiException, ValueError, AttributeError) as error:
        part = error.errors()[0]["loc"][0] if isinstance(error, ValidationError) else ""
        said = _("This sign-in can't be used. Open the link from inside a course.")
        raise TurnedAway(f"{said} ({part})" if part else said) from error
    return person, message


def _claims(platform: Platform, token: str) -> dict[str, Any]:
    try:
        try:
            claims = _decoded(platform, token, keys.of_platform(platform))
        except jwt.InvalidSignatureError:
            claims = _decoded(platform, token, keys.of_platform(platform, afresh=True))
        several = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
        if claims.get("azp", None if several else platform.client_id) != platform.client_id:
            raise jwt.InvalidAudienceError
    except (jwt.InvalidSignatureError, jwt.InvalidAlgorithmError) as error:
        raise TurnedAway(_("This sign-in does not have the signature of the school's system.")) from error
    except jwt.InvalidIssuerError as error:
        raise TurnedAway(_("This sign-in comes from another system than the one that began it.")) from error
    except jwt.InvalidAudienceError as error:
        raise TurnedAway(_("This sign-in was meant for another site.")) from error
    except jwt.ExpiredSignatureError as error:
        raise TurnedAway(_("This sign-in has expired. Open the link in your course again.")) from error
    except jwt.ImmatureSignatureError as error:
        raise TurnedAway(_("The clocks of this site and of the school's system differ too much.")) from error
    except (jwt.PyJWTError, UnicodeError) as error:
        raise TurnedAway(_("This sign-in can't be used. Open the link from inside a course.")) from error
    return claims


def _decoded(platform: Platform, token: str, known: list[jwt.PyJWK]) -> dict[str, Any]:
    named = jwt.get_unverified_header(token).get("kid")
    for key in known:
        if key.key_id == named:
            return jwt.decode(
                token,
                key.key,
                ["RS256"],
                {"require": ["exp", "iat", "nonce"]},
                audience=platform.client_id,
                issuer=[platform.issuer],
                leeway=CLOCK_SECONDS,
            )
    raise jwt.InvalidSignatureError


class _InNewWindow(DeepLinkResource):
    def to_dict(self) -> dict[str, object]:
        return {**super().to_dict(), "window": {"targetName": "_blank"}}


def pick(platform: Platform, message: Message, url: str, title: str, most: int, **custom: str) -> str:
    link = _InNewWindow().set_url(url).set_title(title).set_custom_params(custom)
    if most:
        link.set_lineitem(LineItem({"scoreMaximum": most, "label": title, "resourceId": custom["activity"]}))
    reply = DeepLink(
        keys.registration(platform),
        message.deployment,
        {"deep_link_return_url": message.return_url, "data": message.return_data},
    )
    claims = {name: value for name, value in reply.get_message_jwt([link]).items() if value is not None}
    # The library's nonce holds this machine's hardware address.
    claims["nonce"] = secrets.token_hex(16)
    # Moodle refuses a token from even a second in its future.
    claims["iat"] = int(time.time()) - CLOCK_SECONDS
    return str(reply.encode_jwt(claims))  # type: ignore[no-untyped-call]
