"""Throwaway PostgreSQL and Redis servers on loopback, which can be stopped and started again."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg

from bench.classroom.server import HOST, eventually, free_port


def _postgresql_folder() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda at: float(at.parts[-3]))
    found = installed[-1] if installed else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


def missing() -> list[str]:
    found = {"PostgreSQL": _postgresql_folder(), "Redis": shutil.which("redis-server")}
    return [name for name, place in found.items() if not place or os.name != "posix"]


class _Service:
    process: subprocess.Popen[bytes]

    def __init__(self) -> None:
        self.port = free_port()
        self._owner: dict[str, Any] = {}

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="turtles-service-"))
        try:
            self._prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def is_running(self) -> bool:
        return hasattr(self, "process") and self.process.poll() is None

    def start(self) -> None:
        if self.is_running:
            return
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self._command(), cwd=self.folder, stdout=output, stderr=output, **self._owner
            )
        eventually(lambda: not self.is_running or self._answers(), 60)
        if not self.is_running:
            raise RuntimeError(f"{self._command()[0]} did not start: {log.read_text()}")

    def stop(self) -> None:
        """As in a crash: nothing is tidied or written out, and no client is waited for."""
        if self.is_running:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    def _prepare(self) -> None:
        pass

    def _command(self) -> list[str]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class PostgreSQL(_Service):
    """`durable` keeps PostgreSQL's own settings. Without it, commits don't wait for the disk."""

    def __init__(self, durable: bool = False) -> None:
        super().__init__()
        self._programs, self._durable = _postgresql_folder() or Path(), durable
        self._password = secrets.token_hex(12)
        self.url = self._url("postgres")

    def new_database(self) -> str:
        """The URL of an empty one."""
        name = f"turtles_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgres://turtles:{self._password}@{HOST}:{self.port}/{database}"

    def _prepare(self) -> None:
        (self.folder / "password").write_text(self._password)
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self._owner = {"user": "postgres", "group": "postgres", "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "postgres")
        options = "-D data -U turtles --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        command = [str(self._programs / "initdb"), *options.split()]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self._owner)
        if done.returncode:
            raise RuntimeError(f"initdb failed: {done.stderr}")

    def _command(self) -> list[str]:
        settings = [f"listen_addresses={HOST}", f"port={self.port}", "unix_socket_directories="]
        if not self._durable:
            settings += ["fsync=off", "full_page_writes=off", "max_connections=200"]
        return [str(self._programs / "postgres"), "-D", "data", *(f"--{setting}" for setting in settings)]

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=2):
            return True
        return False


class Redis(_Service):
    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://{HOST}:{self.port}/0"

    def stop(self) -> None:
        if self.is_running:
            self.process.kill()
            self.process.wait()

    def _command(self) -> list[str]:
        return ["redis-server", "--bind", HOST, "--port", str(self.port), "--save", "", "--appendonly", "no"]

    def _answers(self) -> bool:
        with suppress(OSError), socket.create_connection((HOST, self.port), 2) as connection:
            connection.sendall(b"PING\r\n")
            return connection.recv(16).startswith(b"+PONG")
        return False
