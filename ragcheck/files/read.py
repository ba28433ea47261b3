"""Reads users' files within the limits, with errors that name the place."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ragcheck.errors import RagcheckError
from ragcheck.files.parse_json import parse_json
from ragcheck.files.parse_yaml import parse_yaml
from ragcheck.files.tree import typed
from ragcheck.limits import MAX_FILE_BYTES

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
YAML_SUFFIXES = (".yaml", ".yml")


def refuse_oversize(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise RagcheckError(f"{path} holds more than the limit of {MAX_FILE_BYTES >> 20} MB. Split it.")


def read_text(path: Path, *, exact: bool = False) -> str:
    """With `exact`, the byte-order mark and the line ends stay as they are."""
    try:
        refuse_oversize(path, path.stat().st_size)
        with path.open(encoding="utf-8" if exact else "utf-8-sig", newline="" if exact else None) as file:
            return file.read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RagcheckError(
            f"{path}:{line}: not UTF-8 text. Save the file with the UTF-8 encoding."
        ) from error
    except OSError as error:
        raise RagcheckError(f"Cannot read {path}: {error.strerror}.") from error


def read_trees(path: Path) -> Iterator[Any]:
    """Each top-level value of a JSON, JSON Lines or YAML file. See `tree` for what they are made of."""
    parse = parse_json if path.suffix.lower() in JSON_SUFFIXES else parse_yaml
    return parse(read_text(path), str(path))


def read_tree(path: Path) -> Any:
    """A file's one document, or None if it is empty."""
    trees = list(read_trees(path))
    if len(trees) > 1:
        raise RagcheckError(f"{path} holds {len(trees)} documents, and should hold one.")
    return trees[0] if trees else None


def read_data(path: Path) -> Any:
    """A JSON or YAML document as plain data."""
    return typed(read_tree(path))
