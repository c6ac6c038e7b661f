"""A language as a region writes its numbers and dates.

Regions that write alike share one tag, and that tag is the active language. So whatever is kept for each
language is kept for each way of writing, and Django finds the formats in `common/formats/` or its own.
"""

import re

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.formats import get_format
from django.utils.functional import keep_lazy_text
from django.utils.translation.trans_real import parse_accept_lang_header

from classrooms.common.text import Text

# As in Unicode's CLDR. The rest of South America has Spain's comma.
_SPANISH_WITH_A_POINT = {"419", "br", "bz", "cu", "do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "sv", "us"}
_ENGLISH_WITH_THE_MONTH_FIRST = {"as", "ca", "gu", "mp", "ph", "pr", "us", "vi"}
_REGIONAL = ("es-419", "en-gb")
_REGION = re.compile(r"-([a-z]{2}|\d{3})(?:-|$)")


class Regional(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = language_of(request)
        translation.activate(request.LANGUAGE_CODE)


def language_of(request: HttpRequest) -> str:
    """A page's scripts and images name its own, as another tab may have chosen another since it was drawn."""
    if is_offered(own := request.META.get("HTTP_PAGE_LANGUAGE") or request.GET.get("language", "")):
        return own
    language = translation.get_language_from_request(request)
    return as_written(language, request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


def as_written(language: str, accepted: str) -> str:
    """Whoever picks Spanish on a Chromebook that is set to `en-US` is still in the United States."""
    tags = [tag for tag, _weight in parse_accept_lang_header(accepted)]
    telling = [tag for tag in tags if without_region(tag) == language] + tags[:1]
    region = next((found[1] for tag in telling if (found := _REGION.search(tag))), None)
    if language == "es" and region in _SPANISH_WITH_A_POINT:
        return "es-419"
    if language == "en" and region and region not in _ENGLISH_WITH_THE_MONTH_FIRST:
        return "en-gb"
    return language


def without_region(tag: str) -> str:
    return tag.partition("-")[0]


def is_offered(tag: str) -> bool:
    return tag in _REGIONAL or tag in dict(settings.LANGUAGES)


@keep_lazy_text
def with_decimals(sentence: Text) -> str:
    """For a sentence with decimals of its own, and no thousands: one translation serves every region."""
    return re.sub(r"(?<=\d)[.,](?=\d)", get_format("DECIMAL_SEPARATOR"), str(sentence))
