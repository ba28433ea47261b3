"""Slow imports, kept off the event loop so that the time limits of pipelines and requests stay fair."""

import asyncio
import importlib
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

# One thread: two that import the same packages can deadlock.
_IMPORTER = ThreadPoolExecutor(max_workers=1)


async def preload(module: str) -> None:
    """After this, an `import` of `module` is instant."""
    if not (loading := _loading(module)).done():
        await asyncio.shield(asyncio.wrap_future(loading))


@cache
def _loading(module: str) -> Future[object]:
    return _IMPORTER.submit(importlib.import_module, module)
