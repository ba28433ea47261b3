"""Whether a pull request touches anything that the gate watches."""

import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ragcheck.config.paths import baseline_path
from ragcheck.config.project import Config
from ragcheck.files.git import git
from ragcheck.golden.find import companion_of
from ragcheck.golden.load import Dataset

log = logging.getLogger(__name__)


def own_files(config_path: Path, config: Config, dataset: Dataset) -> list[Path]:
    """Files, folders and globs. They serve for the base too: if its list differs, one of these changed."""
    all_checks = [config.checks, *(case.checks for case in dataset.cases if case.checks)]
    schemas = {
        checks.json_checks.json_schema
        for checks in all_checks
        if checks.json_checks and isinstance(checks.json_checks.json_schema, str)
    }
    named = [config_path.parent / name for name in (*config.dataset, *schemas)]
    return [
        config_path,
        baseline_path(config_path, config),
        *named,
        *dataset.files,
        *map(companion_of, dataset.files),
    ]


def is_affected(root: Path, base: str, patterns: Sequence[str], own: Iterable[Path]) -> bool:
    return _touches_patterns(root, base, patterns) or _touches_own(root, base, own)


def _touches_patterns(root: Path, base: str, patterns: Sequence[str]) -> bool:
    """As in a workflow's `paths`, a later `!pattern` takes files out again."""
    only_exclusions = all(pattern.startswith("!") for pattern in patterns)
    watched = changed(root, base, []) if only_exclusions else set()
    for pattern in patterns:
        if pattern.startswith("!"):
            watched -= changed(root, base, [f":(glob){pattern[1:]}"])
        elif git(root, "ls-files", "--", *_pathspecs([pattern])):
            watched |= changed(root, base, _pathspecs([pattern]))
        else:
            log.warning(f"`{pattern}` in `paths` matches no file. It may be a slip, so the gate runs.")
            return True
    return bool(watched)


def _touches_own(root: Path, base: str, own: Iterable[Path]) -> bool:
    # A link counts, and so does its target.
    places = {place for path in own for place in (Path(os.path.normpath(root / path)), path.resolve())}
    if not all(place.is_relative_to(root) for place in places):
        return True
    inside = [place.relative_to(root) for place in places]
    # Git names a submodule or a linked folder, not the files in it.
    folders = {folder.as_posix() for place in inside for folder in place.parents}
    globs = [".github/workflows", *(place.as_posix() for place in inside)]
    return bool(changed(root, base, _pathspecs(globs)) or changed(root, base, []) & folders)


def changed(root: Path, base: str, pathspecs: Sequence[str]) -> set[str]:
    names = git(root, "diff", "--name-only", "--no-renames", "-z", base, "--", *pathspecs)
    return set(names.split("\0")) - {""}


def _pathspecs(globs: Iterable[str]) -> list[str]:
    """Each as a glob, and in the form where `*` crosses folders, which covers GitHub's `**.py`."""
    return [kind + glob.removeprefix("/") for glob in globs for kind in (":(glob)", ":()")]
