"""A parsed JSON or YAML document that still knows its lines, and how its values were typed."""

import math
import re
from collections.abc import Iterable
from typing import Any

from ragcheck.errors import RagcheckError
from ragcheck.limits import MAX_NESTING

FLAGS = {spell(word): word == "true" for word in ("true", "false") for spell in (str, str.title, str.upper)}
# YAML 1.2's decimal numbers, less those with a leading zero or sign, which are codes and telephone numbers.
NUMBER = re.compile(r"-?(?:(?:0|[1-9][0-9]{0,99})(\.[0-9]+)?|(\.[0-9]+))([eE][-+]?[0-9]+)?")


class Bare(str):
    """A number or flag without quotes. Only its field can tell whether `1.10` is a price or a version."""

    __slots__ = ()


class Mapping(dict[str, Any]):
    __slots__ = ("key_lines", "line")

    def __init__(self, pairs: list[tuple[str, Any]], key_lines: Iterable[int], name: str, line: int) -> None:
        super().__init__(pairs)
        self.line = line
        self.key_lines: dict[str, int] = {}
        for (key, _), key_line in zip(pairs, key_lines, strict=True):
            if key in self.key_lines:
                raise RagcheckError(
                    f"{name}:{key_line}: the key `{key}` appears twice, "
                    f"on line {self.key_lines[key]} and on line {key_line}. Remove one."
                )
            self.key_lines[key] = key_line


def too_deep(name: str, line: int) -> RagcheckError:
    return RagcheckError(f"{name}:{line}: nested deeper than the limit of {MAX_NESTING} levels.")


def scalar(text: str) -> str:
    """Text that stood without quotes."""
    return Bare(text) if text in FLAGS or NUMBER.fullmatch(text) else text


def typed(value: Any, *, exact: bool = False) -> Any:
    """Plain JSON data. With `exact`, as in an `enum`, a number that would lose its spelling stays text."""
    if isinstance(value, dict):
        return {key: typed(item, exact=exact or key == "enum") for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item, exact=exact) for item in value]
    if not isinstance(value, Bare):
        return value
    if value in FLAGS:
        return FLAGS[value]
    if (match := NUMBER.fullmatch(value)) is None:
        return str(value)
    number = float(value) if any(match.groups()) else int(value)
    return number if math.isfinite(number) and (not exact or str(number) == value) else str(value)
