"""The file: gzipped lines of JSON. A heading, then each table's name and rows, then a checksum."""

import gzip
import json
import zlib
from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from hashlib import sha256
from itertools import chain, takewhile
from pathlib import Path
from typing import IO, Any, Literal
from uuid import UUID

from django.utils.duration import duration_iso_string
from pydantic import AwareDatetime, BaseModel, ValidationError

FORMAT = 1
LINE_BYTES = 64 * 2**20
"""A row that is longer than a quarter of this is written in pieces."""
_BEGINNING = b'{"backup_of":"turtle-seasons"'
_CHECKSUM = b'{"sha256":'


class Unusable(Exception):
    """The text finishes a sentence that begins with the file's name."""


class Heading(BaseModel):
    backup_of: Literal["turtle-seasons"] = "turtle-seasons"
    format: int = FORMAT
    made_at: AwareDatetime
    migrations: list[str]


def write(file: IO[bytes], heading: Heading, lines: Iterable[object]) -> None:
    checksum = sha256()
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        for encoded in chain.from_iterable(map(_encoded, chain([heading.model_dump(mode="json")], lines))):
            checksum.update(encoded)
            packed.write(encoded + b"\n")
        packed.write(_last_line(checksum.hexdigest()) + b"\n")


def _encoded(line: object) -> Iterator[bytes]:
    """A piece is a JSON string, and so at most twice as long as its text. An empty one ends the row."""
    text, most = json.dumps(line, separators=(",", ":"), default=_as_text), LINE_BYTES // 4
    if len(text) <= most:
        yield text.encode()
    else:
        yield from (json.dumps(text[at : at + most]).encode() for at in range(0, len(text) + most, most))


def verified(path: Path) -> Heading:
    """Reads the whole file, so that damage is found before anything is built from it."""
    lines = _checked_lines(path)
    try:
        first = _parsed(next(lines))
        if isinstance(first.get("format"), int) and first["format"] > FORMAT:
            raise Unusable(f"is from a newer release (format {first['format']}); install that one")
        for _line in lines:
            pass
        return Heading.model_validate(first)
    except ValidationError as error:
        raise Unusable("is damaged: its heading can't be read") from error


def contents(path: Path) -> Iterator[Any]:
    """What follows the heading: an object that names a table, a list for each of its rows, and so on."""
    lines = _checked_lines(path)
    next(lines)
    values = map(_parsed, lines)
    for value in values:
        yield _parsed("".join([value, *takewhile(bool, values)])) if isinstance(value, str) else value


def _checked_lines(path: Path) -> Iterator[bytes]:
    checksum, lines = sha256(), _lines(path)
    for line in lines:
        if line.startswith(_CHECKSUM):
            if line != _last_line(checksum.hexdigest()) or any(lines):
                raise Unusable("is damaged: its checksum does not match")
            return
        checksum.update(line)
        yield line
    raise Unusable("is damaged: its end is missing")


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as raw:
            # Some browsers and mail programs unpack a file on the way.
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            _check_beginning(file.read(len(BOM_UTF8 + _BEGINNING)))
            file.seek(0)
            while line := file.readline(LINE_BYTES):
                if len(line) == LINE_BYTES:
                    raise Unusable(f"is damaged: it has a line of over {LINE_BYTES // 2**20} MB")
                if line := line.removeprefix(BOM_UTF8).strip():
                    yield line
    except EOFError as error:
        raise Unusable("is damaged: its end is missing") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Unusable("is damaged: it can't be unpacked") from error
    except OSError as error:
        raise Unusable(f"can't be read: {error.strerror or error}") from error


def _check_beginning(start: bytes) -> None:
    if not start:
        raise Unusable("is empty")
    if start.startswith(b"SQLite format 3"):
        raise Unusable("is an SQLite database, not a backup; see docs/backup.md for how to put it back")
    if start.startswith(b"PK\x03\x04"):
        raise Unusable("is a zip file, not a backup; if the backup is inside it, unpack it first")
    if not start.removeprefix(BOM_UTF8).startswith(_BEGINNING):
        raise Unusable("was not made by `turtles backup`, or its beginning is damaged")


def _parsed(line: bytes | str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Unusable("is damaged: a line can't be read") from error


def _last_line(checksum: str) -> bytes:
    return _CHECKSUM + f'"{checksum}"}}'.encode()


def _as_text(value: object) -> str:
    """In the form that each field's `to_python` reads. Django's own encoder drops microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"a backup has no form for {type(value).__name__}")
