"""A course's list and its gradebook, through the library."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

from django.utils import timezone
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.service_connector import ServiceConnector, TServiceConnectorResponse
from requests.utils import parse_header_links

from classrooms.lti import addresses
from classrooms.lti.failures import Cause, Failure
from classrooms.lti.messages import Person
from classrooms.lti.results import Result
from classrooms.lti.wire import keys
from classrooms.lti.wire.calls import Caller
from classrooms.lti.wire.tokens import CLOCK_SECONDS
from classrooms.models.lti import Activity, Course, Platform

_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/"
SCORE, COLUMNS, READ_COLUMNS = _SCOPE + "score", _SCOPE + "lineitem", _SCOPE + "lineitem.readonly"
LIST = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
# Otherwise Canvas counts each mark as work handed in just now, which is late, and uses up an attempt.
_NO_SUBMISSION = {"https://canvas.instructure.com/lti/submission": {"new_submission": False}}

tokens: dict[str, tuple[str, float]] = {}
"""Each with the time until which it is used."""


class _Connector(ServiceConnector):
    def _scope_key(self, scopes: Any) -> str:
        """The library's key is by issuer, which all schools on a hosted Canvas share."""
        known = self._registration
        return repr((known.get_auth_token_url(), known.get_client_id(), sorted(scopes)))

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, until = tokens.get(scope_key, ("", 0))
        return token if time.monotonic() < until else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        tokens[scope_key] = access_token, time.monotonic() + float(expires_in or 3600) - 60

    def encode_jwt(self, message: dict[str, Any], private_key: str, headers: dict[str, str]) -> str:
        """The library allows a platform's clock to be only 5 seconds behind."""
        times = {"iat": message["iat"] - CLOCK_SECONDS, "exp": message["exp"] + CLOCK_SECONDS}
        return super().encode_jwt(message | times, private_key, headers)

    def get_access_token(self, scopes: Sequence[str]) -> str:
        try:
            return super().get_access_token(scopes)
        except Failure as failure:
            if failure.cause is Cause.REFUSED:
                raise Failure(Cause.NO_TOKEN, failure.detail) from failure
            raise

    def make_service_request(self, scopes: Sequence[str], url: str, **how: Any) -> TServiceConnectorResponse:
        how["case_insensitive_headers"] = True
        try:
            answer = super().make_service_request(scopes, url, **how)
        except Failure as failure:
            if failure.code != 401:
                raise
            # A platform may end a token early.
            tokens.pop(self._scope_key(scopes), None)
            answer = super().make_service_request(scopes, url, **how)
        # The library finds the next page only behind `rel="next"`, in quotes and with nothing before it.
        links = parse_header_links(answer["headers"].get("link", ""))
        onward = (urljoin(url, link["url"]) for link in links if "next" in link.get("rel", "").split())
        return {**answer, "next_page_url": next(onward, None)}


@contextmanager
def _connected(platform: Platform) -> Iterator[_Connector]:
    try:
        with Caller(addresses.of(platform)) as caller:
            yield _Connector(keys.registration(platform), caller)
    except (LtiException, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Failure(Cause.UNREADABLE) from error


def people(platform: Platform, members_url: str) -> list[Person]:
    """From every page, or else a Failure: part of a list would say that the rest have left."""
    if not members_url:
        raise Failure(Cause.NOT_OFFERED)
    found: list[Person] = []
    with _connected(platform) as connector:
        service = NamesRolesProvisioningService(connector, {"context_memberships_url": members_url})
        url: str | None = members_url
        while url:
            page: Any = service.get_nrps_data(url)
            found += map(Person.model_validate, page["body"]["members"])
            url = page["next_page_url"]
    return found


def _gradebook(connector: _Connector, course: Course, *scopes: str) -> AssignmentsGradesService:
    """Asks for the first of these that the course allows. The library would ask for all that it allows."""
    allowed: Any = [scope for scope in scopes if scope in course.scopes][:1]
    if not allowed:
        raise Failure(Cause.NOT_OFFERED)
    return AssignmentsGradesService(connector, {"scope": allowed, "lineitems": course.columns_url})


def column(activity: Activity, title: str, most: int) -> str:
    """The address of the link's column. One is made only for a link that is known to exist."""
    course = activity.course
    if not course.columns_url:
        raise Failure(Cause.NO_COLUMN if SCORE in course.scopes else Cause.NOT_OFFERED)
    with _connected(course.platform) as connector:
        book = _gradebook(connector, course, COLUMNS, READ_COLUMNS)
        for one in book.get_lineitems():
            if link_id := activity.link_id and str(one.get("resourceLinkId") or ""):
                is_own = link_id == activity.link_id
            else:
                is_own = one.get("resourceId") == _resource_id(activity)
            if is_own:
                return _checked(one["id"])
        if not (activity.link_id and most and book.can_create_lineitem()):
            raise Failure(Cause.NO_COLUMN)
        # Not tied to the link: Canvas refuses that for a link that is no assignment.
        new = LineItem({"scoreMaximum": most, "label": title, "resourceId": _resource_id(activity)})
        return _checked(book.create_lineitem(new).get_id() or "")


def _resource_id(activity: Activity) -> str:
    """Copies of a link share its key, so a launched one goes by its own id."""
    return f"link-{activity.link_id}" if activity.link_id else activity.key


def _checked(url: str) -> str:
    if not addresses.origin(url):
        raise Failure(Cause.FOREIGN, url)
    return url


def send(activity: Activity, user_id: str, result: Result | None) -> None:
    """Without a result it empties the cell.

    The time is that of sending, as Canvas and Moodle refuse one that is older than the cell's last change.
    """
    score = Grade().set_user_id(user_id).set_timestamp(timezone.now().isoformat(timespec="milliseconds"))
    score.set_extra_claims(_NO_SUBMISSION)
    if result:
        score.set_score_given(result.points).set_score_maximum(result.most)
        score.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        if result.comment:
            score.set_comment(result.comment)
    else:
        score.set_activity_progress("Initialized").set_grading_progress("NotReady")
    with _connected(activity.course.platform) as connector:
        _gradebook(connector, activity.course, SCORE).put_grade(score, LineItem({"id": activity.column_url}))
