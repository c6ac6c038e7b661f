"""Threads of the live loop's own, so that a slow page or a long job never delays a push."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

Value = TypeVar("Value")
_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="live")
# Only one thread runs at a time, and each further one that waits makes the sockets wait longer too.
_PAINTERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="pictures")
_WRITERS = ThreadPoolExecutor(max_workers=3, thread_name_prefix="moves")


async def in_thread(work: Callable[[], Value]) -> Value:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, _connected, work)


async def in_drawing_thread(work: Callable[[], Value]) -> Value:
    return await asyncio.get_running_loop().run_in_executor(_PAINTERS, _connected, work)


async def in_writing_thread(work: Callable[[], Value]) -> Value:
    """Writers wait for locks and disks, and no picture may wait behind them."""
    return await asyncio.get_running_loop().run_in_executor(_WRITERS, _connected, work)


def _connected(work: Callable[[], Value]) -> Value:
    """Each thread keeps its connection: taking one from the pool and checking it costs as much as a move."""
    try:
        return work()
    finally:
        if connection.errors_occurred:
            connection.close()
