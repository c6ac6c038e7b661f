"""The gate around a site that does nothing but note what reaches it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from types import SimpleNamespace

import pytest

from classrooms.common import counting
from classrooms.live.consumer import TRY_AGAIN
from classrooms.site.guards import sizes
from classrooms.site.guards.gate import TOO_TALKATIVE, Allowance, Allowances, Gate


def in_a_loop(test):
    """In a thread of its own, as the browser tests leave a loop running in this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(asyncio.run, test(**fixtures)).result()

    return run


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(counting, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


async def site(scope, receive, send):
    if scope["type"] == "websocket":
        while (await receive())["type"] != "websocket.disconnect":
            pass
    else:
        await send({"status": 200, "body": (await receive())["body"]})


async def visit(gate, *messages, kind="http", path="/", browser=None, address="school", **headers):
    """Returns all that was sent back, as one message. The visitor falls silent after `messages`."""
    unread, answer = list(messages), {}

    async def receive():
        return unread.pop(0) if unread else await asyncio.Future()

    async def send(message):
        answer.update(message)

    if browser is not None:
        headers["cookie"] = f"csrftoken=x; turtle_browser={browser}"
    sent = [(name.replace("_", "-").encode(), str(value).encode()) for name, value in headers.items()]
    scope = {"type": kind, "method": "POST", "path": path, "query_string": b"", "headers": sent}
    await gate({**scope, "client": (address, 1)}, receive, send)
    return {**answer, "unread": len(unread)}


def chunk(size=0, more=False):
    return {"type": "http.request", "body": b"x" * size, "more_body": more}


async def status(gate, **how):
    return (await visit(gate, chunk(), **how))["status"]


async def hanging(*visits):
    tasks = [asyncio.create_task(each) for each in visits]
    await asyncio.sleep(0)
    assert not any(task.done() for task in tasks)
    return tasks


async def leave(tasks):
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@pytest.mark.parametrize(("path", "most"), [("/join/", sizes.BODY_BYTES), ("/teach/x/", sizes.UPLOAD_BYTES)])
@in_a_loop
async def test_a_body_over_the_limit_is_refused_unread(path, most):
    gate = Gate(site)
    whole = await visit(gate, chunk(most - 1, True), chunk(1), path=path, content_length=most)
    assert (whole["status"], len(whole["body"])) == (200, most)
    named = await visit(gate, chunk(most + 1), path=path, content_length=most + 1)
    assert (named["status"], named["unread"], b"too large to send" in named["body"]) == (413, 1, True)
    endless = await visit(gate, *[chunk(most // 2, True)] * 10, path=path, transfer_encoding="chunked")
    assert (endless["status"], endless["unread"]) == (413, 7)


@in_a_loop
async def test_a_script_gets_a_sentence_and_a_person_a_page():
    gate, path = Gate(site), "/" * (sizes.ADDRESS_BYTES + 1)
    assert (await visit(gate, path=path, hx_request="true"))[
        "body"
    ] == b"That address is too long. Check the link."
    page = await visit(gate, path=path)
    assert (page["status"], b"<h1>" in page["body"]) == (414, True)
    assert b"default-src 'self'" in dict(page["headers"])[b"content-security-policy"]


@in_a_loop
async def test_a_body_that_never_ends_is_given_up():
    gate = Gate(site, Allowances(body_seconds=0))
    assert (await visit(gate, chunk(1, True), content_length=2))["status"] == 408


@in_a_loop
async def test_1500_students_at_one_address_who_poll_and_move_every_second_are_never_refused():
    gate, school = Gate(site), range(1500)
    waiting = await hanging(
        *(visit(gate, browser=student) for student in school for _ in range(3)),
        *(visit(gate, kind="websocket", browser=student) for student in school for _ in range(2)),
    )
    for student in school:
        assert await status(gate, browser=student) == 200
    assert Allowances().requests_a_minute.address > 1500 * 60 * 3, "a poll, a move and a new socket a second"
    await leave(waiting)


@in_a_loop
async def test_a_flood_from_one_browser_stops_only_that_browser_and_only_for_a_minute(clock):
    gate = Gate(site, Allowances(requests_a_minute=Allowance(3, 5)))
    assert [await status(gate, browser="a") for _ in range(50)] == [200] * 3 + [429] * 47
    assert [await status(gate) for _ in range(6)] == [200] * 5 + [429], "a program without cookies"
    assert [await status(gate, browser=name) for name in "bcd"] == [200, 200, 429]
    assert await status(gate, browser="d", address="home") == 200
    clock.now += 60
    assert await status(gate, browser="a") == 200


@in_a_loop
async def test_requests_and_uploads_at_once_have_limits_that_free_themselves():
    gate = Gate(site, Allowances(requests_at_once=Allowance(1, 9), uploads_at_once=Allowance(9, 9, 1)))
    upload = {"path": "/teach/", "content_length": sizes.BODY_BYTES + 1}
    waiting = await hanging(visit(gate, browser="a", **upload))
    assert [await status(gate, browser=name) for name in "ab"] == [429, 200]
    assert await status(gate, browser="b", **upload) == 429
    await leave(waiting)
    assert await status(gate, browser="a", **upload) == 200


@in_a_loop
async def test_a_socket_too_many_is_told_to_try_again():
    gate, hello = Gate(site, Allowances(sockets=Allowance(1, 2, 3))), {"type": "websocket.connect"}

    def socket(browser, address="school"):
        return visit(gate, hello, kind="websocket", browser=browser, address=address)

    open_ones = await hanging(socket("a"))
    assert (await socket("a"))["code"] == TRY_AGAIN
    open_ones += await hanging(socket("b"))
    assert (await socket("c"))["code"] == TRY_AGAIN
    open_ones += await hanging(socket("c", "home"))
    assert (await socket("d", "home"))["code"] == TRY_AGAIN
    await leave(open_ones)
    await leave(await hanging(socket("a")))


@in_a_loop
async def test_a_socket_that_chatters_is_closed():
    most = Allowances().socket_messages_a_minute
    answer = await visit(Gate(site), *[{"type": "websocket.receive"}] * (most + 5), kind="websocket")
    assert (answer["code"], answer["unread"]) == (TOO_TALKATIVE, 4)


@in_a_loop
async def test_a_move_by_socket_counts_as_a_request_and_a_heartbeat_does_not():
    gate = Gate(site, Allowances(requests_a_minute=Allowance(3, 99)))
    beat, move = ({"type": "websocket.receive", "text": text} for text in ("7", '{"move": "throw"}'))
    answer = await visit(gate, *[beat] * 9, *[move] * 4, kind="websocket", browser="a")
    assert (answer["code"], answer["unread"]) == (TOO_TALKATIVE, 1)
    assert [await status(gate, browser=name) for name in "ab"] == [429, 200]
