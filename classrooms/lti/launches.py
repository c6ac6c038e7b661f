"""A launch's way in, which needs no cookie in a frame or on a POST from another site.

1. The platform asks for a login. In a window of its own, the browser gets a signed state that names it.
2. The platform posts that state and a token. The token is checked, and the browser is sent on with a ticket.
3. That request has the browser's cookies again. It must hold the ticket, and be the browser of the state. So
   nobody can pass their own launch to another, or collect another's.
"""

import secrets
from datetime import timedelta
from urllib.parse import urlencode

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classrooms.lti import addresses, courses, members
from classrooms.lti.failures import Cause, Failure, TurnedAway
from classrooms.lti.messages import Message, Role
from classrooms.models.links import digest
from classrooms.models.lti import Launch, Platform

STATE_LASTS = timedelta(minutes=10)
"""A student has as long again to answer a question at the door."""
TEACHER_HAS = timedelta(hours=1)
"""To make an account, link a class and pick."""


def asked_by(issuer: str, client_id: str) -> Platform:
    found = Platform.objects.filter(issuer=issuer, **({"client_id": client_id} if client_id else {}))[:2]
    if len(found) != 1:
        raise TurnedAway(_("This site does not know that school's system. Its administrator can add it."))
    return found[0]


def login_url(platform: Platform, browser: str, frame: str, own_url: str, hints: dict[str, str]) -> str:
    nonce = secrets.token_hex(16)
    asked = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": own_url,
        "state": signing.dumps([platform.pk, nonce, _standing_for(browser, nonce), frame], salt=__name__),
        "nonce": nonce,
    }
    return platform.login_url + ("&" if "?" in platform.login_url else "?") + urlencode(asked | hints)


def _standing_for(browser: str, nonce: str) -> str:
    """The platform sees it, and can't tell from it that two people share a device."""
    return salted_hmac(__name__, f"{browser} {nonce}", algorithm="sha256").hexdigest()[:32]


def receive(state: str, token: str) -> str:
    """Returns the ticket. Raises Refused."""
    from classrooms.lti.wire import tokens

    try:
        pk, nonce, browser, frame = signing.loads(state, salt=__name__, max_age=STATE_LASTS)
        platform = Platform.objects.get(pk=pk)
    except signing.SignatureExpired as error:
        raise TurnedAway(_("This sign-in has expired. Open the link in your course again.")) from error
    except (signing.BadSignature, Platform.DoesNotExist) as error:
        raise TurnedAway(
            _("This sign-in was not asked for here. Open the link in your course again.")
        ) from error
    person, message = tokens.checked(platform, token, nonce)
    _check_allowed(platform, message)
    course = courses.of(platform, message)
    # Moodle's “switch role” keeps the teacher's own id.
    own = platform.accounts.filter(user_id=person.user_id)
    if (
        message.role is Role.STUDENT
        and course
        and own.filter(teacher__classrooms__in=course.classes).exists()
    ):
        message = message.model_copy(update={"role": Role.TESTER})
    ticket, teaches = secrets.token_urlsafe(24), message.role is Role.TEACHER
    launch = Launch(platform=platform, nonce=nonce, ticket=digest(ticket), browser=browser, frame=frame)
    # A student's id is stored once, and goes when they are deleted.
    launch.message = message.model_dump(mode="json", exclude=None if teaches else {"user_id"})
    launch.expires_at = timezone.now() + (TEACHER_HAS if teaches else STATE_LASTS)
    try:
        with transaction.atomic():
            launch.save()
    except IntegrityError as error:
        raise used() from error
    if course:
        courses.follow(course, message)
        if message.role is Role.STUDENT:
            Launch.objects.filter(pk=launch.pk).update(member=members.launched(course, person))
    return ticket


def _check_allowed(platform: Platform, message: Message) -> None:
    if message.deployment not in platform.deployments:
        Platform.objects.filter(pk=platform.pk).update(refused_deployment=message.deployment)
        said = _("This site's administrator has not allowed the deployment %(id)s yet.")
        raise TurnedAway(said % {"id": message.deployment})
    if message.return_url and message.role is not Role.TEACHER:
        raise TurnedAway(_("Only a teacher of this course can pick a lesson."))
    if message.return_url and addresses.origin(message.return_url) not in addresses.of(platform):
        raise Failure(Cause.FOREIGN, message.return_url.partition("?")[0])


def held(ticket: str, browser: str) -> Launch:
    launch = Launch.objects.select_related("platform").filter(ticket=digest(ticket)).first()
    if launch is None or launch.expires_at < timezone.now():
        raise TurnedAway(_("This sign-in has expired. Open the link in your course again."))
    if not launch.message:
        raise used()
    if not browser or launch.browser != _standing_for(browser, launch.nonce):
        raise TurnedAway(_("This sign-in began in another browser, or cookies are off. Open the link again."))
    return launch


def finish(launch: Launch) -> None:
    """Or the browser's history would let the next person in as this one."""
    Launch.objects.filter(pk=launch.pk).update(message={}, member=None)


def used() -> TurnedAway:
    return TurnedAway(_("This sign-in has been used. Open the link in your course again."))
