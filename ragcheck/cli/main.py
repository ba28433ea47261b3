"""The entry point. Commands import what they need when called, so that start-up stays quick."""

import atexit
import gc
import importlib
import io
import logging
import os
import signal
import sys
import traceback

import typer

from ragcheck.cli.console import warn
from ragcheck.errors import RagcheckError

COULD_NOT_EVALUATE = 2
COMMANDS = (
    "init",
    "run",
    "baseline",
    "validate",
    "merge",
    "publish",
    "add",
    "review",
    "calibrate",
    "repair",
    "history",
    "action",
)

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)


@app.callback()
def _about() -> None:
    """Stop a RAG system from getting worse. Exit 0: passed. 1: the gate failed. 2: could not evaluate."""


for _name in COMMANDS:
    _command = getattr(importlib.import_module(f"ragcheck.cli.{_name}"), _name)
    app.command(hidden=_name == "action")(_command)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


def main() -> None:
    # A command is short and makes few cycles, so collecting garbage often, or at exit, only costs time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    log = logging.getLogger("ragcheck")
    log.addHandler(_Warnings())
    log.setLevel(logging.INFO)
    log.propagate = False
    # SIGTERM unwinds as Ctrl-C does, so that the pipeline's processes are ended too.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    dispatch(sys.argv[1:])


def dispatch(arguments: list[str]) -> None:
    """Runs a command, and exits with its code."""
    try:
        app(arguments, prog_name="ragcheck")
    except (RagcheckError, OSError) as error:
        warn(f"error: {error}")
        sys.exit(COULD_NOT_EVALUATE)
    except Exception as error:
        # Python's own exit code for a crash is 1, which would read as a failed gate.
        if os.environ.get("RAGCHECK_DEBUG"):
            warn(traceback.format_exc())
        warn(f"error: a bug in ragcheck: {type(error).__name__}: {error}\nRAGCHECK_DEBUG=1 shows where.")
        sys.exit(COULD_NOT_EVALUATE)
