"""Reads one value as its field needs it. A ValueError says what the value should have been."""

import ast
import json
import re
import warnings
from typing import Any

from ragcheck.config.spelling import squash
from ragcheck.errors import RagcheckError
from ragcheck.files.parse_json import parse_json
from ragcheck.files.tree import scalar, typed
from ragcheck.golden.rows import Cell, FailedCell, is_blank
from ragcheck.limits import MAX_TEXT_CHARS

_YES = ("yes", "y", "x", "true", "on", "1", "1.0", "✓", "✔")
_NO = ("no", "n", "-", "false", "off", "0", "0.0")
_PYTHON_TEXT = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_PYTHON_TEXTS = re.compile(rf"\[\s*+(?:(?:{_PYTHON_TEXT})[\s,]*+)++\]")


def text(value: Any) -> str:
    if isinstance(value, FailedCell):
        raise ValueError(f"holds the formula error {value}")
    if isinstance(value, dict | list):
        raise ValueError("should be text, and not a list or a mapping (in YAML, put it in quotes)")
    result = "" if value is None else str(value) if isinstance(value, str) else json.dumps(value)
    if len(result) > MAX_TEXT_CHARS:
        raise ValueError(f"is longer than the limit of {MAX_TEXT_CHARS:,} characters")
    return result


def trimmed(value: Any) -> str:
    return text(value).strip()


def text_or_json(value: Any) -> str:
    return text(json.dumps(typed(value), ensure_ascii=False) if isinstance(value, dict | list) else value)


def flag(value: Any) -> bool:
    word = trimmed(value).casefold()
    if word not in (*_YES, *_NO):
        raise ValueError("should be yes or no")
    return word in _YES


def seconds(value: Any, per_second: int) -> float | None:
    if (number := trimmed(value).casefold()) in ("-", "nan", "n/a", "na"):
        return None
    try:
        return float(re.sub(r",(?=\d{1,2}$)", ".", number)) / per_second
    except ValueError:
        raise ValueError("should be a number") from None


def unpacked(value: Any) -> Any:
    """The list or mapping that text spells out, as JSON or as Python prints it. Anything else stays."""
    if not isinstance(value, str) or (spelled := value.strip())[:1] + spelled[-1:] not in ("[]", "{}"):
        return value
    try:
        (result,) = parse_json(spelled, "")
    except (RagcheckError, ValueError):
        pass
    else:
        return result
    if _PYTHON_TEXTS.fullmatch(spelled):
        # NumPy prints no commas, and Python would read that as one long text.
        spelled = f"[{','.join(re.findall(_PYTHON_TEXT, spelled))}]"
    try:
        with warnings.catch_warnings(action="ignore"):
            (result,) = parse_json(json.dumps(ast.literal_eval(spelled)), "")
    except (RagcheckError, ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return value
    return result


def data(value: Any) -> Any:
    """Structured data. A cell is read as the same text would be in YAML."""
    if not isinstance(value, Cell):
        return value
    found = unpacked(text(value))
    return scalar(found) if isinstance(found, str) else found


def items(value: Any, separator: str | None = None) -> list[Any]:
    """A list, a list spelled out in text, or one item."""
    found = unpacked(value)
    if separator and isinstance(found, str):
        found = [part.strip() for part in re.split(separator, text(found))]
    elif not isinstance(found, list):
        found = [value]
    return [item for item in found if not is_blank(item)]


def pick(mapping: dict[str, Any], *names: str) -> Any:
    """The first of these keys that has a value, in any spelling."""
    found = {squash(key): value for key, value in mapping.items()}
    return next((value for name in names if (value := found.get(squash(name))) is not None), None)
