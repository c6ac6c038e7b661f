"""A page's websocket. Every failure is raised as an OSError."""

import json
from collections.abc import Mapping
from typing import Any, Protocol, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

Message = dict[str, Any]


class Line(Protocol):
    async def send(self, said: Message | str) -> None: ...

    async def receive(self) -> Message: ...

    def close(self) -> None: ...


class Socket:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.last_bytes = 0
        """The size of the last message."""

    @classmethod
    async def open(cls, address: str, path: str, headers: Mapping[str, str] | None = None) -> Self:
        try:
            return cls(
                await connect(
                    f"ws://{address}{path}",
                    origin=Origin(f"http://{address}"),
                    additional_headers=headers,
                    compression=None,
                    ping_interval=None,
                    proxy=None,
                )
            )
        except (WebSocketException, EOFError) as error:
            raise ConnectionError(str(error)) from error

    async def send(self, said: Message | str) -> None:
        try:
            await self.connection.send(said if isinstance(said, str) else json.dumps(said))
        except WebSocketException as error:
            raise ConnectionError(str(error)) from error

    async def receive(self) -> Message:
        try:
            data = await self.connection.recv(decode=False)
        except WebSocketException as error:
            raise ConnectionError(str(error)) from error
        self.last_bytes = len(data)
        message: Message = json.loads(data)
        return message

    def close(self) -> None:
        self.connection.transport.abort()
