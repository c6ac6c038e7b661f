"""For the tests' server: a page that a test left loading must finish before its rows are flushed."""

from threading import Condition

from django.http import HttpResponse

PATH, PATIENCE = "/once-idle", 10


def middleware(get_response):
    changed, running = Condition(), set()

    def answer(request):
        with changed:
            if request.path == PATH:
                changed.wait_for(lambda: not running, PATIENCE)
                return HttpResponse(status=204)
            running.add(request)
        try:
            return get_response(request)
        finally:
            with changed:
                running.remove(request)
                changed.notify_all()

    return answer
