"""How this copy of the site is run."""

import sys

from django.conf import settings


def command(name: str) -> str:
    """What to type for one of the site's commands. A checkout has `run.py`, and no `turtles`."""
    if not (settings.ASSETS / "run.py").is_file():
        return f"turtles {name}"
    return f"{'py' if sys.platform == 'win32' else 'python3'} run.py {name}"
