"""One person's cookies, connections and sockets. It is light, so that a load test measures the server."""

import asyncio
import gzip
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from httptools import HttpResponseParser

from bench.classroom.server import HOST
from bench.classroom.sockets import Line, Socket

Fields = Mapping[str, str | int]
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@dataclass(frozen=True)
class Request:
    path: str
    fields: Fields | None = None
    """None makes it a GET."""
    by_script: bool = True


@dataclass
class Answer:
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    cookies: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    complete: bool = False

    @property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    @property
    def is_refusal(self) -> bool:
        """One that trying again would not change."""
        in_words = self.headers.get("content-type", "").startswith("text/plain")
        return in_words and 400 <= self.status < 500 and self.status != 429

    # The parser calls the next three by name.
    def on_header(self, name: bytes, value: bytes) -> None:
        if name.lower() == b"set-cookie":
            key, _, content = value.decode().partition(";")[0].partition("=")
            self.cookies[key] = content
        else:
            self.headers[name.decode().lower()] = value.decode()

    def on_body(self, body: bytes) -> None:
        self.body += body

    def on_message_complete(self) -> None:
        self.complete = True


class Browser:
    """Every failure of the network, a time limit included, is raised as an OSError."""

    def __init__(self, port: int) -> None:
        self.port = port
        """It may be changed, as a load balancer would, and then holds for each new connection."""
        self.cookies: dict[str, str] = {}
        self._idle: list[Connection] = []

    async def fetch(self, request: Request, seconds: float = 10) -> Answer:
        async with asyncio.timeout(seconds):
            answer = await self.exchange(request)
        self.cookies.update(answer.cookies)
        return answer

    async def visit(self, path: str, fields: Fields | None = None) -> tuple[str, str]:
        """Follows a link or sends a form. Gives the path and the HTML of the page that it leads to."""
        answer = await self.fetch(Request(path, fields, by_script=False), 30)
        if "location" in answer.headers:
            return await self.visit(answer.headers["location"])
        if answer.status >= 500:
            raise ConnectionError(f"{path} answered {answer.status}")
        return path, answer.text

    async def exchange(self, request: Request) -> Answer:
        """One request over the wire, on a connection that is kept alive."""
        reader, writer = await self._connection()
        answer = Answer()
        parser = HttpResponseParser(answer)
        try:
            writer.write(self._encoded(request))
            while not answer.complete:
                if not (data := await reader.read(65536)):
                    raise ConnectionResetError(f"{request.path} got no answer")
                parser.feed_data(data)
        except BaseException:
            writer.transport.abort()
            raise
        self._idle.append((reader, writer))
        answer.status = parser.get_status_code()
        return answer

    async def socket(self, path: str) -> Line:
        return await Socket.open(self._address, path, {"Cookie": self._cookie_header()})

    def close(self) -> None:
        for _reader, writer in self._idle:
            writer.transport.abort()
        self._idle.clear()

    async def _connection(self) -> Connection:
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.transport.abort()
        return await asyncio.open_connection(HOST, self.port)

    @property
    def _address(self) -> str:
        return f"{HOST}:{self.port}"

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def _encoded(self, request: Request) -> bytes:
        body = urlencode(request.fields or {})
        lines = [
            f"{'GET' if request.fields is None else 'POST'} {request.path} HTTP/1.1",
            f"Host: {self._address}",
            "Accept-Encoding: gzip",
            f"Cookie: {self._cookie_header()}",
        ]
        if request.fields is not None:
            lines.append(f"Origin: http://{self._address}")
            lines.append("Content-Type: application/x-www-form-urlencoded")
            lines.append(f"Content-Length: {len(body)}")
        if request.by_script:
            lines += ["HX-Request: true", f"X-CSRFToken: {self.cookies.get('csrftoken', '')}"]
        return "\r\n".join([*lines, "", body]).encode()
