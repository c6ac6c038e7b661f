"""How a kind of step offers its fields to the lesson editor. Each edit names one field."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from classrooms.common.text import Text
from games.contract import Json


class SetUp(NamedTuple):
    """What a lesson plays."""

    game: str
    settings: Json
    sequence: Json
    charts: Mapping[str, Text]
    """Those that this play gives, with their titles."""
    legs: int = 1


Options = Mapping[str, Text] | Callable[[SetUp], Mapping[str, Text]]


@dataclass(frozen=True)
class Edit:
    name: str
    label: Text
    _: KW_ONLY
    hint: Text = ""
    needed: bool = False
    """The step can't work while it is empty."""
    folded: bool = False
    """Few teachers change it, so it stands under “More”."""


@dataclass(frozen=True, kw_only=True)
class Box(Edit):
    """For `Words`, or a plain string."""

    rows: int = 1
    older: str = ""
    """The field that takes its place for older students."""


@dataclass(frozen=True, kw_only=True)
class Boxes(Edit):
    """For a tuple of `Words`. The teacher adds boxes up to `most`, or there is one for each of `labels`."""

    most: int = 10
    labels: tuple[Text, ...] = ()
    older: str = ""


@dataclass(frozen=True, kw_only=True)
class Choices(Boxes):
    """At least two, and no two alike. `right` and `replies` name the fields for those, if it has them."""

    right: str = ""
    replies: str = ""


@dataclass(frozen=True, kw_only=True)
class Switch(Edit):
    pass


@dataclass(frozen=True, kw_only=True)
class Number(Edit):
    least: int = 0
    most: int


@dataclass(frozen=True, kw_only=True)
class OneOf(Edit):
    """Unless it is `needed`, choosing nothing gives the field its default."""

    options: Options

    def among(self, set_up: SetUp) -> Mapping[str, Text]:
        return self.options(set_up) if callable(self.options) else self.options


@dataclass(frozen=True, kw_only=True)
class SomeOf(OneOf):
    """For a tuple of names."""


def charts(set_up: SetUp) -> Mapping[str, Text]:
    return set_up.charts
