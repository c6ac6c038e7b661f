"""The site's own settings, for the tests' server. Only its draws differ."""

from turtlesite.settings import *  # noqa: F403
from turtlesite.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.draws.Seeded", "tests.coin"]
DRAWS_OF = "server"
