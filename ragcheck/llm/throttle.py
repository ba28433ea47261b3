"""A limit on requests in flight that backs off and recovers."""

import asyncio
import heapq
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Throttle:
    def __init__(self, most: int) -> None:
        self._most = most
        self._limit = float(most)
        self._in_flight = 0
        self._waiting: list[tuple[int, asyncio.Future[None]]] = []

    @asynccontextmanager
    async def slot(self, ticket: int) -> AsyncIterator[None]:
        """The lowest ticket goes first, so a retry does not queue behind all that came after it."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (ticket, turn))
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._in_flight -= 1
                self._admit()

    def back_off(self, to: float | None = None) -> None:
        """One less for each refusal leaves as many in flight as the server took."""
        self._limit = max(1, self._limit - 1 if to is None else min(self._limit, to))

    def recover(self) -> None:
        self._limit = min(self._most, self._limit + 0.5)

    def _admit(self) -> None:
        while self._waiting and self._in_flight < int(self._limit):
            _, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._in_flight += 1
                turn.set_result(None)
