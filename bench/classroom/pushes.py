"""A socket's pushes, put together as static/room/connection.js does."""

from collections.abc import Iterator, Mapping
from typing import Any

from bench.classroom.sockets import Message


class Parts(Mapping[str, str]):
    """A picture's fragments. Each is placed when it is first read, as that is a browser's work."""

    def __init__(self) -> None:
        self._stencils: dict[str, list[str | int]] = {}
        self._drawn: dict[str, Any] = {}
        self._html: dict[str, str] = {}

    def after(self, push: Message) -> "Parts":
        facts = {
            name: sent
            if isinstance(sent, list)
            else [sent.get(str(at), was) for at, was in enumerate(self._drawn[name])]
            for name, sent in push["facts"].items()
        }
        self._stencils.update(push.get("stencils", {}))
        later = Parts()
        later._stencils, later._drawn = self._stencils, self._drawn | push["parts"] | facts
        later._html = {name: html for name, html in self._html.items() if name not in facts} | push["parts"]
        return later

    def __getitem__(self, name: str) -> str:
        if name not in self._html:
            self._html[name] = self._placed(self._drawn[name])
        return self._html[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._drawn)

    def __len__(self) -> int:
        return len(self._drawn)

    def _placed(self, drawn: Any) -> str:
        if not isinstance(drawn, list):
            return str(drawn)
        number, *facts = drawn
        pieces = self._stencils[str(number)] if number else range(len(facts))
        return "".join([one if isinstance(one, str) else self._placed(facts[one]) for one in pieces])
