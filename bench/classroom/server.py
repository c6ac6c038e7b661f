"""The real server, as `turtles serve` starts it, in a process of its own on loopback."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

import httpx

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
HOST = "127.0.0.1"
Value = TypeVar("Value")


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        port: int = listener.getsockname()[1]
        return port


def eventually(check: Callable[[], Value], seconds: float = 15) -> Value:
    """Waits for something that another process does. The limit only keeps a failure from hanging."""
    limit = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.05)
    return value


def environment(data_dir: Path | str, **variables: str) -> dict[str, str]:
    own = {"DJANGO_SETTINGS_MODULE": "turtlesite.settings", "TURTLES_DATA_DIR": str(data_dir)}
    unset = dict.fromkeys(
        ["DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL", "DJANGO_ALLOW_ASYNC_UNSAFE"], ""
    )
    return {**os.environ, **unset, **own, **variables}


def turtles(*arguments: str, env: Mapping[str, str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*MANAGE, *arguments], env=env, capture_output=True, encoding="utf-8", timeout=120)


class Server:
    process: subprocess.Popen[bytes]

    def __init__(self, data_dir: Path | str, *arguments: str, **variables: str) -> None:
        self.port, self.arguments = free_port(), arguments
        self.url = f"http://{HOST}:{self.port}"
        self.env = environment(data_dir, **variables)
        self.log = Path(data_dir) / f"server-{self.port}.log"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        command = [*MANAGE, "serve", "--host", HOST, "--port", str(self.port), *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        try:
            eventually(self._answers, 60)
        except BaseException:
            self.stop()
            raise

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8")

    def demo(self, *arguments: str) -> dict[str, str]:
        done = turtles("demo", *arguments, env=self.env)
        assert done.returncode == 0, done.stderr
        printed: dict[str, str] = json.loads(done.stdout)
        return printed

    def _answers(self) -> bool:
        assert self.process.poll() is None, self.output()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def throwaway_server(*arguments: str, **variables: str) -> Iterator[Server]:
    """A running server whose data folder is deleted afterwards."""
    with (
        tempfile.TemporaryDirectory(prefix="turtles-bench-") as folder,
        Server(folder, *arguments, **variables) as server,
    ):
        yield server
