import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turtlesite.settings")
django.setup()

from turtlesite.routing import build_application  # noqa: E402

application = build_application()
