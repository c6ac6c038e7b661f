"""What a page is sent: named fragments of HTML, and marks for its outer element."""

import json
import time
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from enum import StrEnum

from classrooms.common.assets import release
from classrooms.live.language import drawing_in
from classrooms.live.stage import Scene, Stage
from classrooms.live.stencils import Drawn

Parts = dict[str, Drawn]
Marks = dict[str, str | int]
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

    def message(self, revision: int) -> dict[str, object]:
        """All of it as HTML, for a page's first load and its polls."""
        parts = {name: str(drawn) for name, drawn in self.parts.items()}
        now = round(time.time() * 1000)
        return {"revision": revision, "now": now, "parts": parts, "marks": self.marks, "release": release()}

    def text(self, revision: int) -> str:
        return _JSON.encode(self.message(revision))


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
