"""Arguments that several commands share, each refused with one line that names the cause."""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any, TypeVar

from classrooms.models.seasons import SEED_LENGTH
from games.contract import Json, RuleError
from games.home_range.settings import Settings

Read = TypeVar("Read")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 12 and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return read


def seed(text: str) -> str:
    if not (1 <= len(text) <= SEED_LENGTH and text.isprintable()):
        raise ArgumentTypeError(f"must be 1 to {SEED_LENGTH} printable characters")
    return text


def from_json(read: Callable[[Any], Read]) -> Callable[[str], Read]:
    """`read` may refuse by the game's rules."""

    def parsed(text: str) -> Read:
        try:
            return read(json.loads(text))
        except RuleError as error:
            raise ArgumentTypeError(str(error)) from error
        except (ValueError, RecursionError) as error:
            raise ArgumentTypeError(f"is not JSON: {error}") from error

    return parsed


settings = from_json(Settings.from_json)


@from_json
def change(found: object) -> Json:
    """Whether it fits the settings is for the rules to say."""
    if not isinstance(found, dict):
        raise ArgumentTypeError('must be an object, such as {"road": true}')
    return found
