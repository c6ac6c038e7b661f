"""From bytes to text, or to a message about what the file is instead."""

import re

import chardet
from django.utils.translation import gettext as _

from .limits import MAX_BYTES, RosterError

CODECS = {
    **dict.fromkeys(["ascii", "utf-8", "utf-8-sig"], "utf_8"),
    **{name: name.replace("-", "_") for name in ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]},
}
"""What the library may choose from, with each one's codec. Given more, it misreads short Western lists."""
IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|\0\0\0.ftyp", re.DOTALL)
MARKUP = re.compile(r"""\s*(?:<[?!]|<(?:html|head|body|meta|table|div|svg)\b|\{\s*["\\]|\[\s*["{\[])""", re.I)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
LINE_END = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")


def text_and_encoding(data: bytes) -> tuple[str, str]:
    _refuse_other_formats(data)
    # Old programs end a file with Ctrl-Z, which is no part of its text.
    text = data.removesuffix(b"\x1a")
    found = chardet.detect(text, include_encodings=CODECS, max_bytes=MAX_BYTES, compat_names=False)
    try:
        codec = CODECS[str(found["encoding"])]
        return data.decode(codec), codec
    except (KeyError, UnicodeError):
        raise unreadable() from None


def unreadable() -> RosterError:
    return RosterError(
        _("This is not a text file, or its encoding can't be read. Save the list as CSV UTF-8 or xlsx.")
    )


def plain_text(text: str) -> str:
    """The text with one kind of line end, if it can be a list at all."""
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if CONTROL.search(text):
        raise RosterError(_("This is not a text file, or it is damaged. Save the list as CSV or xlsx."))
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
