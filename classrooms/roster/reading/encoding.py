"""From bytes to text, or to a message about what the file is instead."""

import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from .limits import RosterError

LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""Given every encoding to choose from, the library misreads short Windows-1252 lists."""
MESS = 0.5
"""Names from many languages look messier to it than the prose that its default of 0.2 is for."""
IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|\0\0\0.ftyp", re.DOTALL)
MARKUP = re.compile(r"""\s*(?:<[?!]|<(?:html|head|body|meta|table|div|svg)\b|\{\s*["\\]|\[\s*["{\[])""", re.I)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
LINE_END = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    return text_and_encoding(data)[0]


def text_and_encoding(data: bytes) -> tuple[str, str]:
    _refuse_other_formats(data)
    reading = from_bytes(data, cp_isolation=LIKELY_ENCODINGS, threshold=MESS).best()
    if reading is None:
        raise RosterError(
            _("This is not a text file, or its encoding can't be read. Save the list as CSV UTF-8 or xlsx.")
        )
    return str(reading), reading.encoding


def plain_text(text: str) -> str:
    """The text with one kind of line end, if it can be a list at all."""
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if CONTROL.search(text):
        raise _not_text()
    if MARKUP.match(text):
        raise RosterError(
            _("This is HTML, XML, JSON or rich text. Save the list as CSV or xlsx, or paste the names.")
        )
    return LINE_END.sub("\n", text)


def _refuse_other_formats(data: bytes) -> None:
    if data[:1024].lstrip().startswith(b"%PDF"):
        raise RosterError(_("This is a PDF. Copy the names from it and paste them, or export CSV or xlsx."))
    if IMAGE.match(data):
        raise RosterError(_("This is an image. Paste the names, or export the list as CSV or xlsx."))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError(
            _("This is an old Office file (.xls, .doc) or has a password. Save it as plain xlsx or CSV.")
        )


def _not_text() -> RosterError:
    return RosterError(_("This is not a text file, or it is damaged. Save the list as CSV or xlsx."))
