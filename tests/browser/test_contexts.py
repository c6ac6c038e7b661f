"""No test finds what another left in its browser."""

import time

import pytest

from tests.browser.contexts import Contexts
from tests.browser.pages import HOST

LEFT = "[document.cookie, localStorage.length, sessionStorage.length, navigator.onLine]"


@pytest.fixture
def contexts(browser, server):
    before = set(browser.contexts)
    yield Contexts(browser, f"http://{HOST}:{server.port}")
    for context in set(browser.contexts) - before:
        context.close()


def opened(context):
    page = context.new_page()
    assert page.goto("/healthz").ok
    return page


def test_a_context_is_lent_again_with_nothing_in_it_and_its_faults_are_heard(contexts):
    with contexts.lend() as first:
        page = opened(first)
        page.evaluate("document.cookie = localStorage.a = sessionStorage.a = 'a=b'")
        first.route("**", lambda route: route.abort())
        first.set_offline(True)
        assert page.evaluate(LEFT) == ["a=b", 1, 1, False]
    with contexts.lend() as second, contexts.lend() as beside:
        assert (second is first, beside is first, page.is_closed()) == (True, False, True)
        page = opened(second)
        assert page.evaluate(LEFT) == ["", 0, 0, True]
        page.evaluate("queueMicrotask(() => { throw Error('at the last moment'); })")
    assert contexts.faults == ["at the last moment"]


def test_a_false_clock_is_not_lent_again(contexts):
    with contexts.lend() as first:
        first.clock.install(time=0)
    with contexts.lend() as second:
        assert opened(second).evaluate("Date.now() / 1000") > time.time() - 3600
