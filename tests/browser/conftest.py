import itertools
import os
import zlib
from contextlib import ExitStack

import pytest
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from bench.classroom.chromium import QUIET, find_chromium
from tests.browser.audit import forget_paints
from tests.browser.contexts import Contexts
from tests.browser.pages import HOST
from tests.conftest import lacking

FLAGS = [
    # Every test uses plain http under a name that is not localhost, as a class does on a teacher's laptop.
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    # Optimising axe anew for every page costs more processor time than it saves.
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --min-semi-space-size=8",
    "--in-process-gpu",
    # So that a new tab finds the scripts compiled: see contexts.py.
    "--process-per-site",
    # The first is Playwright's own. The second spares a process.
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
    *QUIET,
]
# With no memory for pixels, Chromium lays pages out as ever but fills none in.
UNPAINTED = ["--force-gpu-mem-available-mb=0"]
# Park and Miller's generator, for "Surprise me" and "Another landscape".
SEEDED = "{ let state = %d; Math.random = () => (state = (state * 48271) %% 2147483647) / 2147483647; }"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser(django_db_setup, pytestconfig):
    if not (chromium := find_chromium()):
        lacking("Chromium or Chrome")
    # Playwright keeps an event loop in this thread, which Django would take for a mistake.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    # Under a loop Django keeps other connections, so nothing would ever close the ones from before.
    connections.close_all()
    nobody_looks = pytestconfig.getoption("--share-of") and not os.environ.get("TEST_SCREENSHOTS")
    flags = [*FLAGS, *UNPAINTED] if nobody_looks else FLAGS
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def _contexts(browser, _running_server):
    return Contexts(browser, f"http://{HOST}:{_running_server.port}")


@pytest.fixture
def device(_contexts, server, draws_seed):
    """Opens a page in a browser of its own. The test fails if any page's script does."""
    numbers = itertools.count(1)

    def open_device(path=None, teacher=None, client=None, size=(1366, 657), **options):
        options["viewport"] = {"width": size[0], "height": size[1]}
        context = lent.enter_context(_contexts.lend(**options))
        seed = zlib.crc32(f"{draws_seed} {next(numbers)}".encode()) // 4 + 1
        lent.enter_context(context.add_init_script(SEEDED % seed))
        context.set_default_timeout(15_000)
        if teacher:
            client = Client()
            client.force_login(teacher)
        base = options.get("base_url", _contexts.site)
        for name, cookie in client.cookies.items() if client else ():
            context.add_cookies([{"name": name, "value": cookie.value, "url": base}])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    forget_paints()
    _contexts.faults.clear()
    with ExitStack() as lent:
        yield open_device
    assert _contexts.faults == []
