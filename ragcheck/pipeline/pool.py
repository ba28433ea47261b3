"""Runs a Python or command pipeline in worker processes.

A light pipeline gets a process for each case in flight. A heavy one is loaded once and shares that
process between cases. A fault there may be a neighbour's doing, so it does not count until the case has
been run again with a process to itself.
"""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from ragcheck.config.pipeline import PipelineConfig
from ragcheck.errors import RagcheckError
from ragcheck.pipeline.environment import find_interpreter
from ragcheck.pipeline.process import Died, Weight, Worker
from ragcheck.pipeline.retries import Retries
from ragcheck.pipeline.shapes import clean_text
from ragcheck.pipeline.worker.faults import Fault
from ragcheck.pipeline.worker.request import Request

_HEAVY_SECONDS = 1.0
_MEMORY_FOR_WORKERS = 1536 * 2**20
_WAIT_BEFORE_GROWING = 0.005
_RETRY_PAUSES = (0.2, 1.0)


class WorkerPool:
    def __init__(self, config: PipelineConfig, folder: Path) -> None:
        self._config = config
        self._folder = folder
        self._interpreter = find_interpreter(config.interpreter, folder) if config.python else sys.executable
        self._retries = Retries(_RETRY_PAUSES)
        self._spawned: set[Worker] = set()
        self._ready: list[Worker] = []
        self._calls: Counter[Worker] = Counter()
        self._reserved: set[Worker] = set()
        self._loading: set[asyncio.Task[None]] = set()
        self._waiters = 0
        self._changed = asyncio.Event()
        self._broken: RagcheckError | None = None
        self._limit = config.concurrency
        self._heavy = False
        self._trust_in_threads = 3
        """Falls with each case that fails in company and passes alone."""

    async def start(self) -> None:
        weight = await self._add_worker()
        if self._config.python and self._limit > 1:
            fitting = max(1, _MEMORY_FOR_WORKERS // weight.bytes)
            self._heavy = weight.seconds >= _HEAVY_SECONDS or fitting < self._limit
            self._limit = min(self._limit, fitting)

    async def close(self) -> None:
        for task in self._loading:
            task.cancel()
        await asyncio.gather(*self._loading, return_exceptions=True)
        await asyncio.gather(*(worker.close() for worker in self._spawned))

    async def call(self, request: Request) -> dict[str, Any]:
        if not self._heavy or self._trust_in_threads <= 0:
            return await self._call_alone(request)
        try:
            reply = await self._call_shared(request)
        except Fault as fault:
            reply = await self._call_alone(request)
            self._trust_in_threads -= not isinstance(fault, Died)
        else:
            self._trust_in_threads += 1
        return reply

    async def _call_shared(self, request: Request) -> dict[str, Any]:
        worker = await self._take(alone=False)
        try:
            return await worker.call(request, self._config.timeout, alone=False)
        finally:
            self._release(worker)

    async def _call_alone(self, request: Request) -> dict[str, Any]:
        worker = await self._take(alone=True)

        async def attempt() -> dict[str, Any]:
            nonlocal worker
            if not worker.alive:
                worker = await self._take(alone=True)
            return await worker.call(request, self._config.timeout, alone=True)

        try:
            return await self._retries.run(attempt)
        finally:
            self._release(worker)

    async def _take(self, *, alone: bool) -> Worker:
        self._waiters += 1
        try:
            while (worker := self._find(alone=alone)) is None:
                if self._broken:
                    raise self._broken
                await self._wait_or_grow()
        finally:
            self._waiters -= 1
        self._calls[worker] += 1
        if alone:
            self._reserved.add(worker)
        return worker

    async def _wait_or_grow(self) -> None:
        """A pipeline that answers at once is quicker to wait for than to load again."""
        growth = asyncio.get_running_loop().call_later(_WAIT_BEFORE_GROWING, self._grow)
        self._changed.clear()
        try:
            await self._changed.wait()
        finally:
            growth.cancel()

    def _find(self, *, alone: bool) -> Worker | None:
        for worker in self._ready:
            if worker.alive and worker not in self._reserved and not (alone and self._calls[worker]):
                return worker
        return None

    def _release(self, worker: Worker) -> None:
        self._calls[worker] -= 1
        self._reserved.discard(worker)
        self._changed.set()

    def _grow(self) -> None:
        room = len(self._ready) + len(self._loading) < self._limit
        if room and len(self._loading) < (1 if self._heavy else self._waiters):
            self._loading.add(asyncio.create_task(self._add_spare_worker()))

    async def _add_spare_worker(self) -> None:
        had_company = len(self._ready) + len(self._loading) > 1
        try:
            await self._add_worker()
        except RagcheckError as error:
            # An index that locks its files opens in one process only.
            if had_company:
                self._limit = max(1, len(self._ready))
            else:
                self._broken = error
        finally:
            self._loading.discard(asyncio.current_task())
            self._changed.set()

    async def _add_worker(self) -> Weight:
        config = self._config
        timeout = config.startup_timeout or max(30, 5 * config.timeout)
        try:
            worker = await Worker.spawn(self._interpreter, self._folder)
            self._spawned.add(worker)
            worker.ended.add_done_callback(lambda _: self._forget(worker))
            weight = await worker.load({"python": config.python, "command": config.command}, timeout)
        except (Fault, OSError) as error:
            raise RagcheckError(clean_text(self._cannot_start(str(error)))) from error
        if worker.alive:
            self._ready.append(worker)
        return weight

    def _forget(self, worker: Worker) -> None:
        self._spawned.discard(worker)
        if worker in self._ready:
            self._ready.remove(worker)
        self._changed.set()

    def _cannot_start(self, cause: str) -> str:
        if self._config.command:
            return f"Cannot run the pipeline's command: {cause}"
        advice = "\nIf its packages are in another environment, activate that or set `pipeline.interpreter`."
        message = f"Cannot load the pipeline {self._config.python} with {self._interpreter}: {cause}"
        return message + (advice if "ModuleNotFoundError" in cause else "")
