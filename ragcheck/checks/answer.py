"""Reads an answer that is JSON."""

import json
import math
import re
from collections import Counter
from decimal import Decimal, InvalidOperation
from enum import Enum
from typing import Any

from pydantic import JsonValue

from ragcheck.config.project import RefusalConfig
from ragcheck.limits import MAX_NESTING

_FENCED = re.compile(r"```[\w ]*+\s*+(.*)```", re.DOTALL)
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"


class Absent(Enum):
    """No such field, which differs from a field that holds null."""

    FIELD = "missing"


class NotJson(ValueError):
    """The message says why."""


def parse_answer(answer: str) -> JsonValue:
    """Strict JSON, which one Markdown fence may enclose."""
    text = answer.removeprefix("\ufeff").strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    try:
        document: JsonValue = json.loads(
            text, object_pairs_hook=_once_each, parse_float=_finite, parse_constant=_finite
        )
    except RecursionError as error:
        raise NotJson(_TOO_DEEP) from error
    except ValueError as error:
        raise NotJson(str(error)) from error
    level = [document]
    for _ in range(MAX_NESTING + 1):
        level = [child for value in level for child in _children(value)]
        if not level:
            return document
    raise NotJson(_TOO_DEEP)


def field_at(document: JsonValue, path: str) -> JsonValue | Absent:
    """The value at a dotted path such as `items.0.sku`. A key that itself holds dots is found too."""
    if isinstance(document, dict) and path in document:
        return document[path]
    step, _, rest = re.sub(r"\[(\d+)\]", r".\1", path).lstrip(".").partition(".")
    if isinstance(document, dict) and step in document:
        value = document[step]
    elif isinstance(document, list) and step.isdecimal() and int(step) < len(document):
        value = document[int(step)]
    else:
        return Absent.FIELD
    return field_at(value, rest) if rest else value


def same_value(expected: JsonValue, found: JsonValue) -> bool:
    """Expected values may come from a file of text, so `"3"` matches 3 and `"true"` matches true."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return expected.keys() == found.keys() and all(same_value(expected[key], found[key]) for key in found)
    if isinstance(expected, list) and isinstance(found, list):
        return len(expected) == len(found) and all(map(same_value, expected, found))
    if isinstance(expected, str) and not isinstance(found, str):
        return _spells(expected.strip(), found)
    return expected == found and isinstance(expected, bool) == isinstance(found, bool)


def show(value: JsonValue | Absent) -> str:
    """A value as a reason quotes it."""
    text = "missing" if value is Absent.FIELD else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else text[:79] + "…"


def read_prose(answer: str, answer_field: str | None) -> str | None:
    """The text to judge. None if the answer is not JSON or has no text in that field."""
    if answer_field is None:
        return answer
    value = _read_field(answer, answer_field)
    return value if isinstance(value, str) else None


def refuses_by_field(answer: str, refusal: RefusalConfig) -> bool:
    if refusal.field is None:
        return False
    value = _read_field(answer, refusal.field)
    return value is not Absent.FIELD and same_value(refusal.value, value)


def _read_field(answer: str, path: str) -> JsonValue | Absent:
    try:
        return field_at(parse_answer(answer), path)
    except NotJson:
        return Absent.FIELD


def _spells(text: str, value: JsonValue) -> bool:
    if value is None or isinstance(value, bool):
        return text.lower() in {None: ("null", "none"), True: ("true", "yes"), False: ("false", "no")}[value]
    try:
        if isinstance(value, int | float):
            return Decimal(text) == Decimal(str(value))
        parsed = parse_answer(text)
    except (InvalidOperation, NotJson):
        return False
    return not isinstance(parsed, str) and same_value(parsed, value)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((doubled, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {show(doubled)} appears twice")
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a JSON number")
    return number


def _children(value: JsonValue) -> list[JsonValue]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
