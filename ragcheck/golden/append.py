"""Adds rows to the text of a dataset, and leaves what is there as it is."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import yaml

from ragcheck.golden.delimited import escaped, find_header, lines

Rows = list[dict[str, Any]]

_BOM = "\ufeff"
_UNWRAPPED = 1 << 30


def append_yaml(text: str, rows: Rows, last_line: int | None) -> str:
    """`last_line` is where the last case starts."""
    above = text.removeprefix(_BOM).split("\n")[: last_line or 0]
    dash = next((found for line in reversed(above) if (found := re.match(r"( *)-\s", line + "\n"))), None)
    # PyYAML writes these rare line breaks so that they read back only if it escapes all but ASCII.
    readable = not re.search("[\x85\u2028\u2029]", _json(rows))
    items = yaml.safe_dump(rows, allow_unicode=readable, sort_keys=False, width=_UNWRAPPED)
    return _ended(text) + _with_line_ends_of(text, textwrap.indent(items, dash[1] if dash else ""))


def append_json_lines(text: str, rows: Rows) -> str:
    return _ended(text) + _with_line_ends_of(text, "".join(_json(row) + "\n" for row in rows))


def append_json(text: str, rows: Rows, last_line: int | None) -> str:
    """Into the list that ends the document."""
    head = text[: text.rfind("]")].rstrip()
    last = text.split("\n")[(last_line or 1) - 1]
    indent = last[: len(last) - len(last.lstrip(" \t"))]
    spread = 2 if last.strip() == "{" else None
    items = ",\n".join(textwrap.indent(_json(row, spread), indent) for row in rows)
    return (
        head + _with_line_ends_of(text, ("\n" if head.endswith("[") else ",\n") + items) + text[len(head) :]
    )


def append_delimited(text: str, rows: Rows, name: str, columns: Mapping[str, str]) -> str:
    """A column that the file lacks is added to its right."""
    body = _ended(text).removeprefix(_BOM)
    separator, header = find_header(body, name, columns)
    missing = list({column: None for row in rows for column in row if column not in header.cells})
    physical = io.StringIO(body, newline="").readlines()
    records = [*lines(body, separator, name), (len(physical) + 1, [])]
    for (number, cells), (following, _) in pairwise(records):
        if number >= header.number and len(cells) == len(header.cells):
            line = physical[following - 2]
            content = line.rstrip("\r\n")
            added = "".join(separator + column * (number == header.number) for column in missing)
            physical[following - 2] = content + added + line[len(content) :]
    written = io.StringIO()
    writer = csv.writer(written, delimiter=separator, lineterminator=_with_line_ends_of(text, "\n"))
    writer.writerows([_cell(row.get(column, "")) for column in (*header.cells, *missing)] for row in rows)
    return _BOM * text.startswith(_BOM) + "".join(physical) + written.getvalue()


def _cell(value: Any) -> str:
    return escaped(value if isinstance(value, str) else _json(value))


def _json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)


def _ended(text: str) -> str:
    return text if text in ("", _BOM) or text.endswith("\n") else text + _with_line_ends_of(text, "\n")


def _with_line_ends_of(text: str, added: str) -> str:
    return added.replace("\n", "\r\n") if text.partition("\n")[0].endswith("\r") else added
