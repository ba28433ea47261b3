"""Says in one line why a call failed."""

from __future__ import annotations

import signal
import traceback
from pathlib import Path

LOG_TAIL_BYTES = 16 * 1024
_HERE = Path(__file__).parent


class Fault(Exception):
    """One call failed. The message is for the user; a `passing` fault is worth another try."""

    def __init__(self, reason: str, *, passing: bool = False) -> None:
        super().__init__(reason)
        self.passing = passing


def too_large(limit: int) -> Fault:
    return Fault(f"the pipeline's reply is over the limit of {limit // 2**20} MB")


def timed_out(seconds: float) -> Fault:
    return Fault(f"timed out: no answer within {seconds:g} s (pipeline.timeout)")


def describe_error(error: BaseException, folder: Path) -> str:
    """The exception, and the innermost place in the user's own files."""
    if isinstance(error, Fault):
        return str(error)
    members = getattr(error, "exceptions", None)
    if isinstance(members, tuple) and members:
        return describe_error(members[0], folder)
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = Path(frame.f_code.co_filename)
        if file.is_relative_to(folder) and "site-packages" not in file.parts and file.parent != _HERE:
            return f"{file.relative_to(folder)}:{line}: {summary}"
    return summary


def describe_exit(code: int, log: bytes) -> str:
    """`code` is negative or above 128 for a signal. `log` is the end of the process's stderr."""
    number = -code if code < 0 else code - 128
    names = {member.value: member.name for member in signal.Signals}
    how = f"was killed by {names[number]}" if number in names else f"exited with code {code}"
    lines = log.decode(errors="replace").strip().splitlines()
    if len(log) >= LOG_TAIL_BYTES:
        # The first line has lost its start, and half a secret cannot be masked.
        del lines[:1]
    return f"{how}; its last log line: {lines[-1]}" if lines else how
