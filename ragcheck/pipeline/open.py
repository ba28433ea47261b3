"""Asks the system under test, whatever its kind."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

from ragcheck.config.pipeline import PipelineConfig
from ragcheck.pipeline.pool import WorkerPool
from ragcheck.pipeline.shapes import excerpt, to_output
from ragcheck.pipeline.worker.faults import Fault
from ragcheck.pipeline.worker.request import Request
from ragcheck.records.case import Case
from ragcheck.records.output import Output, PipelineFailure


class Pipeline(Protocol):
    async def ask(self, case: Case) -> Output | PipelineFailure:
        """Raises RagcheckError only when no case can be answered, as with a wrong credential."""


class _Transport(Protocol):
    async def start(self) -> None: ...

    async def call(self, request: Request) -> dict[str, Any]:
        """The fields of an `Output`. Raises `Fault`."""

    async def close(self) -> None: ...


@asynccontextmanager
async def open_pipeline(config: PipelineConfig | None, folder: Path) -> AsyncIterator[Pipeline]:
    """`folder` is the config's. Raises RagcheckError if the pipeline cannot start."""
    if config is None:
        yield _Recorded()
        return
    transport = _transport(config, folder.absolute())
    try:
        await transport.start()
        yield _Live(transport, config.concurrency)
    finally:
        await transport.close()


def _transport(config: PipelineConfig, folder: Path) -> _Transport:
    if config.http is None:
        return WorkerPool(config, folder)
    from ragcheck.pipeline.http import HttpClient  # httpx is slow to import

    return HttpClient(config.http, config)


class _Recorded:
    async def ask(self, case: Case) -> Output | PipelineFailure:
        if case.recorded is None:
            return PipelineFailure(
                reason="the case has no recorded `answer`, and the config has no `pipeline`"
            )
        try:
            return to_output(case.recorded.model_dump(mode="json"))
        except Fault as fault:
            return PipelineFailure(reason=excerpt(str(fault)))


class _Live:
    def __init__(self, transport: _Transport, concurrency: int) -> None:
        self._transport = transport
        self._slots = asyncio.Semaphore(concurrency)

    async def ask(self, case: Case) -> Output | PipelineFailure:
        async with self._slots:
            request = Request(case.question, case.inputs, [turn.model_dump() for turn in case.history])
            try:
                return to_output(await self._transport.call(request))
            except Fault as fault:
                return PipelineFailure(reason=excerpt(str(fault)))
