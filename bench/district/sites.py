"""The two ways to host the site, and what their processes use."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from bench.classroom.server import Server, throwaway_server
from bench.district.services import PostgreSQL, Redis

WORKERS = 2


class Setup(StrEnum):
    LAPTOP = "laptop"
    """One process on SQLite."""
    SERVER = "server"
    """Two workers, PostgreSQL and Redis."""


@dataclass(frozen=True)
class Site:
    server: Server
    database: PostgreSQL | None = None
    redis: Redis | None = None

    def megabytes(self) -> dict[str, float]:
        """Proportional set size, so that a page that processes share counts once."""
        return {name: sum(map(_megabytes, pids)) for name, pids in self._processes().items()}

    def heap_megabytes(self) -> float:
        """The app's, without its libraries, whose share changes as other programs start and end."""
        return sum(_megabytes(pid, "Pss_Anon") for pid in self._processes()["app"])

    def cpu_seconds(self) -> dict[str, float]:
        return {name: sum(map(_cpu_seconds, pids)) for name, pids in self._processes().items()}

    def complaints(self) -> list[str]:
        lines = self.server.output().splitlines()
        return [line for line in lines if any(word in line for word in ("WARNING", "ERROR", "Traceback"))]

    def _processes(self) -> dict[str, list[int]]:
        parts = {"app": self.server, "PostgreSQL": self.database, "Redis": self.redis}
        return {name: family(part.process.pid) for name, part in parts.items() if part}


@contextmanager
def hosted(setup: Setup) -> Iterator[Site]:
    # Windows has none, and its tests import this file.
    import resource

    # The simulated classes hold as many sockets as the server does.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as stack:
        if setup is Setup.LAPTOP:
            yield Site(stack.enter_context(throwaway_server()))
            return
        database, redis = stack.enter_context(PostgreSQL(durable=True)), stack.enter_context(Redis())
        urls = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
        yield Site(stack.enter_context(throwaway_server("--workers", str(WORKERS), **urls)), database, redis)


def family(pid: int) -> list[int]:
    """A process and all that it has started. Linux only."""
    children = defaultdict(list)
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            children[int(_status(Path(f"/proc/{name}/stat"))[1])].append(int(name))
    found = [pid]
    for parent in found:
        found.extend(children[parent])
    return found


def _status(path: Path) -> list[str]:
    """The fields after the program's name, which may hold spaces."""
    return path.read_text().rpartition(")")[2].split()


def _megabytes(pid: int, kind: str = "Pss") -> float:
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split(f"{kind}:")[1].split()[0]) * 1024 / 1e6
    return 0


def _cpu_seconds(pid: int) -> float:
    """With that of its children that have ended."""
    with suppress(OSError):
        return sum(map(int, _status(Path(f"/proc/{pid}/stat"))[11:15])) / os.sysconf("SC_CLK_TCK")
    return 0
