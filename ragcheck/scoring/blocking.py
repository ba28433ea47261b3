"""Runs ragcheck's coroutines for callers that are not async."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def run_blocking(coroutine: Coroutine[Any, Any, T]) -> T:
    """Works inside a running event loop too, as in a notebook, by using a loop and thread of its own."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = runner.get_loop()
    task = loop.create_task(coroutine)

    def drive() -> T:
        with runner:
            return loop.run_until_complete(task)

    with ThreadPoolExecutor(1, thread_name_prefix="ragcheck") as pool:
        done = pool.submit(drive)
        try:
            return done.result()
        finally:
            if not done.done():  # interrupted: let the task end the pipeline's processes
                loop.call_soon_threadsafe(task.cancel)
