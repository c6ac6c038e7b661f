"""The site's static files, and a name for their present state. The settings may import this."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


@cache
def static_files() -> dict[str, bytes]:
    """By address. They are read once, so a running server never mixes two releases."""
    htmx = find_spec("django_htmx")
    assert htmx is not None
    assert htmx.origin is not None
    # A wheel carries them inside `turtlesite`; a checkout has them beside it.
    own = _ROOT / "turtlesite/static" if (_ROOT / "turtlesite/static").is_dir() else _ROOT / "static"
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder, pattern in ((own, "**/*.*"), (Path(htmx.origin).parent / "static", "**/htmx-2.min.js"))
        for path in sorted(folder.glob(pattern))
        if path.is_file() and not path.name.startswith(".")
    }


@cache
def release() -> str:
    digest = hashlib.sha256()
    for name, content in static_files().items():
        digest.update(b"%s %d %s" % (name.encode(), len(content), content))
    return digest.hexdigest()[:8]
