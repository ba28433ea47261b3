"""Reads and writes the baseline."""

import json
from pathlib import Path

from pydantic import JsonValue, ValidationError

from ragcheck.errors import RagcheckError
from ragcheck.files.read import read_text
from ragcheck.files.write import write_atomically
from ragcheck.records.baseline import Baseline

_SIGNATURE = '"ragcheck-baseline/'
_SAMPLE_FIELD_DEPTH = 5
"""File, cases, case, samples, sample. What lies deeper is written on one line."""


def read_baseline(path: Path, *, drop_damaged: bool = False) -> Baseline | None:
    """A file that ragcheck did not make is always an error, so that it is never replaced."""
    if not path.exists():
        return None
    text = read_text(path)
    try:
        return Baseline.model_validate_json(text)
    except ValidationError as error:
        if drop_damaged and _SIGNATURE in text:
            return None
        raise RagcheckError(f"{path} {_what_is_wrong(text, error)}") from error


def _what_is_wrong(text: str, error: ValidationError) -> str:
    if _SIGNATURE not in text:
        return "is not a ragcheck baseline. Move it, or name another file in `baseline`."
    problem = error.errors()[0]
    if any(other["loc"] == ("format",) for other in error.errors()):
        return "was recorded by a later release of ragcheck. Upgrade ragcheck."
    if "\n<<<<<<< " in text:
        cause = "it holds an unresolved merge conflict"
    else:
        cause = ": ".join(filter(None, (".".join(map(str, problem["loc"])), problem["msg"])))
    return f"is damaged: {cause}. Restore it from git, or record it again with `ragcheck baseline --reason`."


def write_baseline(path: Path, baseline: Baseline) -> None:
    data = baseline.model_dump(mode="json", exclude_defaults=True)
    cases = dict(sorted(data.pop("cases").items()))
    write_atomically(path, _layout({"format": baseline.format, **data, "cases": cases}) + "\n")


def _layout(value: JsonValue, depth: int = 0) -> str:
    """JSON with a line for each field of a sample, so that a diff shows what moved and stays short."""
    if depth == _SAMPLE_FIELD_DEPTH or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, sort_keys=True)
    if isinstance(value, dict):
        brackets, lines = "{}", [f"{_layout(key)}: {_layout(item, depth + 1)}" for key, item in value.items()]
    else:
        brackets, lines = "[]", [_layout(item, depth + 1) for item in value]
    indent = "\n" + " " * depth
    return f"{brackets[0]}{indent} " + f",{indent} ".join(lines) + indent + brackets[1]
