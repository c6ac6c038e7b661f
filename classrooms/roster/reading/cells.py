"""Whether one cell holds a name, and that name in tidy form."""

import re
import unicodedata
from contextlib import suppress

from .table import MAX_TEXT_LENGTH, Skip, Withheld

PARTICLE = re.compile(
    r"v[ao]n|de[nrl]?|della|te[nr]?|het|['’]t|in|op|aan|d[aiou]s?|l[aeo]s?|[ae]l|bint?|[ye]"
)
SUFFIX = re.compile(r"(?:[JjSs][Rr]|II|III|IV)\.?")
# Joiners are part of the spelling in Persian and Indic scripts, so they stay.
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
LIST_MARK = re.compile(r"^(?:\(?\d+[.):]\s*(?=\D)|\d+\s+(?:[-–]\s+)?|[-*–—]\s+|[•·◦▪●☐\uf0b7]\s*)")
EMAIL = re.compile(r"(?<![^\s<(,;])[<(]?([^\s<>(),;@]+@[^\s<>(),;@]+)[>)]?")
TRAILING_ID = re.compile(r"\s(?:[(\[]#?(\w?\d{3,})[)\]]|(\w?\d{5,}))$")
# What a page of people shows beside a name. Pronouns are not ours to store.
BESIDE_A_NAME = re.compile(
    r"\s*\((?:(?:s?he|they|[hz]ij|die|hen)(?: ?/ ?\w+)+|invited|uitgenodigd|pending)\)"
    r"|(?<=\w) (?-i:pending)$",
    re.I,
)
# Dutch lists write "S.M. (Sanne) van der Berg".
INITIALS_AND_CALLED = re.compile(r"^(?:\w{1,2}\. ?){1,6}\(([^\W\d][^()]*)\)(?= \S)")
# Excel's way to force text, as in ="0071".
FORCED_TEXT = re.compile(r'="([^"]*)"')
UTF8_READ_AS_1252 = re.compile("[ÃÄÅ][^\x00-\x7fÀ-ÿ]|â€")
# No name has four accented letters in a row, but one from another alphabet may arrive as “Àííà”.
LOST_LETTERS = re.compile("\ufffd|[À-ÿ]{4}")
PLACEHOLDER = re.compile(r"[-–—._?]*|[Nn]/[Aa]|NULL|NaN")
FORMULA_ERROR = re.compile(r"#(?:N/[AB]|[A-Z/0]+[!?])")
DATE_OR_LINK = re.compile(r"\d[-/.:]\d+[-/.]\d|\d:\d\d|\d-[A-Za-z]{3}-\d|://")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))


def name_text(cell: str) -> str | Withheld:
    """The part of the cell that may be a name, without list numbers, ids and addresses."""
    if "\n" in cell and re.search("[,;\t|]", cell):
        # Stray quotes have swallowed whole rows.
        return Withheld(why=Skip.NOT_A_NAME)
    if UTF8_READ_AS_1252.search(cell):
        with suppress(UnicodeError):
            cell = cell.encode("cp1252").decode()
    text = tidy(cell)
    if forced := FORCED_TEXT.fullmatch(text):
        text = forced[1]
    if PLACEHOLDER.fullmatch(text):
        return ""
    if FORMULA_ERROR.fullmatch(text):
        return Withheld(why=Skip.FORMULA)
    text = LIST_MARK.sub("", text)
    if address := EMAIL.search(text):
        text = text[: address.start()].strip(' -–:"')
    text = _without_avatar(BESIDE_A_NAME.sub("", TRAILING_ID.sub("", text))).strip(" ,;")
    if LOST_LETTERS.search(text):
        return Withheld(why=Skip.DAMAGED)
    if len(text) > MAX_TEXT_LENGTH:
        return Withheld(why=Skip.TOO_LONG)
    if not has_letters(text) or (text[0] != "=" and (DATE_OR_LINK.search(text) or _has_stray_cell(text))):
        return Withheld(why=Skip.NOT_A_NAME)
    return text


def _without_avatar(text: str) -> str:
    """Moodle draws initials in place of a photo, and they are copied too: "ELEmma Lund"."""
    initials, name = text[:2], text[2:]
    if not (initials.isalpha() and initials[0].isupper() and name[:1] == initials[0] and name[1:2].islower()):
        return text
    fits = initials.isupper() and any(word[0].upper() == initials[1] for word in name.split()[1:])
    return name if fits else text


def _has_stray_cell(text: str) -> bool:
    """Whether a comma is followed by a code or a password, and not by a first name."""
    before, _comma, after = (part.strip() for part in text.partition(","))
    if re.search(r"\d", after):
        return not re.search(r"\d", before) and not re.search(r" \(?\d\)?$", after)
    return after.islower() and not before.islower() and word_count(before) > 1 and word_count(after) > 0


def embedded_id(cell: str) -> str:
    """The address or number in "Ada Ray <ada@example.org>" or "Ada Ray (20451)"."""
    if found := EMAIL.search(cell) or TRAILING_ID.search(cell):
        return found[1] or found[2]
    return ""


def has_letters(text: str) -> bool:
    if text.startswith("="):
        return any(map(str.isalnum, text))
    return any(map(str.isalpha, text)) and not re.fullmatch(r"[-+]?[\d.,]+[Ee][-+]?\d+", text)


def is_plain_name(text: str | Withheld) -> bool:
    """Strict enough to tell names from passwords and codes where no heading does."""
    if isinstance(text, Withheld) or is_sentence(text) or re.search(r"[a-z]\.[a-z]", text):
        return False
    return has_letters(text) and all(
        char in " '’‘`´ʼ-‐–.,()\"“”·・\u200c\u200d" or unicodedata.category(char)[0] in "LM" for char in text
    )


def is_sentence(text: str) -> bool:
    words = text.split()
    small = [word for word in words if word.islower() and not PARTICLE.fullmatch(word.strip(","))]
    if len(small) >= (5 if text.islower() else 3):
        return True
    return len(words) > 2 and words[-1] in small and len(words[-1]) > 3 and text.endswith((".", "!", "?"))


def given_name_first(text: str) -> str:
    """Turns "King, Jr., Ada" into "Ada King Jr.", and "Berg, van der" into "van der Berg"."""
    if text.startswith("="):
        return text
    parts = [part.strip() for part in re.split("[,，]", text) if part.strip()]
    suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
    family, *rest = [part for part in parts if part not in suffixes] or [""]
    # Dutch lists put the prefix before or after the first name.
    rest.sort(key=lambda part: all(map(PARTICLE.fullmatch, part.split())))
    return INITIALS_AND_CALLED.sub(r"\1", " ".join([*rest, family, *suffixes]))


def word_count(name: str) -> int:
    return sum(not PARTICLE.fullmatch(word.lower()) for word in name.split())
