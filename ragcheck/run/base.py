"""The config, cases and baseline as the base commit has them."""

import json
import logging
import os
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from ragcheck.config.load import load_config
from ragcheck.config.paths import baseline_path
from ragcheck.config.project import Config
from ragcheck.errors import RagcheckError
from ragcheck.files.git import GitFailed, ask_git, git, repository_root
from ragcheck.golden.find import companion_of, find_files
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import Case
from ragcheck.run.baseline_file import read_baseline
from ragcheck.run.suite import Suite, suite_of, with_schemas

log = logging.getLogger(__name__)

_REASON = re.compile(r'"reason"\s*:\s*("(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")')
"""Finds it also in a baseline that no longer parses."""


@dataclass(frozen=True, kw_only=True)
class Base:
    commit: str
    config: Config | None = None
    """None for a first adoption, or where it is unreadable."""
    cases: tuple[Case, ...] | None = None
    """None also where git does not hold the dataset."""
    baseline: Baseline | None = None
    old_reasons: tuple[str, ...] = ()
    """The base's, and the one that it had when the change branched off."""
    unreadable: str | None = None


class _Snapshot:
    """Checks a commit's files out into a scratch folder as they are asked for."""

    def __init__(self, root: Path, commit: str, scratch: Path) -> None:
        self.root, self.commit, self.folder = root, commit, scratch / "tree"
        self._own_index = {"GIT_INDEX_FILE": str(scratch / "index")}
        git(root, "read-tree", commit, env=self._own_index)
        self.names = git(root, "ls-files", "-z", env=self._own_index).split("\0")[:-1]

    def fetch(self, folder: Path, given: str | Path) -> Path:
        """Where a file, folder or glob now lies. To fetch too much does no harm: the reader chooses."""
        path = folder / given
        if not path.is_relative_to(self.folder) and path.resolve().is_relative_to(self.root):
            path = self.folder / path.resolve().relative_to(self.root)
        wanted = self._name_of(path)
        pattern = wanted.replace("**/", "*")
        found = {
            name
            for name in self.names
            if fnmatchcase(name, pattern)
            or fnmatchcase(name, f"{pattern}/*")
            or wanted in (name, ".")
            or name.startswith(f"{wanted}/")
            or wanted.startswith(f"{name}/")  # a link to a folder
        }
        found |= {companion_of(Path(name)).as_posix() for name in found}.intersection(self.names)
        if new := [name for name in found if not os.path.lexists(self.folder / name)]:
            command = ("checkout-index", f"--prefix={self.folder}/", "-z", "--stdin")
            git(self.root, *command, env=self._own_index, stdin="\0".join(new))
        for link in (self.folder / name for name in new if (self.folder / name).is_symlink()):
            self.fetch(self.folder, os.path.realpath(link))
        return path

    def reasons_in(self, baseline: Path) -> tuple[str, ...]:
        fork = ask_git(self.root, "merge-base", "HEAD", self.commit) or self.commit
        if fork != self.commit:
            log.warning("The base has commits that this change lacks. Merge it, or they may count as edits.")
        name = self._name_of(baseline.resolve())
        texts = (ask_git(self.root, "cat-file", "blob", f"{commit}:{name}") for commit in {self.commit, fork})
        return tuple(json.loads(said, strict=False) for text in texts for said in _REASON.findall(text or ""))

    def _name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.folder)).as_posix()


def read_base(suite: Suite, ref: str) -> Base:
    root = repository_root(suite.folder)
    try:
        commit = git(suite.folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except GitFailed as error:
        raise RagcheckError(
            f"Cannot read the base `{ref}`. It must be a commit of this repository, and fetched ({error})."
        ) from error
    with tempfile.TemporaryDirectory(prefix="ragcheck-base-") as scratch:
        snapshot = _Snapshot(root, commit, Path(scratch).resolve())
        name = _config_in_base(snapshot, suite)
        if name is None:
            return Base(commit=commit)
        path = snapshot.fetch(snapshot.folder, name)
        # Until the base's config is read, its baseline is taken to lie where ours does.
        recorded = snapshot.fetch(path.parent, baseline_path(path, suite.config))
        try:
            config = load_config(path)
            recorded = snapshot.fetch(path.parent, baseline_path(path, config))
            config, cases = _read_suite(snapshot, path, config)
            baseline = read_baseline(recorded)
        except RagcheckError as error:
            cause = str(error).replace(f"{snapshot.folder}{os.sep}", "")
            return Base(commit=commit, old_reasons=snapshot.reasons_in(recorded), unreadable=cause)
        reasons = (*snapshot.reasons_in(recorded), baseline.reason or "") if baseline else ()
        return Base(commit=commit, config=config, cases=cases, baseline=baseline, old_reasons=reasons)


def _read_suite(snapshot: _Snapshot, path: Path, config: Config) -> tuple[Config, tuple[Case, ...] | None]:
    locate = partial(snapshot.fetch, path.parent)
    dataset = tuple(str(locate(pattern)) for pattern in config.dataset)
    try:
        held = all(file.is_relative_to(snapshot.folder) for file in find_files(dataset, path.parent))
    except RagcheckError:
        held = False
    if not held:
        return with_schemas(config, locate), None
    suite = suite_of(path, config.model_copy(update={"dataset": dataset}), locate)
    return suite.config, suite.cases


def _config_in_base(snapshot: _Snapshot, suite: Suite) -> str | None:
    """Our config's path in the base. One that was moved, or copied with its baseline, is not new."""
    if suite.name in snapshot.names:
        return suite.name
    listing = ask_git(
        snapshot.root, "grep", "-lzE", r"dataset['\"]?\s*:", snapshot.commit, "--", "*.y*ml", "*.json"
    )
    ours = _files_of(suite.config_path, suite.config)
    gone = {snapshot.root / name for name in snapshot.names if not os.path.lexists(snapshot.root / name)}
    ranked = []
    for name in (line.partition(":")[2] for line in (listing or "").split("\0") if line):
        with suppress(RagcheckError):
            then = snapshot.root / name
            theirs = _files_of(then, load_config(snapshot.fetch(snapshot.folder, name)))
            moved = not gone.isdisjoint({then, *theirs})
            if moved or ours & theirs:
                ranked.append((not moved, not ours & theirs, name))
    return min(ranked)[2] if ranked else None


def _files_of(config_path: Path, config: Config) -> set[Path]:
    datasets = (config_path.parent / pattern for pattern in config.dataset)
    return {path.resolve() for path in (baseline_path(config_path, config), *datasets)}
