"""Finds the header and the rows in a grid of cells, as people lay them out."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ragcheck.config.spelling import squash
from ragcheck.errors import RagcheckError
from ragcheck.golden.names import holds_question, roles_of
from ragcheck.golden.rows import Cell, Row, Table, refuse_too_many
from ragcheck.records.case import Origin

_MOST_TITLE_ROWS = 30
_TOTALS = ("total", "total:", "grand total")


class Line(NamedTuple):
    number: int
    cells: list[Cell]


def top_lines(lines: Iterable[Line]) -> list[Line]:
    """Those that can be the header."""
    return list(islice((line for line in lines if any(line.cells)), _MOST_TITLE_ROWS))


def header_score(line: Line, columns: Mapping[str, str]) -> tuple[int, int]:
    """How much a row looks like the header. A title may be the one word `Questions`, so the best one wins."""
    if not any(holds_question(cell, columns) for cell in line.cells):
        return 0, 0
    named = set(map(squash, columns.values()))
    return sum(bool(roles_of(cell)) or squash(cell) in named for cell in line.cells), sum(
        map(bool, line.cells)
    )


def read_grid(lines: Iterable[Line], header: Line, file: str, sheet: str | None = None) -> Table:
    names = list(_column_names(header, Origin(file=file, line=header.number, sheet=sheet)))
    table = Table(file if sheet is None else f"{file}, sheet {sheet}", [], header=names)
    remarks = []
    for number, cells in lines:
        if number <= header.number or not any(cells) or cells == header.cells:
            continue
        origin = Origin(file=file, line=number, sheet=sheet)
        if _is_remark(cells):
            remarks.append(number)
        elif any(cells[len(names) :]):
            raise RagcheckError(
                f"{origin}: {len(cells)} cells under a header of {len(names)}. "
                "Text that holds the separator needs double quotes around it."
            )
        else:
            padded = cells + [Cell()] * (len(names) - len(cells))
            table.rows.append(Row(dict(zip(names, padded, strict=False)), origin))
            refuse_too_many(len(table.rows), table.name)
    if remarks:
        table.notes.append(f"{len(remarks)} comment or total rows left out, the first at row {remarks[0]}.")
    return table


def _is_remark(cells: list[Cell]) -> bool:
    """A question can start with `#` too, but then has more cells, or a question mark."""
    is_comment = cells[0].startswith(("#", "```")) and not cells[0].endswith("?") and not any(cells[1:])
    is_total = cells[0].casefold() in _TOTALS and not any(map(str.isalpha, "".join(cells[1:])))
    return is_comment or is_total


def _column_names(header: Line, origin: Origin) -> Iterator[str]:
    places: dict[str, int] = {}
    for place, cell in enumerate(header.cells, 1):
        name = str(cell) or f"column {place}"
        if (first := places.setdefault(name.casefold(), place)) != place:
            raise RagcheckError(f"{origin}: columns {first} and {place} are both named `{name}`. Rename one.")
        yield name
