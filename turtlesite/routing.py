"""Pages, static files, sockets and the process's own start and end, as one ASGI application."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from classrooms.data import housekeeping
from classrooms.live.consumer import Scope, SeasonConsumer
from classrooms.live.hub import Hub
from classrooms.live.picture import Audience
from classrooms.room.painting import paint
from classrooms.room.views import sockets
from classrooms.site.guards.gate import Gate
from turtlesite import process
from turtlesite.pages import Pages
from turtlesite.static_files import StaticFiles


def build_application() -> Any:
    hub = Hub(paint)
    pages = StaticFiles(Pages())
    return Gate(
        ProtocolTypeRouter({"http": pages, "websocket": _sockets(hub), "lifespan": partial(_lifespan, hub)})
    )


def _sockets(hub: Hub) -> Any:
    season = SeasonConsumer.as_asgi(hub=hub, admit=sockets.admit)
    return URLRouter(
        [
            *(
                re_path(rf"^ws/{who}/(?P<code>[0-9A-Z]{{6}})/$", season, {"audience": who})
                for who in Audience
            ),
            re_path(r"^ws/check/$", sockets.CheckConsumer.as_asgi()),
            re_path(r"", sockets.UnknownConsumer.as_asgi()),
        ]
    )


async def _lifespan(
    hub: Hub, scope: Scope, receive: Callable[[], Awaitable[Scope]], send: Callable[[Scope], Awaitable[None]]
) -> None:
    await receive()
    process.tune()
    hub.start()
    stop_housekeeping = housekeeping.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    hub.stop()
    stop_housekeeping.set()
    await send({"type": "lifespan.shutdown.complete"})
