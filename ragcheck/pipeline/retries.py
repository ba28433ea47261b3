"""Tries a case again after a fault that may pass."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ragcheck.pipeline.worker.faults import Fault

T = TypeVar("T")

_PATIENCE = 10.0
_REGAINED_BY_SUCCESS = 0.05


class Retries:
    """Each case that retries do not save uses up patience. With none left, a case gets one retry, at once."""

    def __init__(self, pauses: tuple[float, ...]) -> None:
        self._pauses = pauses
        self._patience = _PATIENCE

    async def run(self, attempt: Callable[[], Awaitable[T]]) -> T:
        pauses = list(self._pauses) if self._patience >= 1 else [0]
        while True:
            try:
                result = await attempt()
            except Fault as fault:
                if not fault.passing:
                    raise
                if not pauses:
                    self._patience = max(0, self._patience - 1)
                    raise
                await asyncio.sleep(pauses.pop(0))
            else:
                self._patience = min(_PATIENCE, self._patience + _REGAINED_BY_SUCCESS)
                return result
