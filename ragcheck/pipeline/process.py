"""One worker process, seen from ragcheck's side."""

import asyncio
import itertools
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from ragcheck.limits import MAX_REPLY_BYTES
from ragcheck.pipeline import worker
from ragcheck.pipeline.clock import time_limit
from ragcheck.pipeline.environment import pipeline_environment
from ragcheck.pipeline.worker.faults import LOG_TAIL_BYTES, Fault, describe_exit, timed_out, too_large
from ragcheck.pipeline.worker.request import Request

_MAIN = Path(worker.__file__).with_name("__main__.py")
_SECONDS_TO_EXIT = 1


class Died(Fault):
    """The process ended during the call."""


class Weight(NamedTuple):
    """What loading the pipeline took."""

    seconds: float
    bytes: int


class Worker:
    def __init__(self, process: asyncio.subprocess.Process, lifeline: int) -> None:
        self.alive = True
        self._process = process
        self._lifeline = lifeline
        self._ids = itertools.count()
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._log = b""
        self.ended = asyncio.create_task(self._watch())

    @classmethod
    async def spawn(cls, interpreter: str, folder: Path) -> Self:
        if os.name != "posix":
            raise Fault("Python and command pipelines need Linux, macOS or WSL")
        # The system closes our end of this pipe even on SIGKILL, and the worker's guard then acts.
        theirs, ours = os.pipe()
        try:
            process = await asyncio.create_subprocess_exec(
                interpreter,
                _MAIN,
                str(theirs),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                cwd=folder,
                env=pipeline_environment(),
                pass_fds=[theirs],
                start_new_session=True,
                limit=MAX_REPLY_BYTES,
            )
        except BaseException:
            os.close(ours)
            raise
        finally:
            os.close(theirs)
        return cls(process, ours)

    async def load(self, setup: dict[str, Any], timeout: float) -> Weight:
        try:
            reply = await self._exchange(setup | {"max_bytes": MAX_REPLY_BYTES}, timeout)
        except TimeoutError:
            raise Fault(f"it was still loading after {timeout:g} s (pipeline.startup_timeout)") from None
        except Fault:
            self.kill()
            raise
        return Weight(reply["seconds"], reply["bytes"])

    async def call(self, request: Request, timeout: float, *, alone: bool) -> dict[str, Any]:
        try:
            reply = await self._exchange({"request": request._asdict(), "alone": alone}, timeout)
        except TimeoutError:
            raise timed_out(timeout) from None
        return {**reply["output"], "seconds": reply["seconds"]}

    def kill(self) -> None:
        if self.alive:
            self.alive = False
            os.close(self._lifeline)

    async def close(self) -> None:
        """Gives an idle pipeline a moment to run its exit handlers."""
        assert self._process.stdin
        self._process.stdin.close()
        try:
            await asyncio.wait([self.ended], timeout=_SECONDS_TO_EXIT)
        finally:
            self.kill()
        await asyncio.wait([self.ended], timeout=5 * _SECONDS_TO_EXIT)

    async def _exchange(self, message: dict[str, Any], timeout: float) -> dict[str, Any]:
        assert self._process.stdin
        number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        self._process.stdin.write(json.dumps(message | {"id": number}).encode() + b"\n")
        try:
            async with time_limit(timeout):
                reply = await self._waiting[number]
        except (TimeoutError, asyncio.CancelledError):
            self.kill()
            raise
        finally:
            del self._waiting[number]
        if "fault" in reply:
            raise Fault(reply["fault"], passing=reply["passing"])
        return reply

    async def _watch(self) -> None:
        assert self._process.stdout
        logging = asyncio.create_task(self._keep_log_tail())
        overflowed = False
        try:
            while line := await self._process.stdout.readline():
                # A launcher or `sitecustomize` may print before the worker takes stdout.
                with suppress(ValueError, KeyError, TypeError, asyncio.InvalidStateError):
                    reply = json.loads(line)
                    self._waiting[reply["id"]].set_result(reply)
        except ValueError:
            overflowed = True
        finally:
            self.kill()
        while await self._process.stdout.read(MAX_REPLY_BYTES):
            pass
        await logging
        reason = f"the process {describe_exit(await self._process.wait(), self._log)}"
        for future in self._waiting.values():
            if not future.done():
                future.set_exception(too_large(MAX_REPLY_BYTES) if overflowed else Died(reason, passing=True))

    async def _keep_log_tail(self) -> None:
        assert self._process.stderr
        while chunk := await self._process.stderr.read(MAX_REPLY_BYTES):
            self._log = (self._log + chunk)[-LOG_TAIL_BYTES:]
