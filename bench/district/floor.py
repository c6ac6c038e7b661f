"""A bare `websockets` server with no rules, pages or database: `python -m bench.district.floor PORT`.

It answers each move, and after the last one sends everyone the same message, of the size of a push.
"""

import asyncio
import json
import sys
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

PUSH_BYTES = 4000


class Floor:
    def __init__(self) -> None:
        self._sockets: set[ServerConnection] = set()
        self._moved = 0

    async def attend(self, socket: ServerConnection) -> None:
        self._sockets.add(socket)
        with suppress(ConnectionClosed):
            async for text in socket:
                if "round" not in (said := json.loads(text)):
                    await socket.send(_push(0))
                    continue
                await socket.send('{"saved":true}')
                self._moved += 1
                if self._moved == len(self._sockets):
                    self._moved = 0
                    broadcast(self._sockets, _push(said["round"] + 1))
        self._sockets.remove(socket)


def _push(round: int) -> str:
    return json.dumps({"round": round, "seat": 0, "moves": ["wait:a1"], "view": "x" * PUSH_BYTES})


async def main(port: int) -> None:
    async with serve(Floor().attend, "127.0.0.1", port, compression=None):
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
