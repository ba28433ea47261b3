"""Times a call to the pipeline."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TICK_SECONDS = 0.1


class Stopwatch:
    """Leaves out stalls of ragcheck's own event loop, as when a judge is imported: a reply may be waiting."""

    def __init__(self) -> None:
        self._now = asyncio.get_running_loop().time
        self._started = self._last_tick = self._now()

    def read(self) -> float:
        now = self._now()
        if now - self._last_tick > 2 * _TICK_SECONDS:
            self._started += now - self._last_tick - _TICK_SECONDS
        self._last_tick = now
        return now - self._started


@asynccontextmanager
async def time_limit(seconds: float) -> AsyncIterator[Stopwatch]:
    """Raises TimeoutError once the stopwatch reads `seconds`."""
    loop = asyncio.get_running_loop()
    stopwatch = Stopwatch()
    timer: asyncio.TimerHandle

    def tick() -> None:
        nonlocal timer
        if (left := seconds - stopwatch.read()) > 0:
            timer = loop.call_later(min(left, _TICK_SECONDS), tick)
        else:
            timeout.reschedule(0)

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(min(seconds, _TICK_SECONDS), tick)
        try:
            yield stopwatch
        finally:
            timer.cancel()
