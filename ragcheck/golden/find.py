"""From the config's `dataset` to files."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ragcheck.config.names import LABELS_SUFFIX, REPORT_FOLDER, REVIEW_SUFFIX
from ragcheck.errors import RagcheckError
from ragcheck.files.read import JSON_SUFFIXES, YAML_SUFFIXES
from ragcheck.golden.arrow import is_saved_dataset

DELIMITED_SUFFIXES = (".csv", ".tsv")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
SUFFIXES = (*YAML_SUFFIXES, *JSON_SUFFIXES, *DELIMITED_SUFFIXES, *WORKBOOK_SUFFIXES, ".parquet")

_OWN_FILES = (LABELS_SUFFIX, REVIEW_SUFFIX, "baseline.json", ".schema.json")
_FOREIGN_FOLDERS = (REPORT_FOLDER, "node_modules", "site-packages", "__pycache__", "venv")
_FOREIGN_MARKS = ({"pyvenv.cfg"}, {"conda-meta"}, {"result.json", "report.md"})
"""What a virtual environment or a report folder holds, whatever it is called."""


def companion_of(path: Path) -> Path:
    """Where `add` puts the cases of a file that it cannot write."""
    return path.with_name(f"{path.stem}.added.yaml")


def find_files(patterns: Iterable[str], folder: Path, skip: Iterable[Path] = ()) -> tuple[Path, ...]:
    skipped = {path.resolve() for path in skip}
    files: dict[Path, Path] = {}
    for pattern in patterns:
        named = folder / pattern
        if named.is_file() or is_saved_dataset(named):
            found = [named]
        else:
            names = [pattern] if named.is_dir() else glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
            matches = (path for name in sorted(names) for path in data_files(folder / name))
            found = [path for path in matches if path.resolve() not in skipped]
        if not found:
            raise RagcheckError(f"No dataset at {named}. Paths in a config are relative to its folder.")
        for path in (*found, *filter(Path.is_file, map(companion_of, found))):
            files.setdefault(path.resolve(), path)
    return tuple(files.values())


def data_files(path: Path) -> Iterator[Path]:
    """The file itself, or those below a folder, if they can be datasets."""
    if not path.is_dir():
        is_data = path.is_file() and path.suffix.lower() in SUFFIXES and not path.name.endswith(_OWN_FILES)
        # Excel keeps a `~$` file beside a workbook that is open.
        if is_data and not path.name.startswith((".", "~$")) and not is_saved_dataset(path.parent):
            yield path
    elif is_saved_dataset(path):
        yield path
    else:
        for child in sorted(path.iterdir()):
            if not (child.is_dir() and _is_foreign(child)):
                yield from data_files(child)


def _is_foreign(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _FOREIGN_FOLDERS or folder.is_symlink():
        return True
    if not os.access(folder, os.R_OK | os.X_OK):
        return True
    return any(all((folder / name).exists() for name in names) for names in _FOREIGN_MARKS)
