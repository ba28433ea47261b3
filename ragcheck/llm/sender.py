"""The one retry layer, with the limits on time, concurrency and spending."""

import asyncio
import itertools
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ragcheck.config.judge import JudgeConfig
from ragcheck.errors import RagcheckError
from ragcheck.llm.faults import Fault, NoReply, RateLimited, TimedOut, Unreachable
from ragcheck.llm.throttle import Throttle

T = TypeVar("T")

FIRST_WAIT = 0.1
LONGEST_TOTAL_WAIT = 180
CONNECTION_ATTEMPTS = 3
OUTAGE_REQUESTS = 30
"""This many requests failing at their first attempt, with no success among them, are an outage."""
OUTAGE_SECONDS = 20
"""For this long after that, requests fail without being sent."""


class Sender:
    def __init__(self, config: JudgeConfig) -> None:
        self._config = config
        self._throttle = Throttle(config.concurrency)
        self._tickets = itertools.count()
        self._sent = 0
        self._in_flight = 0
        self._successes = 0
        self._newly_failing = 0
        """Since the last success. Retries do not count: those of a few hard cases can fill every slot."""
        self._outage = ""
        self._outage_ends = 0.0
        self._stop: RagcheckError | None = None

    async def send(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Calls `attempt`, which makes one request, until it raises no `Fault` or patience runs out."""
        ticket = next(self._tickets)
        failures: Counter[type[Fault]] = Counter()
        waited = 0.0
        successes = self._successes
        while True:
            try:
                async with self._throttle.slot(ticket):
                    return await self._once(attempt)
            except Fault as fault:
                if isinstance(fault, RateLimited) and self._successes > successes:
                    # Others get through, so the limit is only slow, and this request's turn will come.
                    failures[type(fault)] //= 2
                    waited = 0
                successes = self._successes
                self._newly_failing += not failures
                failures[type(fault)] += 1
                count = failures[type(fault)]
                if isinstance(fault, Unreachable) and not successes and count >= CONNECTION_ATTEMPTS:
                    raise RagcheckError(str(fault)) from fault
                wait = _wait(fault, count)
                waited += wait
                if count >= fault.attempts or waited > LONGEST_TOTAL_WAIT:
                    raise self._give_up(f"{fault} (tried {failures.total()} times)") from fault
            await asyncio.sleep(wait)

    async def _once(self, attempt: Callable[[], Awaitable[T]]) -> T:
        await self._allow()
        self._sent += 1
        self._in_flight += 1
        successes = self._successes
        try:
            async with asyncio.timeout(self._config.timeout):
                value = await attempt()
        except RagcheckError as error:
            self._stop = error
            raise
        except RateLimited:
            self._throttle.back_off()
            raise
        except TimeoutError as error:
            # A server that answered others meanwhile keeps a queue: send what it clears in half the time.
            if answered := self._successes - successes:
                self._throttle.back_off(to=answered / 2)
            raise TimedOut(
                f"the judge gave no reply in {self._config.timeout:g} s; "
                "raise `judge.timeout` or lower `judge.concurrency`"
            ) from error
        finally:
            self._in_flight -= 1
        self._successes += 1
        self._newly_failing = 0
        self._throttle.recover()
        return value

    async def _allow(self) -> None:
        if self._stop:
            raise self._stop
        if time.monotonic() < self._outage_ends:
            raise NoReply(self._outage)
        if self._sent == self._config.max_requests:
            # Replies on their way are paid for: let them reach the cache.
            while self._in_flight:
                await asyncio.sleep(0.05)
            raise RagcheckError(
                f"Stopped at the limit of {self._sent} requests that `judge.max_requests` sets. "
                "The replies so far are cached; `ragcheck run --dry-run` shows how many more are needed."
            )

    def _give_up(self, reason: str) -> NoReply:
        if self._newly_failing >= OUTAGE_REQUESTS:
            self._outage = f"the judge is failing on every request: {reason}"
            self._outage_ends = time.monotonic() + OUTAGE_SECONDS
        return NoReply(reason)


def _wait(fault: Fault, count: int) -> float:
    backoff: float = FIRST_WAIT * 2 ** (count - 1) * random.uniform(0.75, 1)
    if fault.retry_after is None:
        return min(backoff, fault.longest_wait)
    return max(min(backoff, Fault.longest_wait), fault.retry_after)
