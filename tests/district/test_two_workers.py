"""One class over two workers, while each part fails in turn.

Each worker has a port of its own here, so that a test knows who is on which.
"""

import asyncio
from contextlib import ExitStack

import psycopg
import pytest
from redis import asyncio as aioredis

from bench.district import backstage
from bench.district.classes import CLASS_SIZE, PATIENCE, in_session
from games.home_range.settings import Settings
from tests.server import Server, in_own_loop

SIZE = 6
RULES = Settings(calls=4, lives=5).to_json()


@pytest.fixture(scope="module")
def _site(_services, tmp_path_factory):
    database, redis = _services
    database.start()
    urls = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
    folder = tmp_path_factory.mktemp("workers")
    with ExitStack() as stack:
        workers = [stack.enter_context(Server(folder, **urls)) for _ in range(2)]
        yield workers, backstage.on(workers[0], backstage.lobbies, RULES, ["meadow"] * 4)


@pytest.fixture
def workers(_site, postgresql, redis):
    for worker in _site[0]:
        if worker.process.poll() is not None:
            worker.start()
    yield _site[0]
    for worker in _site[0]:
        assert "Traceback" not in worker.output()


@pytest.fixture
def play(_site, workers):
    """Runs a scene from the first call, plays the season out, and holds the log against every answer."""

    async def season(scene, size):
        async with in_session([worker.port for worker in workers], _site[1].pop(), size) as group:
            await group.play_round()
            await scene(group)
            while group.teacher.phase != "over":
                await group.play_round()
            return group

    def run(scene, size=SIZE):
        group = in_own_loop(season(scene, size))
        closings = stored(
            workers[0],
            "SELECT e.data FROM classrooms_entry e JOIN classrooms_match m ON m.id = e.match_id "
            "JOIN classrooms_season s ON s.id = m.season_id WHERE s.code = %s AND e.kind = 'close' "
            "ORDER BY e.number",
            group.lobby.code,
        )
        logged = {
            (seat, round): move for round, data in enumerate(closings) for seat, move, _ in data["choices"]
        }
        assert len(closings) == RULES["calls"] + 1
        assert group.acknowledged.items() <= logged.items()
        assert len(group.acknowledged) >= size * 3
        return group

    return run


def stored(worker, query, *values):
    with psycopg.connect(worker.env["DATABASE_URL"]) as connection:
        return [row[0] for row in connection.execute(query, values)]


async def move_and_be_heard(pupils):
    for pupil in pupils:
        pupil.choose(pupil.next_move())
    for pupil in pupils:
        await pupil.wait_until_saved()


def test_redis_is_down_for_a_whole_round_and_comes_back(play, workers, redis):
    async def scene(group):
        redis.stop()
        await group.play_round()
        assert {screen.round for screen in group.screens} == {2}
        await asyncio.to_thread(redis.start)
        [season] = stored(workers[0], "SELECT id FROM classrooms_season WHERE code = %s", group.lobby.code)
        channel = f"asgi__group__season.{season}"
        async with asyncio.timeout(PATIENCE), aioredis.from_url(redis.url) as client, client.pubsub() as ear:
            while (await client.pubsub_numsub(channel))[0][1] < len(workers):
                await asyncio.sleep(0.1)
            await ear.subscribe(channel)
            # Pupils alternate between the workers, so each worker must be heard to publish again.
            for pupil in group.pupils[:2]:
                heard = False
                while not heard:
                    await move_and_be_heard([pupil])
                    heard = await ear.get_message(ignore_subscribe_messages=True, timeout=1)
                while await ear.get_message(timeout=0.1):
                    pass

    play(scene)


def test_postgresql_restarts_and_no_acknowledged_move_is_lost(play, postgresql):
    async def scene(group):
        before, during = group.pupils[:2], group.pupils[2:]
        await move_and_be_heard(before)
        postgresql.stop()
        for pupil in during:
            pupil.choose(pupil.next_move())
        async with asyncio.timeout(PATIENCE):
            while not all(any(answer.status for answer in pupil.posts) for pupil in during):
                await asyncio.sleep(0.05)
        told = {(answer.status, answer.text) for pupil in during for answer in pupil.posts if answer.status}
        assert told == {(503, "The server can't save just now. Try again in a moment.")}
        assert sum(round == 1 for _seat, round in group.acknowledged) == len(before)
        await asyncio.to_thread(postgresql.start)
        # Nobody clicks again: the pages keep trying by themselves.
        await group.wait_past(1)

    # A whole class, as each must be told before their page stops waiting.
    assert sum(round == 1 for _seat, round in play(scene, CLASS_SIZE).acknowledged) == CLASS_SIZE


def test_a_page_that_stops_reading_holds_nobody_up_and_catches_up(play):
    async def scene(group):
        deaf, *others = group.pupils
        await move_and_be_heard([deaf])
        deaf.close()
        socket = await deaf.browser.socket(deaf.wiring["data-socket"])
        socket.connection.transport.pause_reading()
        await move_and_be_heard(others)
        for pupil in others:
            await pupil.wait_past(1)
        socket.close()
        await deaf.open(deaf.path)
        assert deaf.round == 2

    play(scene)


def test_a_worker_is_killed_and_its_students_carry_on_through_the_other_timers_included(play, workers):
    async def scene(group):
        doomed, other = workers
        await move_and_be_heard(group.pupils[:2])
        # The doomed worker sets the timer, and a student who never moves leaves the round to it.
        await group.teacher.set_pace(True, 0, 5)
        doomed.kill()
        for screen in group.screens:
            screen.browser.port = other.port
        await group.wait_past(1)
        await group.teacher.set_pace(True, 0, 0)
        await group.all_connected()
        assert all(pupil.sockets_opened > 1 for pupil in group.pupils[::2])

    assert sum(round == 1 for _seat, round in play(scene).acknowledged) == 2
