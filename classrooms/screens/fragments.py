import re

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

_INDENTATION = re.compile(r"\s*\n\s*")


def fragment(template: str, **context: object) -> SafeString:
    """HTML to push, without the indentation that only a template's reader needs."""
    return mark_safe(_INDENTATION.sub(" ", render_to_string(template, context)).strip())
