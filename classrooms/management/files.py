"""The JSON files that commands read, each refused with one line that names the cause."""

import json
from collections import Counter
from pathlib import Path

from django.core.management.base import CommandError

MOST_BYTES = 100_000


def read_json(file: Path, what: str) -> object:
    try:
        with file.open("rb") as source:
            content = source.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from error
    if len(content) > MOST_BYTES:
        raise CommandError(f"{file} is too large for {what}: the limit is {MOST_BYTES:,} bytes")
    try:
        # From bytes, json reads UTF-8 and UTF-16, with or without the mark that Windows puts first.
        return json.loads(content, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not JSON: {error}") from error


def _each_key_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left to itself, json would keep the last and say nothing."""
    for key, count in Counter(key for key, _value in pairs).items():
        if count > 1:
            raise CommandError(f"the key {key!r} is given more than once")
    return dict(pairs)
