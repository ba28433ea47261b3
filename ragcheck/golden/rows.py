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
    key_lines: dict[str, int] = field(default_factory=dict)

    def place(self, column: str = "", line: int | None = None) -> str:
        """For an error. A line counts only in a document: within a cell, lines start again at 1."""
        line = line or self.key_lines.get(column.partition(".")[0])
        return f"{self.origin.file}:{line}" if line and self.key_lines else str(self.origin)


@dataclass(frozen=True)
class Table:
    """Rows that share their columns: a file, or one sheet of it."""

    name: str
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    """What was left out."""
    header: list[str] = field(default_factory=list)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def refuse_too_many(count: int, name: str) -> None:
    if count > MAX_CASES:
        raise RagcheckError(f"{name}: more than the limit of {MAX_CASES:,} cases.")
