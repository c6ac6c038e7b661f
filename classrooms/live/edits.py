"""A fragment as a change to the one before it. `static/js/connection.js` has the twin of `patched`.

Both are cut at every `<`. An edit is a list of new text, and of `[start, end]` ranges of old pieces.
"""

from functools import lru_cache

Edit = list[str | list[int]]
_WORTH_A_RANGE = 12


@lru_cache(maxsize=64)
def edit(old: str, new: str) -> Edit:
    """Classmates are often due the same edit, so it is shared: never alter it."""
    pieces = old.split("<")
    places = dict(zip(reversed(pieces), range(len(pieces) - 1, -1, -1), strict=True))
    steps: Edit = []
    run: list[int] | None = None
    for piece in new.split("<"):
        if run and run[1] < len(pieces) and pieces[run[1]] == piece:
            run[1] += 1
        elif len(piece) >= _WORTH_A_RANGE and piece in places:
            steps.append(run := [places[piece], places[piece] + 1])
        elif steps and isinstance(steps[-1], str):
            steps[-1] += f"<{piece}"
        else:
            steps.append(piece)
            run = None
    return steps


def patched(old: str, steps: Edit) -> str:
    pieces = old.split("<")
    return "<".join(step if isinstance(step, str) else "<".join(pieces[step[0] : step[1]]) for step in steps)
