"""The site's own settings, for the tests' server, with seeded draws and without waits that prove nothing."""

from turtlesite.settings import *  # noqa: F403
from turtlesite.settings import DATABASES, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.draws.Seeded", "tests.coin", "tests.ranking"]
DRAWS_OF = "server"
# The other tests leave no processor time over.
BOTS_NICENESS = 0
# One that is quick, and that the site's own settings can still read.
PASSWORD_HASHERS = ["tests.hashers.Quick"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Only a power cut needs the wait for the disk. A server that is killed loses nothing without it.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

MIDDLEWARE = ["tests.idle.middleware", *MIDDLEWARE]  # noqa: F405
