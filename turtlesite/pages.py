"""Django's views, each run from start to end in one of a few threads.

Django's own ASGI handler starts a thread for every request and hops between it and the event loop. A busy
server then slows with each page that gives up and asks again, and prints a traceback for the one it cancels.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

_IN_PLAY = re.compile(r"/healthz|/(play|teach/seasons)/\w+/(projector/)?(view|move|next)/")
"""Polls and moves have threads of their own, so that a queue of exports or joins never holds up a round."""


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._play, self._others = ThreadPoolExecutor(4, "play"), ThreadPoolExecutor(8, "pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        threads = self._play if _IN_PLAY.fullmatch(scope["path"]) else self._others
        # In a context of its own, so that no request inherits the last one's language or time zone.
        work = threads.submit(Context().run, self._answer, scope, body)
        hang_up = asyncio.ensure_future(receive())
        # Work that has begun is finished. The rest is dropped if nobody waits for it.
        hang_up.add_done_callback(lambda _: work.cancel())
        try:
            await asyncio.wait([answer := asyncio.wrap_future(work)])
        finally:
            hang_up.cancel()
        if answer.cancelled():
            body.close()
        else:
            await self.send_response(answer.result(), send)

    def _answer(self, scope: Any, body: Any) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        with body:
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            # This gives the thread's database connection back. No view streams, so all is in memory by now.
            response.close()
        return response
