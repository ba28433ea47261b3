"""Excel workbooks. Every visible sheet with a question column is read."""

import datetime
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ragcheck.errors import RagcheckError
from ragcheck.files.read import refuse_oversize
from ragcheck.golden.columns import no_question_column
from ragcheck.golden.grid import Line, header_score, read_grid, top_lines
from ragcheck.golden.rows import Cell, FailedCell, Table
from ragcheck.limits import MAX_SHEET_CELLS

_FILLED_CELL = re.compile(rb'[<:]c [^<>]{0,200}?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>/]{0,200}>')


def read_workbook(path: Path, name: str, columns: Mapping[str, str]) -> list[Table]:
    tables = []
    first_row: list[Cell] = []
    try:
        _refuse_huge(path)
        with CalamineWorkbook.from_path(path) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.typ != SheetTypeEnum.WorkSheet:
                    continue
                lines = list(_lines(workbook.get_sheet_by_name(sheet.name, load_merged_cells=True)))
                if not (top := top_lines(lines)):
                    continue
                first_row = first_row or top[0].cells
                header = max(top, key=lambda line: header_score(line, columns))
                visible = sheet.visible == SheetVisibleEnum.Visible
                if visible and any(header_score(header, columns)):
                    tables.append(read_grid(lines, header, name, sheet.name))
                else:
                    cause = "has no question column" if visible else "is hidden"
                    tables.append(Table(name, [], [f"the sheet `{sheet.name}` {cause}, and is left out."]))
    except (CalamineError, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
        raise RagcheckError(
            f"{name} is not a readable workbook ({error}). Save it again as .xlsx."
        ) from error
    if first_row and all(table.name == name for table in tables):
        raise no_question_column(name, list(first_row))
    return tables


def _refuse_huge(path: Path) -> None:
    """A small file can unpack to any size, and the reader holds every cell up to the farthest one."""
    with zipfile.ZipFile(path) as archive:
        refuse_oversize(path, sum(part.file_size for part in archive.infolist()))
        for part in archive.infolist():
            with archive.open(part) as file:
                content = file.read(part.file_size)
            rows, letters = 0, set()
            for match in _FILLED_CELL.finditer(content):
                rows = max(rows, int(match[2]))
                letters.add(match[1])
            if rows * max(map(_column_number, letters), default=0) > MAX_SHEET_CELLS:
                raise RagcheckError(
                    f"{path}: a sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells. "
                    "Delete what lies far below or to the right of the table."
                )


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell merged downwards, as a category often is, holds for each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(value != "" for value in row):
                row[left] = rows[top][left]
    for number, row in enumerate(rows, 1):
        if any(value != "" for value in row):
            yield Line(number, [_cell(value) for value in row])


def _cell(value: object) -> Cell:
    if isinstance(value, CellError):
        return FailedCell(value.value)
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, float):
        return Cell(int(value) if value.is_integer() else f"{value:.15g}")  # Excel shows 15 digits
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return Cell(value.date())
    return Cell(str(value).strip())
