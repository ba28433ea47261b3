"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ragcheck.errors import RagcheckError
from ragcheck.files.read import read_text
from ragcheck.golden.columns import no_question_column
from ragcheck.golden.grid import Line, header_score, read_grid, top_lines
from ragcheck.golden.rows import Cell, Table
from ragcheck.limits import MAX_FILE_BYTES

# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[-=+@]")


def read_delimited(path: Path, name: str, columns: Mapping[str, str]) -> list[Table]:
    text = read_text(path)
    if not text.strip():
        return []
    separator, header = find_header(text, name, columns)
    return [read_grid(lines(text, separator, name), header, name)]


def find_header(text: str, name: str, columns: Mapping[str, str]) -> tuple[str, Line]:
    """The separator is the one under which some row looks most like a header."""
    separators = "\t,;|" if name.lower().endswith(".tsv") else ",;\t|"
    tops = [(each, line) for each in separators for line in top_lines(lines(text, each, name, strict=False))]
    best = max(tops, key=lambda top: header_score(top[1], columns), default=None)
    if best is None or not any(header_score(best[1], columns)):
        firsts = [line.cells for _, line in tops if line.number == tops[0][1].number]
        widest = max(firsts, key=len, default=[])
        raise no_question_column(name, list(widest))
    return best


def lines(text: str, separator: str, name: str, *, strict: bool = True) -> Iterator[Line]:
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 1
    try:
        for cells in reader:
            yield Line(number, [_unescaped(cell.strip()) for cell in cells])
            number = reader.line_num + 1
    except csv.Error as error:
        raise RagcheckError(
            f"{name}:{number}: a double quote is out of place or never closed ({error}). "
            'Put the whole cell in double quotes, and write each quote inside it as "".'
        ) from error


def escaped(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _unescaped(text: str) -> Cell:
    return Cell(text[1:] if text.startswith("'") and _FORMULA.match(text) else text)
