"""Adds cases to the golden dataset."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ragcheck.config.project import Config
from ragcheck.errors import RagcheckError
from ragcheck.files.read import JSON_SUFFIXES, YAML_SUFFIXES, read_text
from ragcheck.files.write import write_atomically
from ragcheck.golden import append
from ragcheck.golden.build import build_case
from ragcheck.golden.columns import Columns
from ragcheck.golden.documents import read_document
from ragcheck.golden.find import DELIMITED_SUFFIXES, companion_of, find_files
from ragcheck.golden.flat import as_row
from ragcheck.golden.ids import natural_id, with_ids
from ragcheck.golden.load import own_files, read_files, read_tables
from ragcheck.golden.roles import Source
from ragcheck.golden.rows import Row, Table
from ragcheck.records.case import Case, Origin
from ragcheck.secrets import redact


@dataclass(frozen=True)
class Growth:
    path: Path
    added: tuple[Case, ...]
    duplicates: tuple[tuple[Case, Case], ...]
    """Each refused case, with the one that already asks its question."""


def case_from_flags(fields: Mapping[str, Any]) -> Case:
    (case,) = _built(Table("", [Row(dict(fields), Origin(file="the command line"))]), "recorded")
    return case


def cases_from_log(path: Path, fields: Mapping[str, Any]) -> list[Case]:
    """`fields` hold for every case. The rest of a log's line, such as who asked, is left behind."""
    (table,) = read_document(path, str(path), {})
    logged = [
        as_row(case.model_copy(update={"metadata": {}}), defaults=False) for case in _built(table, "log")
    ]
    if not logged:
        raise RagcheckError(f"There are no questions in {path}.")
    if len(logged) > 1 and (single := fields.keys() & {"id", "reference", "answer"}):
        raise RagcheckError(f"--{min(single)} fits one case, and {path} holds {len(logged)}.")
    rows = [
        Row(json.loads(redact(json.dumps(values))) | dict(fields), row.origin)
        for values, row in zip(logged, table.rows, strict=True)
    ]
    return _built(Table(table.name, rows), "recorded")


def _built(table: Table, source: Source) -> list[Case]:
    columns = Columns(table, {}, source)
    return [build_case(row, columns) for row in columns.rows]


def add_cases(cases: Sequence[Case], config_path: Path, config: Config, to: Path | None) -> Growth:
    folder = config_path.parent
    files = find_files(config.dataset, folder, own_files(config_path, config))
    if to is not None and to.resolve() not in map(Path.resolve, files):
        raise RagcheckError(f"{to} is not among the dataset's files: {', '.join(map(str, files))}.")
    writer = _Writer(config.columns, "pipeline" if config.pipeline else "recorded")
    existing = read_files(files, folder, writer.columns, writer.source).cases
    asked = {natural_id(case): case for case in existing}
    spellings = {case.category.casefold(): case.category for case in existing}
    fresh, duplicates = [], []
    for case in cases:
        if (first := asked.setdefault(natural_id(case), case)) is not case:
            duplicates.append((case, first))
        else:
            category = spellings.setdefault(case.category.casefold(), case.category)
            recorded = None if config.pipeline else case.recorded
            fresh.append(case.model_copy(update={"category": category, "recorded": recorded}))
    added = with_ids([*existing, *fresh])[len(existing) :]
    path = to or files[0]
    if added and not writer.write(path, added) and not writer.write(path := companion_of(path), added):
        raise RagcheckError(f"The case would not read back from {path} as given, so nothing was changed.")
    return Growth(path, added, tuple(duplicates))


@dataclass(frozen=True)
class _Writer:
    columns: Mapping[str, str]
    source: Source

    def write(self, path: Path, added: Sequence[Case]) -> bool:
        """Changes the file only if its cases, old and new, then read back right."""
        if path.suffix.lower() not in (*YAML_SUFFIXES, *JSON_SUFFIXES, *DELIMITED_SUFFIXES) or path.is_dir():
            return False
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, path.name)
            before = read_text(path, exact=True) if path.exists() else ""
            write_atomically(draft, before)
            try:
                old = self._rows(draft)
                if (after := self._extended(draft, before, added)) is None:
                    return False
                write_atomically(draft, after)
                found = self._rows(draft)
            except RagcheckError:
                return False
        wanted = [as_row(case, defaults=False) for case in added]
        if found[: len(old)] != old or len(found) != len(old) + len(added):
            return False
        if any(row | given != row for row, given in zip(found[len(old) :], wanted, strict=True)):
            return False
        write_atomically(path, after)
        return True

    def _rows(self, path: Path) -> list[dict[str, Any]]:
        cases = read_files([path], path.parent, self.columns, self.source).cases
        return [as_row(case, defaults=False) for case in cases]

    def _extended(self, path: Path, text: str, added: Sequence[Case]) -> str | None:
        table = next(iter(read_tables(path, path.name, self.columns)), Table(path.name, []))
        columns = Columns(table, self.columns, self.source)
        if "." in (columns.column_for("question") or ""):
            return None  # another tool's nested layout, which that tool should still be able to read
        rows = [
            {
                columns.column_for(field) or field: value
                for field, value in as_row(case, defaults=False).items()
                if field != "id" or columns.column_for("id") or case.id != natural_id(case)
            }
            for case in added
        ]
        last_line = table.rows[-1].origin.line if table.rows else None
        suffix = path.suffix.lower()
        if suffix in DELIMITED_SUFFIXES:
            return append.append_delimited(text, rows, path.name, self.columns)
        if suffix in YAML_SUFFIXES:
            return append.append_yaml(text, rows, last_line)
        return (
            append.append_json(text, rows, last_line)
            if suffix == ".json"
            else append.append_json_lines(text, rows)
        )
