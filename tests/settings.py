"""The site's own settings, with their data in a folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="turtles-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TURTLES_DATA_DIR"] = _folder
# Tests must never touch the servers of a real site that this shell happens to name.
for _name in ("DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL"):
    os.environ[_name] = os.environ.get(f"TEST_{_name}", "")

from turtlesite.settings import *  # noqa: E402, F403
from turtlesite.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads can't share a database in memory on the same terms.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
# One that is quick, and that the real server can still read.
PASSWORD_HASHERS = ["tests.hashers.Quick"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.draws.Seeded", "tests.coin"]
DRAWS_OF = "test"
