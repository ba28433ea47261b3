"""The worker's loop: JSON lines in, JSON lines out. The first line says what to load."""

from __future__ import annotations

import asyncio
import inspect
import json
import os
import resource
import sys
import threading
import time
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from .calling import adapt
from .command import command_caller
from .faults import Fault, describe_error, too_large
from .loading import load
from .request import Request
from .shapes import read_reply


def serve() -> None:
    channel = _Channel()
    folder = Path.cwd()
    setup = channel.receive()
    started = time.perf_counter()
    try:
        server = _Server(channel, setup, folder)
    except BaseException as error:
        channel.send({"id": 0, "fault": describe_error(error, folder), "passing": False})
        return
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    channel.send({"id": 0, "seconds": time.perf_counter() - started, "bytes": peak})
    server.run()


class _Channel:
    """Takes stdin and stdout for itself. The pipeline reads nothing there, and prints to nowhere."""

    def __init__(self) -> None:
        self._in = os.fdopen(os.dup(0), "rb")
        self._out = os.fdopen(os.dup(1), "wb")
        self._lock = threading.Lock()
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)

    def receive(self) -> Any:
        return json.loads(self._in.readline() or "null")

    def send(self, message: dict[str, Any]) -> None:
        line = json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n"
        with self._lock:
            self._out.write(line)
            self._out.flush()


class _Server:
    """A call that comes `alone` runs on the thread that imported the pipeline; others get a thread each.

    Whatever is awaited runs on one event loop on that same thread, which stands still during a
    plain call, so that the call is free to use `asyncio.run`.
    """

    def __init__(self, channel: _Channel, setup: dict[str, Any], folder: Path) -> None:
        self._channel = channel
        self._folder = folder
        self._max_bytes: int = setup["max_bytes"]
        self._alone: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        if setup["command"]:
            self._call = command_caller(setup["command"], self._max_bytes)
        else:
            self._call = adapt(load(setup["python"], folder))
        self._loop = _event_loop()

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            self._loop.run_forever()
            if (message := self._alone.get()) is None:
                return
            self._answer(message)

    def _listen(self) -> None:
        while True:
            message = self._channel.receive()
            if message and not message["alone"]:
                threading.Thread(target=self._answer, args=(message,), daemon=True).start()
                continue
            self._alone.put(message)
            self._loop.call_soon_threadsafe(self._loop.stop)
            if message is None:
                return

    def _answer(self, message: dict[str, Any]) -> None:
        started = time.perf_counter()
        try:
            output = read_reply(self._call(Request(**message["request"])), self._settle)
            reply = {"output": output, "seconds": time.perf_counter() - started}
        except BaseException as error:
            passing = error.passing if isinstance(error, Fault) else True
            reply = {"fault": describe_error(error, self._folder), "passing": passing}
        self._channel.send({"id": message["id"], **reply})

    def _settle(self, value: Any) -> Any:
        while inspect.isawaitable(value):
            value = self._wait(value)
        if isinstance(value, AsyncIterator):
            return iter(self._wait(_drain(value, _meter(self._max_bytes))))
        return iter(list(map(_meter(self._max_bytes), value))) if isinstance(value, Iterator) else value

    def _wait(self, awaitable: Awaitable[Any]) -> Any:
        async def result() -> Any:
            return await awaitable

        if threading.current_thread() is threading.main_thread():
            return self._loop.run_until_complete(result())
        return asyncio.run_coroutine_threadsafe(result(), self._loop).result()


async def _drain(stream: AsyncIterator[Any], meter: Callable[[Any], Any]) -> list[Any]:
    return [meter(chunk) async for chunk in stream]


def _meter(limit: int) -> Callable[[Any], Any]:
    """Passes chunks on, and stops an endless stream before it fills the memory."""
    room = limit

    def measure(chunk: Any) -> Any:
        nonlocal room
        room -= sys.getsizeof(chunk if isinstance(chunk, str) else repr(chunk))
        if room < 0:
            raise too_large(limit)
        return chunk

    return measure


def _event_loop() -> asyncio.AbstractEventLoop:
    """The loop that the import used, if it left one open: clients and locks may be bound to it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            if not (loop := asyncio.get_event_loop()).is_closed():
                return loop
        except RuntimeError:
            pass
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    return loop
