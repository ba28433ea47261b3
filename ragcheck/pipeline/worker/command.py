"""Runs a command for each case. It does so inside a worker, whose guard ends whatever it leaves behind."""

from __future__ import annotations

import json
import os
import re
import selectors
import shutil
import subprocess
import tempfile
from typing import IO, Any

from .calling import Caller
from .faults import LOG_TAIL_BYTES, Fault, describe_exit, too_large
from .request import Request
from .values import as_text

_SCRIPT_OPTION = re.compile(r"-[elux]*c|-e|--eval")
_QUESTION = re.compile(r"\{\{ *question *\}\}")
_POLL_SECONDS = 0.05


def command_caller(argv: list[str], max_bytes: int) -> Caller:
    if shutil.which(argv[0]) is None:
        raise Fault(f"found no executable `{argv[0]}`; the command is a list of arguments, with no shell")
    # A question pasted into the script of `sh -c` or `node -e` would run as code.
    is_code = [True, *(_SCRIPT_OPTION.fullmatch(option) is not None for option in argv[:-1])]
    if any(is_code[index] and _QUESTION.search(argument) for index, argument in enumerate(argv)):
        example = """[sh, -c, 'ask "$0"', "{{question}}"]"""
        raise Fault(f"a script cannot hold the question. Pass it after the script: {example}")

    def call(request: Request) -> Any:
        arguments = [text if is_code[index] else request.fill(text) for index, text in enumerate(argv)]
        # A file, not a pipe: the command need not read it.
        with tempfile.TemporaryFile() as stdin:
            stdin.write(as_text(request.payload).encode(errors="replace") + b"\n")
            stdin.seek(0)
            return _parse(_run(arguments, stdin, max_bytes).decode("utf-8-sig", errors="replace").strip())

    return call


def _run(arguments: list[str], stdin: IO[bytes], max_bytes: int) -> bytes:
    reply, log = bytearray(), bytearray()
    pipe = subprocess.PIPE
    with subprocess.Popen(arguments, stdin=stdin, stdout=pipe, stderr=pipe) as process:
        assert process.stdout and process.stderr  # noqa: PT018
        with selectors.DefaultSelector() as selector:
            selector.register(process.stdout, selectors.EVENT_READ, reply)
            selector.register(process.stderr, selectors.EVENT_READ, log)
            while selector.get_map():
                # A child that the command left running may hold the pipes open.
                ended = process.poll() is not None
                events = selector.select(0 if ended else _POLL_SECONDS)
                if ended and not events:
                    break
                for key, _ in events:
                    if not (chunk := os.read(key.fd, 2**20)):
                        selector.unregister(key.fileobj)
                    key.data.extend(chunk)
                del log[:-LOG_TAIL_BYTES]
                if len(reply) > max_bytes:
                    process.kill()
                    raise too_large(max_bytes)
    if process.returncode:
        raise Fault(f"the command {describe_exit(process.returncode, bytes(log))}", passing=True)
    return bytes(reply)


def _parse(text: str) -> Any:
    """JSON, a JSON reply below some log lines, or else a plain answer."""
    try:
        return json.loads(text) if text.startswith(("{", "[", '"')) else _reply_below_logs(text)
    except (ValueError, RecursionError):
        return _reply_below_logs(text)


def _reply_below_logs(text: str) -> Any:
    try:
        reply = json.loads(text[text.rindex("\n{") :])
    except (ValueError, RecursionError):
        return text
    return reply if "answer" in reply else text
