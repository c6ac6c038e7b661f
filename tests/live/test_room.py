"""Who is drawn when. The season and the pictures are the test's own."""

import asyncio
from types import SimpleNamespace

import pytest

from classrooms.live import counting, room
from classrooms.live.announcing import Change
from classrooms.live.picture import Audience, Picture, Viewer
from tests.server import in_own_loop

pytestmark = pytest.mark.runs_on("sqlite", "postgresql")
PLAYERS = {"ada": 1, "ben": 2}


class Screen:
    def __init__(self, browser):
        self.viewer, self.shown = Viewer(Audience.STUDENT, "en", browser), asyncio.Queue()

    def show(self, revision, picture):
        self.shown.put_nowait(revision)

    def beat(self):
        pass


@pytest.fixture
def scene(monkeypatch):
    stage = SimpleNamespace(season=SimpleNamespace(stamp=0), player_ids=PLAYERS, player_with=PLAYERS.get)
    scene = SimpleNamespace(revision=1, stage=stage)
    monkeypatch.setattr(room, "scene_of", lambda season_id: scene)
    monkeypatch.setattr(counting, "GATHER_SECONDS", (0, 0))
    return scene


def while_counts_are_held_up(act):
    """Another room's count takes until `act` sets the event."""

    async def run():
        turns, done = counting.Counting([]), asyncio.Event()
        other = asyncio.create_task(turns.in_turn(done.wait))
        here, screens = room.Room(1, lambda scene, viewer: Picture(), turns), list(map(Screen, PLAYERS))
        here.watchers.update(screens)
        here.wake()
        async with asyncio.timeout(30):
            assert [await screen.shown.get() for screen in screens] == [1, 1]
            await act(here, *screens, done)
            await other
        here.close()

    in_own_loop(run())


def test_a_new_round_does_not_wait_behind_counts(scene):
    async def act(here, ada, ben, done):
        scene.revision = 2
        here.hear(Change(1, 2, urgent=False))
        await asyncio.sleep(0.05)
        assert ada.shown.empty()
        scene.revision = 3
        here.hear(Change(1, 3, urgent=True))
        assert [await ada.shown.get(), await ben.shown.get()] == [3, 3]
        done.set()

    while_counts_are_held_up(act)


def test_a_hatchling_is_shown_to_its_player_at_once_and_to_the_class_with_the_next_count(scene):
    async def act(here, ada, ben, done):
        scene.revision = 2
        here.hear(Change(1, 2, urgent=True, only_for=PLAYERS["ada"]))
        assert await ada.shown.get() == 2
        assert ben.shown.empty()
        done.set()
        assert await ben.shown.get() == 2

    while_counts_are_held_up(act)


@pytest.mark.parametrize("fails_at", [None, 4])
def test_a_hall_is_shown_batch_by_batch_and_a_failed_batch_is_made_good(scene, monkeypatch, fails_at):
    monkeypatch.setattr(room, "BATCH", 2)
    monkeypatch.setattr(room, "RETRY_SECONDS", 0)
    scene.stage.player_with = str
    screens, shown_before = [Screen(str(number)) for number in range(5)], []

    def paint(scene, viewer):
        shown_before.append(sum(not screen.shown.empty() for screen in screens))
        if len(shown_before) == fails_at:
            raise OSError
        return Picture()

    async def run():
        here = room.Room(1, paint, counting.Counting([]))
        here.watchers.update(screens)
        here.wake()
        async with asyncio.timeout(30):
            while any(screen.shown.empty() for screen in screens):
                await asyncio.sleep(0.01)
        here.close()

    in_own_loop(run())
    assert shown_before[:4] == [0, 0, 2, 2]
    assert len(shown_before) == (fails_at or 0) + 5


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ((False, None), (False, None), (False, None)),
        ((False, None), (True, 7), (True, 7)),
        ((True, 7), (True, 8), (True, None)),
        ((True, None), (True, 7), (True, None)),
    ],
)
def test_changes_that_are_announced_together_keep_everyone_whom_they_concern(first, second, together):
    one, other = Change(1, 5, *first), Change(1, 6, *second)
    assert one | other == other | one == Change(1, 6, *together)


@pytest.mark.parametrize(
    ("stored", "is_urgent"), [(2, False), (3, True), (1, True)], ids=["heard", "lost", "restored"]
)
def test_only_a_change_that_was_not_announced_is_urgent_when_the_database_shows_it(scene, stored, is_urgent):
    async def act(here, ada, ben, done):
        scene.revision, scene.stage.season.stamp = stored, 7
        here.hear(Change(1, 2, urgent=True, only_for=PLAYERS["ada"]))
        assert await ada.shown.get() == stored
        here.compare(stored, 7)
        if not is_urgent:
            await asyncio.sleep(0.05)
            assert ben.shown.empty()
            done.set()
        assert await ben.shown.get() == stored
        done.set()

    while_counts_are_held_up(act)
