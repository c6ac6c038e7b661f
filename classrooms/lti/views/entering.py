"""Where a checked launch arrives, with the browser's cookies."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from classrooms.accounts.access import browser_in, read_or_ask
from classrooms.lti import launches
from classrooms.lti.messages import Message, Role
from classrooms.lti.views import students, teachers


@never_cache
@read_or_ask
def enter(request: HttpRequest, ticket: str) -> HttpResponse:
    launch = launches.held(ticket, browser_in(request.COOKIES))
    message = Message.model_validate(launch.message)
    view = teachers.enter if message.role is Role.TEACHER else students.enter
    return view(request, launch, message)
