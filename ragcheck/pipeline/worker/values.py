"""Reads dicts and objects alike, so that one reader serves Python replies and JSON replies."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import json
import math
from collections.abc import Mapping
from typing import Any

from .faults import Fault


def get(value: Any, *names: str) -> Any:
    """The first of these keys or attributes that is set."""
    for name in names:
        found = value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
        if found is not None and not inspect.isroutine(found):
            return found
    return None


def fields_of(value: Any) -> Mapping[Any, Any] | None:
    """The public fields of a dict, named tuple, dataclass, pydantic model or plain object."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if isinstance(value, (str, bytes, int, float, list, tuple, enum.Enum)) or callable(value):
        return None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    own = {**getattr(value, "__dict__", {}), **(get(value, "model_extra") or {})}
    return {name: item for name, item in own.items() if not name.startswith("_")} or None


def plain(value: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(type(value), "tolist"):
        return plain(value.tolist())
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=str)
    if isinstance(value, (list, tuple)) and not hasattr(value, "_asdict"):
        return [plain(item) for item in value]
    if hasattr(type(value), "model_dump"):
        return plain(value.model_dump(by_alias=True))
    if isinstance(value, Mapping) or dataclasses.is_dataclass(value) or not _has_own_text(value):
        if (fields := fields_of(value)) is None:
            raise Fault(f"the pipeline returned a {type(value).__name__}, which is neither text nor data")
        return {str(plain(name)): plain(item) for name, item in fields.items()}
    return str(value)


def as_text(value: Any) -> str:
    """Text stays as it is, nothing is empty, and anything else becomes JSON."""
    value = plain(value)
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _has_own_text(value: Any) -> bool:
    """As a date, a decimal, a path or a UUID has."""
    return any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])
