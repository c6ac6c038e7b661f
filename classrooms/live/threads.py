"""Threads of the live loop's own, so that a slow page or a long job never delays a push."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

Value = TypeVar("Value")
_THREADS = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live")
_WRITERS = ThreadPoolExecutor(max_workers=3, thread_name_prefix="moves")


async def in_thread(work: Callable[[], Value]) -> Value:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, _connected, work)


async def in_writing_thread(work: Callable[[], Value]) -> Value:
    """Writers wait for locks and disks, and no picture may wait behind them."""
    return await asyncio.get_running_loop().run_in_executor(_WRITERS, _connected, work)


def _connected(work: Callable[[], Value]) -> Value:
    """PostgreSQL's connection goes back to its pool. SQLite's stays: opening one costs more than a move."""
    try:
        return work()
    finally:
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()
