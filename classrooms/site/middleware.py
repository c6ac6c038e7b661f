import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from classrooms.common import trouble
from classrooms.common.errors import cannot_store, explain, wrong_method
from classrooms.common.refusals import Refused
from classrooms.models import Classroom, Season
from classrooms.room.refusals import sentence
from games.contract import RuleError

logger = logging.getLogger(__name__)


class Refusals:
    """Turns a refusal, from any depth, into an answer that names the cause."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL can't even be asked about such text, and no browser sends it.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return explain(request, _("That address could not be read. Check the link."), 400)
        response = self.get_response(request)
        return wrong_method(request, response["Allow"]) if response.status_code == 405 else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return explain(request, str(error), error.status)
        if isinstance(error, RuleError):
            return explain(request, sentence(error), 422)
        if isinstance(error, Season.DoesNotExist | Classroom.DoesNotExist):
            # It has been deleted since the request found it.
            return explain(request, _("This season no longer exists."), 404)
        if found := trouble.noticed(error):
            return cannot_store(request, found)
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database did not answer: %s", error)
            return explain(request, _("The server can't save just now. Try again in a moment."), 503)
        return None
