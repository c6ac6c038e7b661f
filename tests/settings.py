"""The site's own settings, with their data in a folder that is thrown away."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# The tests start the site about a hundred times, and each start would compile it anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As in a server. Python's own threshold has it look for garbage many times in each request.
gc.set_threshold(20_000, 10, 10)

_folder = tempfile.mkdtemp(prefix="turtles-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TURTLES_DATA_DIR"] = _folder
# Tests must never touch the servers of a real site that this shell happens to name.
for _name in ("DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL"):
    os.environ[_name] = os.environ.get(f"TEST_{_name}", "")

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads can't share a database in memory on the same terms.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DRAWS_OF = "test"
