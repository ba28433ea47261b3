"""Tries a case again after a fault that may pass."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ragcheck.limits import MAX_REPLY_BYTES
from ragcheck.pipeline.worker.faults import Fault

T = TypeVar("T")

TOO_LARGE = f"the pipeline's reply is over the limit of {MAX_REPLY_BYTES // 2**20} MB"

_PATIENCE = 10.0
_REGAINED_BY_SUCCESS = 0.05


def timed_out(seconds: float) -> Fault:
    return Fault(f"timed out: no answer within {seconds:g} s (pipeline.timeout)")


class Retries:
    """Each case that retries do not save uses up patience, so that a lasting fault soon costs one call."""

    def __init__(self, pauses: tuple[float, ...]) -> None:
        self._pauses = pauses
        self._patience = _PATIENCE

    async def run(self, attempt: Callable[[], Awaitable[T]]) -> T:
        pauses = list(self._pauses)
        while True:
            try:
                result = await attempt()
            except Fault as fault:
                if not fault.passing or self._patience < 1:
                    raise
                if not pauses:
                    self._patience -= 1
                    raise
                await asyncio.sleep(pauses.pop(0))
            else:
                self._patience = min(_PATIENCE, self._patience + _REGAINED_BY_SUCCESS)
                return result
