"""The config, cases and baseline as the base commit has them."""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from ragcheck.config.load import load_config
from ragcheck.config.paths import baseline_path
from ragcheck.config.project import Config
from ragcheck.errors import RagcheckError
from ragcheck.files.git import ask_git, git, root_of
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import Case
from ragcheck.run.baseline_file import read_baseline
from ragcheck.run.suite import Suite, load_suite, with_schemas


@dataclass(frozen=True, kw_only=True)
class Base:
    commit: str
    config: Config | None = None
    """None for a first adoption, or where it is unreadable."""
    cases: tuple[Case, ...] | None = None
    """None also where git does not hold the dataset."""
    baseline: Baseline | None = None
    baseline_text: str = ""
    """Kept even where it does not parse, to tell an old reason from a new one."""
    unreadable: str | None = None


class _Snapshot:
    """Checks a commit's files out into a scratch folder as they are asked for."""

    def __init__(self, root: Path, commit: str, scratch: Path) -> None:
        self.root, self.commit, self.folder = root, commit, scratch / "tree"
        self._own_index = {"GIT_INDEX_FILE": str(scratch / "index")}
        git(root, "read-tree", commit, env=self._own_index)
        self.names = git(root, "ls-files", "-z", env=self._own_index).split("\0")[:-1]

    def fetch(self, path: Path) -> list[str]:
        """A file with its companions, a folder or a glob. Too many does no harm: the reader chooses."""
        wanted = Path(os.path.relpath(path, self.folder)).as_posix()
        companion = wanted.removesuffix(PurePosixPath(wanted).suffix) + "."
        pattern = wanted.replace("**/", "*")
        found = [
            name
            for name in self.names
            if name.startswith((companion, wanted + "/"))
            or fnmatchcase(name, pattern)
            or wanted.startswith(name + "/")  # a link to a folder
        ]
        if new := [name for name in found if not os.path.lexists(self.folder / name)]:
            command = ("checkout-index", f"--prefix={self.folder}/", "-z", "--stdin")
            git(self.root, *command, env=self._own_index, stdin="\0".join(new))
        for link in (self.folder / name for name in new if (self.folder / name).is_symlink()):
            self.fetch(link.resolve())
        return found

    def text(self, path: Path) -> str:
        self.fetch(path)
        return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def read_base(suite: Suite, ref: str) -> Base:
    root = root_of(suite.folder)
    commit = root and ask_git(root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    if not root or not commit:
        where = "git has no such commit here. Fetch it first" if root else "this is not a git repository"
        raise RagcheckError(f"Cannot read the base `{ref}`: {where}.")
    with tempfile.TemporaryDirectory(prefix="ragcheck-base-") as scratch:
        snapshot = _Snapshot(root, commit, Path(scratch).resolve())
        name = _config_in_base(snapshot, suite)
        if name is None:
            return Base(commit=commit)
        config_path = snapshot.folder / name
        snapshot.fetch(config_path)
        # Until the base's config is read, its baseline is taken to lie where ours does.
        text = snapshot.text(baseline_path(config_path, suite.config))
        try:
            config = load_config(config_path)
            text = snapshot.text(baseline_path(config_path, config))
            config, cases = _read_suite(snapshot, config_path, config)
            baseline = read_baseline(baseline_path(config_path, config))
        except RagcheckError as error:
            cause = str(error).replace(f"{snapshot.folder}{os.sep}", "")
            return Base(commit=commit, baseline_text=text, unreadable=cause)
        return Base(commit=commit, config=config, cases=cases, baseline=baseline, baseline_text=text)


def _read_suite(snapshot: _Snapshot, path: Path, config: Config) -> tuple[Config, tuple[Case, ...] | None]:
    def locate(relative: str) -> Path:
        snapshot.fetch(path.parent / relative)
        return path.parent / relative

    if not all(snapshot.fetch(path.parent / pattern) for pattern in config.dataset):
        return with_schemas(config, locate), None
    suite = load_suite(path, locate)
    return suite.config, suite.cases


def _config_in_base(snapshot: _Snapshot, suite: Suite) -> str | None:
    """Our config's path in the base. One that was moved, or copied with its baseline, is not new."""
    if suite.name in snapshot.names:
        return suite.name
    listing = ask_git(
        snapshot.root, "grep", "-lzE", r"dataset['\"]?\s*:", snapshot.commit, "--", "*.y*ml", "*.json"
    )
    ours = {
        suite.baseline_path.resolve(),
        *((suite.folder / name).resolve() for name in suite.config.dataset),
    }
    ranked = []
    for name in (line.partition(":")[2] for line in (listing or "").split("\0") if line):
        snapshot.fetch(snapshot.folder / name)
        with suppress(RagcheckError):
            config, then = load_config(snapshot.folder / name), snapshot.root / name
            theirs = {(then.parent / pattern).resolve() for pattern in config.dataset}
            related = bool(ours & {*theirs, baseline_path(then, config).resolve()})
            if related or not then.exists():
                ranked.append((then.exists(), not related, name))
    return min(ranked)[2] if ranked else None
