"""The servers that ours is measured beside, each with a class on its sockets."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from html import unescape
from pathlib import Path
from time import perf_counter

import httpx
import platformdirs

from bench.classroom.server import HOST, eventually, free_port
from bench.classroom.sockets import Message, Socket
from bench.district.classes import PATIENCE, pick
from games.contract import Json

ROOT = Path(__file__).parents[2]
APP = Path(__file__).with_name("otree_app")
OTREE_HOME = platformdirs.user_cache_path("turtle-seasons-bench", False) / "otree"


class Seat:
    """One student's socket, on a server that sends plain JSON."""

    def __init__(self, line: Socket, tasks: asyncio.TaskGroup) -> None:
        self.line = line
        self.view: Message = {"round": -1}
        self._shown_at, self._is_saved = 0.0, False
        self._tasks, self._changed = tasks, asyncio.Event()
        self.listening = tasks.create_task(self._listen())

    def next_move(self) -> str:
        return pick(self.view["moves"], self.view["seat"], self.view["round"])

    def choose(self, move: str) -> None:
        self._is_saved = False
        self._tasks.create_task(self.line.send({"round": self.view["round"], "move": move}))

    async def wait_until_saved(self) -> None:
        while not self._is_saved:
            await self._news()

    async def wait_past(self, round: int) -> float:
        while self.view["round"] <= round:
            await self._news()
        return self._shown_at

    async def _news(self) -> None:
        self._changed.clear()
        async with asyncio.timeout(PATIENCE):
            await self._changed.wait()

    async def _listen(self) -> None:
        while True:
            message = await self.line.receive()
            if (message := message.get("live_method_payload", message)) is None:
                raise RuntimeError("oTree's live method failed")
            if "round" in message:
                self.view, self._shown_at = message, perf_counter()
            else:
                self._is_saved = message["saved"]
            self._changed.set()


class PlainClass:
    def __init__(self, pupils: list[Seat]) -> None:
        self.pupils = pupils

    @property
    def movers(self) -> list[Seat]:
        return [pupil for pupil in self.pupils if pupil.view["moves"]]


@asynccontextmanager
async def seated(port: int, paths: Sequence[str]) -> AsyncIterator[PlainClass]:
    async with asyncio.TaskGroup() as tasks:
        seats: list[Seat] = []
        try:
            for path in paths:
                seats.append(seat := Seat(await Socket.open(f"{HOST}:{port}", path), tasks))
                await seat.line.send({})
                await seat.wait_past(-1)
            yield PlainClass(seats)
        finally:
            for seat in seats:
                seat.listening.cancel()
                seat.line.close()


@contextmanager
def floor() -> Iterator[int]:
    """Gives its port."""
    port = free_port()
    with _serving([sys.executable, "-m", "bench.district.floor", str(port)], port, ROOT, {}):
        yield port


def install_otree(home: Path) -> None:
    """Its pinned versions clash with ours, so it has an environment of its own."""
    wanted, receipt = (APP / "requirements.txt").read_text(), home / "installed"
    if not (receipt.is_file() and receipt.read_text() == wanted):
        print(f"Installing oTree in {home}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", "-r", APP / "requirements.txt"], check=True)
        receipt.write_text(wanted)


@contextmanager
def otree(home: Path, database_url: str) -> Iterator[int]:
    """Its production server, on SQLite if the URL is blank. Gives its port."""
    port = free_port()
    variables = {
        "OTREE_PRODUCTION": "1",
        "DATABASE_URL": database_url or "sqlite:///db.sqlite3",
        "PATH": f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
    }
    with tempfile.TemporaryDirectory(prefix="turtles-otree-") as folder:
        shutil.copytree(APP, folder, dirs_exist_ok=True)
        Path(folder, "_static").mkdir()
        with _serving(
            [str(home / "bin/otree"), "prodserver", f"{HOST}:{port}"], port, Path(folder), variables
        ):
            yield port


def otree_session(port: int, size: int, rules: Json, seed: str) -> list[str]:
    """Opens each participant's page, and gives the path of its socket."""
    with httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=PATIENCE) as client:
        asked = {
            "session_config_name": "home_range",
            "num_participants": size,
            "modified_session_config_fields": {"rules": json.dumps(rules), "seed": seed},
        }
        code = client.post("/api/sessions", json=asked).raise_for_status().json()["code"]
        people = client.post(f"/api/get_session/{code}", json={}).raise_for_status().json()["participants"]
        pages = (client.get(f"/InitializeParticipant/{one['code']}", follow_redirects=True) for one in people)
        return [
            unescape(re.findall(r'id="otree-live" data-socket-url="([^"]+)', page.text)[0]) for page in pages
        ]


@contextmanager
def _serving(command: list[str], port: int, folder: Path, variables: Mapping[str, str]) -> Iterator[None]:
    with tempfile.TemporaryFile("w+") as log:
        # oTree starts a second process, so each server has a process group of its own to end.
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **variables},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            eventually(lambda: process.poll() is not None or _listens(port), 60)
            yield
        except Exception as error:
            log.seek(0)
            error.add_note(f"{command[0]} printed: {log.read()[-3000:]}")
            raise
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection((HOST, port), 2):
        return True
    return False
