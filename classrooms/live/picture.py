"""What a page is sent: named fragments of HTML, and marks for its outer element."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from classrooms.live.stage import Scene, Stage

Parts = dict[str, str]
Marks = dict[str, str | int]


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
        return {
            "revision": revision,
            "now": round(time.time() * 1000),
            "parts": {**dict.fromkeys(before.keys() - self.parts.keys(), ""), **parts},
            **({} if shown and shown.marks == self.marks else {"marks": self.marks}),
        }

    def text(self, revision: int, shown: "Picture | None" = None) -> str:
        return json.dumps(self.message(revision, shown), ensure_ascii=False, separators=(",", ":"))


Painter = Callable[[Scene, Viewer], Picture]
