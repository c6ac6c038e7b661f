"""Accepting connections on Windows.

There asyncio closes the listening socket for good when one client vanishes while it is being accepted
(CPython issue 93821). The other kind of loop doesn't, but it can hold only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

Accepted = TypeVar("Accepted")
PAUSE_SECONDS = 0.01


async def next_client(accept: Callable[[], Awaitable[Accepted]], listener: socket.socket) -> Accepted:
    """Fails only once the server itself has closed the socket."""
    while True:
        try:
            return await accept()
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> Any:
            return asyncio.ensure_future(next_client(partial(super().accept, listener), listener))

    class WindowsLoop(asyncio.ProactorEventLoop):
        def __init__(self) -> None:
            super().__init__(_Proactor())

        def call_exception_handler(self, context: dict[str, Any]) -> None:
            """asyncio would also print a traceback for each client that has gone."""
            error = context.get("exception")
            if not (isinstance(error, OSError) and getattr(error, "winerror", None) in _CLIENT_HAS_GONE):
                super().call_exception_handler(context)

    _CLIENT_HAS_GONE = (64, 121, 1236, 10053, 10054)
