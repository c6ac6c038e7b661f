"""Django's views, each run from start to end in one of a few threads.

Django's own ASGI handler starts a thread for every request and hops between it and the event loop. A busy
server then slows with each page that gives up and asks again, and prints a traceback for the one it cancels.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import Context
from typing import Any
from weakref import WeakValueDictionary

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponseBase

_IN_PLAY = re.compile(r"/healthz|/(play|teach/seasons)/\w+/(projector/)?(view|move|next)/")
"""Polls and moves have threads of their own, so that a queue of exports or joins never holds up a round."""
_IN_A_STEP = re.compile(r"/((?:play|teach/seasons)/\w+)/steps/[\w-]+/(?:turtles\.csv)?")
"""A whole class asks for these at once. It gets one thread at a time, and none that joins or saves need."""
_A_SAVE = re.compile(r"/play/\w+/answers/[\w-]+/")
"""SQLite writes one at a time, and threads that wait for it make each save cost half as much again."""


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._play, self._others = ThreadPoolExecutor(4, "play"), ThreadPoolExecutor(6, "pages")
        self._steps = ThreadPoolExecutor(3, "steps")
        self._saves = ThreadPoolExecutor(1, "saves") if connection.vendor == "sqlite" else self._others
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        threads, turn = self._play if _IN_PLAY.fullmatch(scope["path"]) else self._others, None
        if _A_SAVE.fullmatch(scope["path"]):
            threads = self._saves
        elif step := _IN_A_STEP.fullmatch(scope["path"]):
            threads, turn = self._steps, self._turns.setdefault(step[1], asyncio.Lock())
        hang_up, answer = asyncio.ensure_future(receive()), None
        try:
            async with turn or nullcontext():
                # Work that has begun is finished. The rest is dropped if nobody waits for it.
                if not hang_up.done():
                    # In a context of its own, so that no request inherits the last one's language or zone.
                    work = threads.submit(Context().run, self._answer, scope, body)
                    hang_up.add_done_callback(lambda _: work.cancel())
                    await asyncio.wait([answer := asyncio.wrap_future(work)])
        finally:
            hang_up.cancel()
        if answer is None or answer.cancelled():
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
