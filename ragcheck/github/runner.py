"""Talks to GitHub's runner: outputs, the job summary and annotations."""

import os
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from ragcheck.report.plain import clip, inert
from ragcheck.secrets import redact

_MOST_CHARACTERS = 2000


def set_outputs(outputs: Mapping[str, object]) -> None:
    """True and False become `true` and `false`, and None the empty text."""
    end = uuid.uuid4().hex
    for name, value in outputs.items():
        spelled = "" if value is None else str(value).lower() if isinstance(value, bool) else value
        _append("GITHUB_OUTPUT", f"{name}<<{end}\n{spelled}\n{end}\n")


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", redact(markdown))


def annotate(level: Literal["error", "warning"], message: str, **properties: object) -> None:
    def escaped(value: object, characters: str) -> str:
        line = inert(clip(redact(str(value)), _MOST_CHARACTERS))
        return line.translate({ord(character): f"%{ord(character):02X}" for character in characters})

    given = {"title": "ragcheck"} | properties
    listed = ",".join(f"{name}={escaped(value, '%:,')}" for name, value in given.items() if value)
    print(f"::{level} {listed}::{escaped(message, '%')}", flush=True)


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8", errors="replace") as file:
            file.write(text)
