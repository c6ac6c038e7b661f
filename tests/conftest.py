import gc
import os
from urllib.parse import quote

import hypothesis
import pytest
from django.conf import settings
from django.db import connection

from classrooms import limits
from tests import draws
from tests.server import Server

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")

QUICK = (
    *("tests/rules/", "tests/truth/", "tests/review/", "tests/race/"),
    *(f"tests/live/test_{name}.py" for name in ("pace", "people", "own_pace", "worlds", "building", "pages")),
)
LONGEST = ("guided_lesson", "every_page", "experiments", "chaos", "moves")


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="rules, live loop and review, with no browser or server"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [item for item in items if item.nodeid.startswith(QUICK)]
    # Browsers last, and long files early, so that all workers finish together.
    items.sort(key=lambda item: (item.path.parent.name == "browser", item.path.stem[5:] not in LONGEST))


def pytest_collection_finish():
    """What is loaded by now is never garbage, and looking through it again and again is slow."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    """What several tests share must not depend on the test that ran before them."""
    if fixturedef.scope in ("class", "module"):
        draws.begin(f"{request.node.nodeid} {fixturedef.argname}")
    return (yield)


@pytest.fixture(autouse=True)
def draws_seed(request):
    return draws.begin(request.node.nodeid)


@pytest.fixture(autouse=True)
def _fresh_limits():
    limits.counts.clear()


def lacking(what):
    """On a teacher's machine a test that needs more is skipped, by name. CI may skip nothing."""
    if os.environ.get("TEST_SKIP_NOTHING"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"needs {what}")


def server_on_test_database():
    database = connection.settings_dict
    url = f"sqlite:///{database['NAME']}"
    if connection.vendor == "postgresql":
        login = f"{quote(database['USER'])}:{quote(database['PASSWORD'])}"
        url = f"postgres://{login}@{database['HOST']}:{database['PORT']}/{database['NAME']}"
    services = {"DATABASE_URL": url, "REDIS_URL": settings.REDIS_URL}
    return Server(settings.DATA_DIR, DJANGO_SETTINGS_MODULE="tests.server_settings", **services)


@pytest.fixture(scope="session")
def _running_server(django_db_setup):
    with server_on_test_database() as running:
        yield running


@pytest.fixture
def server(_running_server, transactional_db):
    """The real server, on the test's own database. A test may kill it, if it starts it again."""
    if _running_server.process.poll() is not None:
        _running_server.start()
    before = len(_running_server.output())
    yield _running_server
    assert "Traceback" not in _running_server.output()[before:]
