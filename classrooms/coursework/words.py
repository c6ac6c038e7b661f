"""Words as they are stored: a teacher's own as typed, and ours in English, to be translated when shown."""

from django.utils.translation import gettext

Words = str | dict[str, str]


def built_in(english: str) -> dict[str, str]:
    """Imported as `_`, it also marks the words for translation."""
    return {"built_in": english}


def untranslated(words: Words) -> str:
    return words if isinstance(words, str) else words["built_in"]


def shown(words: Words) -> str:
    return words if isinstance(words, str) else gettext(words["built_in"])
