"""The threads that answer requests."""

import asyncio
import threading

import pytest
from django.http import HttpResponse
from django.utils import timezone

from tests.server import in_own_loop
from turtlesite.pages import Pages

pytestmark = pytest.mark.quick


class Slow(Pages):
    """Every page with /slow/ in its address waits until it is let go."""

    def __init__(self):
        super().__init__()
        self.go, self.begun, self.zones = threading.Event(), [], set()

    def get_response(self, request):
        self.begun.append(request.path)
        self.zones.add(timezone.get_current_timezone_name())
        timezone.activate("Europe/Amsterdam")
        if "/slow/" in request.path:
            assert self.go.wait(60)
        return HttpResponse()


class Visit:
    def __init__(self, pages, path):
        self.inward, self.answered = asyncio.Queue(), asyncio.Queue()
        self.inward.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        self.task = asyncio.create_task(pages(scope, self.inward.get, self.answered.put))


def test_slow_pages_hold_up_no_move_and_a_request_that_nobody_waits_for_is_dropped(db):
    async def scene():
        pages = Slow()
        slow = [Visit(pages, "/slow/") for _ in range(30)]
        given_up, move = Visit(pages, "/given-up/"), Visit(pages, "/play/BCDFGH/move/")
        assert (await move.answered.get())["status"] == 200
        for visit in (slow[0], given_up):
            visit.inward.put_nowait({"type": "http.disconnect"})
        await given_up.task
        pages.go.set()
        await asyncio.gather(*(visit.task for visit in slow))
        return pages

    pages = in_own_loop(scene())
    assert "/given-up/" not in pages.begun
    assert pages.begun.count("/slow/") >= 29
    assert pages.zones == {"UTC"}


def test_a_class_at_a_step_holds_up_no_other_class_and_none_of_its_own_saves(db):
    async def scene():
        pages = Slow()
        crowd = [Visit(pages, f"/play/BCDFGH/steps/slow/{end}") for end in ("", "turtles.csv") * 15]
        given_up = Visit(pages, "/play/BCDFGH/steps/given-up/")
        given_up.inward.put_nowait({"type": "http.disconnect"})
        own = "/play/BCDFGH/answers/write/", "/teach/seasons/BCDFGH/steps/look/"
        for path in (*own, "/join/", "/teach/seasons/JKLMNP/step/", "/play/JKLMNP/steps/look/"):
            assert (await asyncio.wait_for(Visit(pages, path).answered.get(), 30))["status"] == 200
        pages.go.set()
        await asyncio.gather(*(visit.task for visit in (*crowd, given_up)))
        return pages

    begun = " ".join(in_own_loop(scene()).begun)
    assert (begun.count("/slow/"), begun.count("given-up")) == (30, 0)
