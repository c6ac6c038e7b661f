"""Static files, compressed and from memory, with no collecting step.

Under `/static/RELEASE/` a browser keeps a file for good. At any other address it asks each time whether
its copy is still right. Scripts import each other by relative paths, so they stay within one release.
"""

import gzip
import mimetypes
import re
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from classrooms.common.assets import release, static_files
from classrooms.live.consumer import Scope
from classrooms.site.guards.gate import Application, Receive, Send

_ADDRESS = re.compile(r"/static/(?:([0-9a-f]{8})/)?(.+)")
# Not the system's table: some Windows machines call scripts plain text, and browsers then refuse them.
_TYPES = {**mimetypes.MimeTypes().types_map[True], ".js": "text/javascript"}


@dataclass(frozen=True)
class _File:
    type: str
    plain: bytes
    zipped: bytes


@cache
def _file(name: str) -> _File:
    type, content = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"), static_files()[name]
    return _File(
        f"{type}; charset=utf-8" if type.startswith("text/") else type, content, gzip.compress(content)
    )


class StaticFiles:
    def __init__(self, pages: Application) -> None:
        self._pages, self._release = pages, release()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _ADDRESS.fullmatch(scope["path"])
        if not (found and found[2] in static_files() and scope["method"] in ("GET", "HEAD")):
            return await self._pages(scope, receive, send)
        file, asked, tag = _file(found[2]), dict(scope["headers"]), f'"{self._release}"'
        headers = {
            "cache-control": "max-age=31536000, immutable" if found[1] == self._release else "no-cache",
            "etag": f"W/{tag}",
            "vary": "Accept-Encoding",
            "x-content-type-options": "nosniff",
        }
        status, body = 304, b""
        if tag.encode() not in asked.get(b"if-none-match", b""):
            status, body = 200, file.plain
            if b"gzip" in asked.get(b"accept-encoding", b"") and len(file.zipped) < len(body):
                headers["content-encoding"], body = "gzip", file.zipped
            headers |= {"content-type": file.type, "content-length": str(len(body))}
        sent = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status, "headers": sent})
        return await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})
