"""What every dataset format is read into, before any column has a meaning."""

from dataclasses import dataclass, field
from typing import Any

from ragcheck.errors import RagcheckError
from ragcheck.limits import MAX_CASES
from ragcheck.records.case import Origin


class NotADataset(RagcheckError):
    """Nothing in the file looks like a question."""


class Cell(str):
    """Text from a table, where a list or a mapping can only be spelled out."""

    __slots__ = ()


class FailedCell(Cell):
    """A formula's error, such as `#REF!`."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Row:
    values: dict[str, Any]
    origin: Origin


@dataclass(frozen=True)
class Table:
    """Rows that share their columns: a file, or one sheet of it."""

    name: str
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    """What was left out."""


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def refuse_too_many(count: int, name: str) -> None:
    if count > MAX_CASES:
        raise RagcheckError(f"{name}: more than the limit of {MAX_CASES:,} cases.")
