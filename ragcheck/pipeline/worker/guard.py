"""Ends a worker and all that it started, however ragcheck or the worker ends.

The guard is a process of its own, because a pipeline that holds the GIL would stall a thread.
"""

import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def fork_under_guard(lifeline: int) -> None:
    """Returns in the worker. Its parent stays behind, and kills it once the pipe `lifeline` closes."""
    _adopt_orphans()
    worker = os.fork()
    if not worker:
        os.close(lifeline)
        os.setpgid(0, 0)
        return

    def watch() -> None:
        os.read(lifeline, 1)
        _kill(worker)

    threading.Thread(target=watch, daemon=True).start()
    ended = status = 0
    while ended != worker:
        ended, status = os.wait()
    _kill(-worker)
    while orphans := _children():
        for orphan in orphans:
            _kill(orphan)
        os.wait()
    code = os.waitstatus_to_exitcode(status)
    os._exit(code if code >= 0 else 128 - code)


def _adopt_orphans() -> None:
    """On Linux, even a daemon that leaves the worker's process group then stays within reach."""
    if sys.platform == "linux":
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _children() -> list[int]:
    with suppress(OSError):
        return [int(pid) for pid in Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()]
    return []


def _kill(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)
