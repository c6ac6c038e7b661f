"""What one socket has been sent, so that it is sent only what is new."""

import json
import time

from classrooms.common.assets import release
from classrooms.live.picture import Picture
from classrooms.live.stencils import Drawn, Filled, Stencil


class Feed:
    """A push may have any of these. `static/room/connection.js` reads it.

    - `parts`: fragments as HTML, blank for one that has gone;
    - `facts`: fragments as a stencil's number and its facts, or only those that changed, by their places;
    - `stencils`: by number, those that this socket has not had;
    - `marks`: all of them.
    """

    def __init__(self) -> None:
        self.shown: Picture | None = None
        self._known: dict[Stencil, int] = {}
        self._new: dict[int, list[str | int]] = {}
        self._json = json.JSONEncoder(
            ensure_ascii=False, check_circular=False, separators=(",", ":"), default=self._number
        )

    def push(self, revision: int, picture: Picture) -> str:
        before, self.shown = self.shown, picture
        had = before.parts if before else {}
        parts, facts = dict.fromkeys(had.keys() - picture.parts.keys(), ""), {}
        for name, new in picture.parts.items():
            if (old := had.get(name)) is new or old == new:
                continue
            if isinstance(new, Filled):
                facts[name] = _changed(old, new)
            else:
                parts[name] = new
        message = {"revision": revision, "now": round(time.time() * 1000), "parts": parts, "facts": facts}
        if not before or before.marks != picture.marks:
            message["marks"] = picture.marks
        if not before:
            message["release"] = release()
        text = self._json.encode(message)
        # Only the encoding has found them, wherever they lie.
        stencils, self._new = self._new, {}
        return f'{text[:-1]},"stencils":{self._json.encode(stencils)}}}' if stencils else text

    def _number(self, stencil: Stencil) -> int:
        """Each socket counts its own, so a push is no larger on a server that has run for long."""
        if not (number := self._known.get(stencil)):
            number = self._known[stencil] = len(self._known) + 1
            self._new[number] = stencil.pieces
        return number


def _changed(old: Drawn | None, new: Filled) -> Filled | dict[int, object]:
    if not isinstance(old, Filled) or old[0] != new[0] or len(old) != len(new):
        return new
    return {place: fact for place, fact in enumerate(new) if fact != old[place]}
