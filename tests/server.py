"""The real server, which the tests share with the benchmarks."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bench.classroom.server import MANAGE, Server, environment, eventually, free_port, turtles

__all__ = ["MANAGE", "Server", "environment", "eventually", "free_port", "in_own_loop", "turtles"]


def in_own_loop(scene):
    """After a browser test, Playwright's event loop is running in this thread. The limit ends a hang."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(scene, 300)).result()
