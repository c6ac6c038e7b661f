import gc
import os
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import quote

import hypothesis
import pytest
from _pytest.main import wrap_session
from django.conf import settings
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection, transaction
from django.db.models.signals import post_migrate
from django.utils import translation

from classrooms.common import limits
from tests import draws, idle
from tests.server import Server
from tests.services import missing

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")

# The site asks for neither, and both would be made anew after every test that commits.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
post_migrate.disconnect(create_contenttypes)

# CPython keeps its frames in blocks of 16 KB, and asks the system for a block each time that a call crosses
# into one, which takes a twelfth of a test's time. One huge frame gets a block with room for all below it.
wrap_session.__code__ = wrap_session.__code__.replace(co_stacksize=2**16)

DATABASES = ("sqlite", "postgresql")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests marked quick")
    parser.addoption("--share-of", choices=DATABASES, help="only what a whole run runs on that database")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        keep(items, config, lambda item: item.get_closest_marker("quick"))
    if database := config.getoption("--share-of"):
        # Where PostgreSQL is not installed, SQLite takes all.
        absent = missing()
        keep(items, config, lambda item: database in databases_of(item) or absent)
    # A server, once started, looks at its clock twice a second, and Playwright's event loop stays in the
    # thread: so they come last. Long files come early, so that all workers finish together.
    in_browser, served = (
        {item.path for item in items if fixture in item.fixturenames} for fixture in ("browser", "server")
    )
    long = {item.path for item in items if item.get_closest_marker("long")}
    items.sort(key=lambda item: (item.path in in_browser, item.path in served, item.path not in long))


def keep(items, config, wanted):
    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


def databases_of(item):
    marker = item.get_closest_marker("runs_on")
    databases = set(marker.args if marker else ["sqlite"])
    if not databases or databases - set(DATABASES):
        raise pytest.UsageError(f"{item.nodeid}: runs_on takes 'sqlite', 'postgresql' or both")
    return databases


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


@pytest.fixture(scope="module")
def file_db(django_db_setup, django_db_blocker):
    """For a costly fixture that a file's tests share. Each also asks for `db`, which undoes its changes."""
    with django_db_blocker.unblock(), transaction.atomic():
        limits.counts.clear()
        yield
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def _usual_language():
    """A request leaves its language active in the thread."""
    translation.deactivate()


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
    # The test may have killed it.
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", _running_server.port, timeout=15)) as line:
        line.request("GET", idle.PATH)
        line.getresponse().close()
    assert "Traceback" not in _running_server.output()[before:]
