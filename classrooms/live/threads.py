"""Threads of the live loop's own, so that a slow page or a long job never delays a push."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from channels.db import database_sync_to_async

Value = TypeVar("Value")
_THREADS = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live")


async def in_thread(work: Callable[[], Value]) -> Value:
    value: Value = await database_sync_to_async(work, thread_sensitive=False, executor=_THREADS)()
    return value
