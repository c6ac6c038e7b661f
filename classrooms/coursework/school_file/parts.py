"""The parts of an xlsx file. Those that are not changed go back byte for byte.

openpyxl saves only what it understands. The libraries that keep the rest hold every empty row in memory,
or pass the file through the disk.
"""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, NamedTuple, NoReturn
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from classrooms.common.workbooks import letters
from classrooms.roster.reading.limits import MEGABYTE, RosterError

MOST_UNPACKED_BYTES = 128 * MEGABYTE
MOST_ELEMENTS = 500_000
"""Time and memory go with these. Empty rows don't count."""
MOST_PARSED_BYTES = 32 * MEGABYTE
MOST_PARTS = 5000
_CHUNK = MEGABYTE // 4
# The row after them must say its own number. A row that a chunk cuts in two is parsed like any other.
_EMPTY_ROWS = re.compile(
    rb"(?:<(?:x:)?row [^<>]*(?:/>|(?<!/)>\s*"
    rb"(?:<(?:x:)?c [^<>]*(?:/>|(?<!/)></(?:x:)?c>)\s*)*</(?:x:)?row>)\s*)"
    rb'{1,1000}(?=<(?:x:)?row r=")'
)
_SET_ASIDE = b"<empty-rows />"


class Area(NamedTuple):
    """Rows count from 1, and places from 0."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, reference: str) -> "Area":
        from openpyxl.utils.cell import range_boundaries

        left, top, right, bottom = range_boundaries(reference)
        return cls((left or 1) - 1, top or 1, (right or 2**14) - 1, bottom or 2**20)

    def __str__(self) -> str:
        return f"{letters(self.left)}{self.top}:{letters(self.right)}{self.bottom}"

    def meets(self, other: "Area") -> bool:
        beside = self.right < other.left or other.right < self.left
        return not beside and self.top <= other.bottom and other.top <= self.bottom


class Part:
    """Parsed without namespaces, so that each prefix is written as it was: Excel lists some by name."""

    def __init__(self, path: str, root: Element, empty_rows: list[bytes]) -> None:
        self.path, self.root, self._empty_rows = path, root, empty_rows
        self.prefix = root.tag[: root.tag.find(":") + 1]
        self.is_changed = False

    def all(self, name: str, within: Element | None = None) -> list[Element]:
        return list((self.root if within is None else within).iter(self.prefix + name))

    def new(self, name: str, /, **attributes: str) -> Element:
        return Element(self.prefix + name, attributes)

    def write(self, file: IO[bytes]) -> None:
        # A parser would read a bare carriage return as a line feed.
        first, *others = tostring(self.root, "utf-8").replace(b"\r", b"&#13;").split(_SET_ASIDE)
        file.write(b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + first)
        for rows, xml in zip(self._empty_rows, others, strict=True):
            file.write(zlib.decompress(rows) + xml)


class Package:
    def __init__(self, upload: bytes) -> None:
        self._zip = ZipFile(BytesIO(upload))
        self._entries = {entry.filename.lower(): entry for entry in self._zip.infolist()}
        self._parts: dict[str, Part] = {}
        self._elements = self._bytes = 0
        entries = self._entries.values()
        if len(entries) > MOST_PARTS or sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
            raise too_large_unpacked()
        if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
            raise ValueError("zipfile can't bound what the other methods unpack")

    def part(self, path: str) -> Part:
        if path not in self._parts:
            self._parts[path] = self._parsed(path)
        return self._parts[path]

    def linked(self, path: str, kind: str) -> dict[str, str]:
        """The paths of the parts of one kind that this part refers to, by the id of the link."""
        folder, name = posixpath.split(path)
        if (links := posixpath.join(folder, "_rels", f"{name}.rels")) not in self._entries:
            return {}
        targets = {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, unquote(link.attrib["Target"])))
            for link in self.part(links).all("Relationship")
            if link.attrib["Type"].endswith(f"/{kind}")
        }
        return {id: path for id, target in targets.items() if (path := target[1:].lower()) in self._entries}

    def saved(self) -> bytes:
        with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as packed:
            for path, entry in self._entries.items():
                with packed.open(entry.filename, "w") as copy:
                    if (part := self._parts.get(path)) and part.is_changed:
                        part.write(copy)
                    else:
                        copy.writelines(self._chunks(path))
        return file.getvalue()

    def _chunks(self, path: str) -> Iterator[bytes]:
        """Read like this, a part unpacks to no more than the size that it claims."""
        with self._zip.open(self._entries[path]) as source:
            while chunk := source.read(_CHUNK):
                yield chunk

    def _parsed(self, path: str) -> Part:
        builder, parser = TreeBuilder(), ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, _refuse_entities
        parser.buffer_text = True
        empty_rows: list[bytes] = []

        def set_aside(rows: re.Match[bytes]) -> bytes:
            empty_rows.append(zlib.compress(rows[0], 1))
            return _SET_ASIDE

        for chunk in self._chunks(path):
            xml = _EMPTY_ROWS.sub(set_aside, chunk)
            self._elements += xml.count(b"<") - xml.count(b"</")
            self._bytes += len(xml)
            if self._elements > MOST_ELEMENTS or self._bytes > MOST_PARSED_BYTES:
                raise too_large_unpacked()
            parser.Parse(xml)
        parser.Parse(b"", True)
        return Part(path, builder.close(), empty_rows)


@contextmanager
def unless_damaged() -> Iterator[None]:
    try:
        yield
    except RosterError:
        raise
    except (
        *(BadZipFile, zlib.error, EOFError, ExpatError),
        *(ArithmeticError, LookupError, RuntimeError, TypeError, ValueError),
    ) as error:
        raise RosterError(_("This xlsx file is damaged. Save it again, or save it as CSV.")) from error


def _refuse_entities(*_declared: object) -> NoReturn:
    raise ValueError("entities could expand without bound")


def too_large_unpacked() -> RosterError:
    return RosterError(
        _("This gradebook is too large once unpacked. Copy this class's sheet to a new workbook.")
    )
