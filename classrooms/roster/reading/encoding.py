"""From bytes to text, or to a message about what the file is instead."""

import codecs
import re
import unicodedata

from django.utils.translation import gettext as _

from .limits import RosterError

# UTF-32 comes first, as its mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|\0\0\0.ftyp", re.DOTALL)
MARKUP = re.compile(r"""\s*(?:<[?!]|<(?:html|head|body|meta|table|div|svg)\b|\{\s*["\\]|\[\s*["{\[])""", re.I)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
LINE_END = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")
# What Mac Roman, DOS, Cyrillic and East Asian code pages turn into when read as Windows-1252.
OTHER_CODE_PAGE = re.compile(r"[a-z][ŽŠŒ]|[A-Za-z][ƒ‡ˆ‰†‚˜³¹¿£±¶¤¦¨][a-z]|[a-z][‚‰]|[¡-ÿ]{5}|[À-ÿ]{4}")


def decode(data: bytes) -> str:
    _refuse_other_formats(data)
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _wide_text(data, encoding)
    if b"\0" in data.rstrip(b"\0"):
        # The high byte of every separator and Latin letter is zero, which shows the byte order.
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) < len(data) / 40:
            raise _not_text()
        return _wide_text(data, "utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        if CONTROL.search(data.decode("latin-1").rstrip("\0\x1a")):
            raise _not_text() from None
        if data.decode(errors="ignore").isascii():
            return _narrow_text(data)
        # Line by line, as a list that was put together from two files can hold both encodings.
        return "".join(map(_narrow_text, data.splitlines(keepends=True)))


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


def _wide_text(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text() from None
    # Nearly any bytes decode as UTF-16, but junk lands on unassigned and private code points.
    if any(unicodedata.category(char) in ("Cn", "Co") for char in set(text) if char <= "\uffff"):
        raise _not_text()
    return text


def _narrow_text(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        text = line.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\ufffd" in text or OTHER_CODE_PAGE.search(text):
        raise RosterError(
            _("The file's encoding is not UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")
        )
    return text


def _not_text() -> RosterError:
    return RosterError(_("This is not a text file, or it is damaged. Save the list as CSV or xlsx."))
