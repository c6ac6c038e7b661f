"""What a page is sent: named fragments of HTML, and marks for its outer element."""

import json
import time
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from enum import StrEnum

from classrooms.common.assets import release
from classrooms.live.edits import Edit, edit
from classrooms.live.language import drawing_in
from classrooms.live.stage import Scene, Stage

Parts = dict[str, str]
Marks = dict[str, str | int]
PLAIN_CHARACTERS = 4500
"""A push with more HTML than this sends its longest fragments as edits."""
_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


class Audience(StrEnum):
    STUDENT = "student"
    DASHBOARD = "dashboard"
    PROJECTOR = "projector"


@dataclass(frozen=True)
class Viewer:
    audience: Audience
    language: str
    browser: str = ""
    teacher_id: int | None = None

    @property
    def person(self) -> Hashable:
        """The same for all pages that stand or fall together, such as a dashboard and its projector."""
        return self.browser, self.teacher_id

    def may_watch(self, stage: Stage) -> bool:
        if self.audience is Audience.STUDENT:
            return stage.player_with(self.browser) is not None
        return self.teacher_id in stage.teachers


@dataclass(frozen=True)
class Picture:
    parts: Parts = field(default_factory=dict)
    marks: Marks = field(default_factory=dict)

    def __or__(self, other: "Picture") -> "Picture":
        return Picture({**self.parts, **other.parts}, {**self.marks, **other.marks})

    def message(self, revision: int, shown: "Picture | None" = None) -> dict[str, object]:
        """All of it, or only what differs from what the page has been sent before."""
        before = shown.parts if shown else {}
        parts = {name: html for name, html in self.parts.items() if before.get(name) != html}
        edits = _take_edits(parts, before) if shown else {}
        return {
            "revision": revision,
            "now": round(time.time() * 1000),
            "parts": {**dict.fromkeys(before.keys() - self.parts.keys(), ""), **parts},
            **({"edits": edits} if edits else {}),
            **({} if shown and shown.marks == self.marks else {"marks": self.marks}),
            **({} if shown else {"release": release()}),
        }

    def text(self, revision: int, shown: "Picture | None" = None) -> str:
        return _JSON.encode(self.message(revision, shown))


def _take_edits(parts: Parts, before: Parts) -> dict[str, Edit]:
    """Removes fragments from `parts` until the rest is short, and gives an edit for each."""
    edits, length = {}, sum(map(len, parts.values()))
    for name in sorted(parts, key=lambda name: -len(parts[name])):
        if length <= PLAIN_CHARACTERS:
            break
        steps = edit(before.get(name, ""), parts[name])
        saved = len(parts[name]) - sum(
            3 + len(step) if isinstance(step, str) else 8 + len(str(step[1])) for step in steps
        )
        if saved > 0:
            edits[name], length = steps, length - saved
            if name in before:
                del parts[name]
            else:
                # It keeps its place, as a page shows new cards in the order in which they come.
                parts[name] = ""
    return edits


Painter = Callable[[Scene, Viewer], Picture]


def pictures_for(viewers: Collection[Viewer], scene: Scene, paint: Painter) -> dict[Viewer, Picture]:
    """Those who may no longer watch get none."""
    people = {viewer.person: viewer for viewer in viewers}
    allowed = {person for person, viewer in people.items() if viewer.may_watch(scene.stage)}
    pictures = {}
    for language in {viewer.language for viewer in viewers}:
        with drawing_in(language):
            for viewer in viewers:
                if viewer.language == language and viewer.person in allowed:
                    pictures[viewer] = paint(scene, viewer)
    return pictures
