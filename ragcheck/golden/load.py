"""Reads the golden dataset."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ragcheck.config.paths import baseline_path
from ragcheck.config.project import Config
from ragcheck.config.spelling import squash
from ragcheck.config.validation import suggestion
from ragcheck.errors import RagcheckError
from ragcheck.files.read import JSON_SUFFIXES, YAML_SUFFIXES
from ragcheck.golden.arrow import read_arrow
from ragcheck.golden.build import build_case
from ragcheck.golden.columns import Columns
from ragcheck.golden.delimited import read_delimited
from ragcheck.golden.documents import read_document
from ragcheck.golden.find import DELIMITED_SUFFIXES, SUFFIXES, WORKBOOK_SUFFIXES, find_files
from ragcheck.golden.ids import with_ids
from ragcheck.golden.roles import Source, check_named
from ragcheck.golden.rows import NotADataset, Table, refuse_too_many
from ragcheck.golden.workbook import read_workbook
from ragcheck.records.case import Case


@dataclass(frozen=True)
class Dataset:
    cases: tuple[Case, ...]
    files: tuple[Path, ...]
    columns_found: tuple[str, ...]
    mapping_notes: tuple[str, ...]
    """Which column was read as what, and what was left out."""


def load_dataset(
    patterns: Iterable[str],
    folder: Path,
    *,
    columns: Mapping[str, str],
    has_pipeline: bool,
    skip: Iterable[Path] = (),
) -> Dataset:
    """`skip` holds paths that a glob or a folder must not pick up."""
    files = find_files(patterns, folder, skip)
    dataset = read_files(files, folder, columns, "pipeline" if has_pipeline else "recorded")
    if not dataset.cases:
        raise NotADataset(f"There are no cases in {', '.join(map(str, files))}.")
    found = set(map(squash, dataset.columns_found))
    for field, column in columns.items():
        if squash(column) not in found:
            raise RagcheckError(
                f"`columns.{field}` in the config names `{column}`, and the dataset has no such column. "
                + suggestion(column, dataset.columns_found)
            )
    return dataset


def load_configured(config_path: Path, config: Config) -> Dataset:
    return load_dataset(
        config.dataset,
        config_path.parent,
        columns=config.columns,
        has_pipeline=config.pipeline is not None,
        skip=own_files(config_path, config),
    )


def own_files(config_path: Path, config: Config) -> tuple[Path, ...]:
    return config_path, baseline_path(config_path, config)


def read_files(files: Sequence[Path], folder: Path, named: Mapping[str, str], source: Source) -> Dataset:
    check_named(named)
    cases: list[Case] = []
    found: list[str] = []
    notes: dict[str, list[str]] = defaultdict(list)
    for path in files:
        for table in read_tables(path, Path(os.path.relpath(path, folder)).as_posix(), named):
            refuse_too_many(len(cases) + len(table.rows), table.name)
            columns = Columns(table, named, source)
            cases += (build_case(row, columns) for row in columns.rows)
            found += columns.names
            for note in (*columns.notes(), *table.notes):
                notes[note].append(table.name)
    lines = (
        f"{names[0]}{f' and {len(names) - 1} more' * (len(names) > 1)}: {note}"
        for note, names in notes.items()
    )
    return Dataset(with_ids(_one_spelling(cases)), tuple(files), tuple(dict.fromkeys(found)), tuple(lines))


def read_tables(path: Path, name: str, columns: Mapping[str, str]) -> list[Table]:
    suffix = path.suffix.lower()
    if path.is_dir() or suffix == ".parquet":
        return read_arrow(path, name)
    if suffix in WORKBOOK_SUFFIXES:
        return read_workbook(path, name, columns)
    if suffix in DELIMITED_SUFFIXES:
        return read_delimited(path, name, columns)
    if suffix in (*JSON_SUFFIXES, *YAML_SUFFIXES):
        return read_document(path, name, columns)
    raise RagcheckError(f"{name}: not a format that can be read. Save it as one of {', '.join(SUFFIXES)}.")


def _one_spelling(cases: list[Case]) -> list[Case]:
    """`Billing` and `billing` are one category, or its contract would miss some of its cases."""
    counts = Counter(case.category for case in cases)
    usual = {name.casefold(): name for name in sorted(counts, key=lambda name: (counts[name], name))}
    return [
        case
        if (name := usual[case.category.casefold()]) == case.category
        else case.model_copy(update={"category": name})
        for case in cases
    ]
