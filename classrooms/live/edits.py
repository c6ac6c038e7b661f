"""A fragment as a change to the one before it. `static/room/connection.js` has the twin of `patched`.

Both are cut into pieces at every opening tag, and the new pieces are numbered on from the old. An edit lists
- new text;
- `[start, end]`, a range of old pieces;
- `[place, "h1 50"]`, the piece at that place with these for its figures: its numbers and names of squares.
"""

import re
from functools import lru_cache
from typing import Any

Edit = list[str | list[Any]]
_OPENING = re.compile("<(?!/)")
_FIGURE = re.compile("([a-z]?[0-9]+)")
_WORTH_A_STEP = 12


@lru_cache(maxsize=512)
def edit(old: str, new: str) -> Edit:
    """Classmates are often due the same edit, so it is shared: never alter it."""
    pieces = _OPENING.split(old)
    places = dict(zip(reversed(pieces), range(len(pieces) - 1, -1, -1), strict=True))
    shapes: dict[tuple[str, ...], int] = {}
    steps: Edit = []
    run: list[int] | None = None
    for place, piece in enumerate(_OPENING.split(new), len(pieces)):
        if run and run[1] < len(pieces) and pieces[run[1]] == piece:
            run[1] += 1
            continue
        if len(piece) >= _WORTH_A_STEP and piece in places:
            steps.append(run := [places[piece], places[piece] + 1])
            continue
        run, (shape, figures) = None, _apart(piece)
        shapes = shapes or {_apart(known)[0]: at for known, at in places.items()}
        if shapes.setdefault(shape, place) != place and len(piece) - len(figures) >= _WORTH_A_STEP:
            steps.append([shapes[shape], figures])
        elif steps and isinstance(steps[-1], str):
            steps[-1] += f"<{piece}"
        else:
            steps.append(piece)
    return steps


def patched(old: str, steps: Edit) -> str:
    pieces = _OPENING.split(old)
    first = len(pieces)
    for step in steps:
        if isinstance(step, str):
            pieces += _OPENING.split(step)
        elif isinstance(step[1], int):
            pieces += pieces[step[0] : step[1]]
        else:
            shape, _old = _apart(pieces[step[0]])
            pieces.append("".join(map(str.__add__, shape, [*step[1].split(), ""])))
    return "<".join(pieces[first:])


@lru_cache(maxsize=8192)
def _apart(piece: str) -> tuple[tuple[str, ...], str]:
    """The text around its figures, and the figures."""
    cut = _FIGURE.split(piece)
    return tuple(cut[::2]), " ".join(cut[1::2])
