"""Reads the golden dataset."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ragcheck.files.read import read_trees
from ragcheck.files.tree import typed
from ragcheck.records.base import digest
from ragcheck.records.case import Case


@dataclass(frozen=True)
class Dataset:
    cases: tuple[Case, ...]
    files: tuple[Path, ...]
    columns_found: tuple[str, ...]
    mapping_notes: tuple[str, ...]


def load_dataset(
    patterns: Iterable[str],
    folder: Path,
    *,
    columns: Mapping[str, str],
    has_pipeline: bool,
    skip: Iterable[Path] = (),
) -> Dataset:
    files = tuple(folder / pattern for pattern in patterns)
    cases, found = [], {}
    for path in files:
        for tree in read_trees(path):
            for row in tree if isinstance(tree, list) else tree.get("cases", [tree]):
                data = typed(row)
                found |= data
                recorded = {key: data.pop(key) for key in ("answer", "contexts", "refused") if key in data}
                if recorded.get("contexts"):
                    recorded["contexts"] = [
                        {"text": c} if isinstance(c, str) else c for c in recorded["contexts"]
                    ]
                origin = {"file": path.name, "line": row.line}
                defaults = {"id": digest(data["question"]), "recorded": recorded or None, "origin": origin}
                cases.append(Case.model_validate(defaults | data))
    return Dataset(tuple(cases), files, tuple(found), ())
