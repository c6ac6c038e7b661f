"""Parts of routes that are refused before they reach a query."""

from django.urls.converters import IntConverter, StringConverter


class Code(StringConverter):
    regex = "[0-9A-Z]{6}"


class Id(IntConverter):
    regex = "[0-9]{1,15}"
