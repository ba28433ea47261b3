"""The history on a data branch. The work is done in a scratch repository, never in the user's checkout."""

import logging
import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ragcheck.errors import RagcheckError
from ragcheck.files.git import GitFailed, git
from ragcheck.github.history import parse_history, record_line
from ragcheck.github.job import Job
from ragcheck.github.scaffold import config_slug
from ragcheck.records.result import Result
from ragcheck.report.trend_chart import render_chart

log = logging.getLogger(__name__)

HISTORY_FILE = "ragcheck-history.jsonl"
_ATTEMPTS = 12
_ATTEMPTS_ALONE = 3
"""When no other run got in first, the likely cause is a missing permission."""
_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "ragcheck"), ("EMAIL", "ragcheck@localhost"))
}


@dataclass(frozen=True)
class _Scratch:
    folder: Path
    url: str
    branch: str
    env: Mapping[str, str]

    def git(self, *arguments: str, stdin: str = "") -> str:
        return git(self.folder, *arguments, env=self.env, stdin=stdin)

    def fetch(self) -> str | None:
        """The branch's tip, or None if there is no such branch."""
        ref = f"refs/heads/{self.branch}"
        if not self.git("ls-remote", "--", self.url, ref):
            return None
        self.git("fetch", "--quiet", "--depth=1", "--no-tags", "--", self.url, ref)
        tip = self.git("rev-parse", "FETCH_HEAD")
        if not self.git("ls-tree", tip, HISTORY_FILE):
            raise RagcheckError(f"The branch `{self.branch}` exists and ragcheck did not make it")
        return tip

    def history(self, tip: str | None) -> str:
        return self.git("cat-file", "blob", f"{tip}:{HISTORY_FILE}") + "\n" if tip else ""

    def push(self, tip: str | None, files: Mapping[str, str], message: str) -> None:
        self.git("read-tree", tip or "--empty")
        for name, text in files.items():
            blob = self.git("hash-object", "-w", "--stdin", stdin=text)
            self.git("update-index", "--add", "--cacheinfo", "100644", blob, name)
        commit = self.git("commit-tree", self.git("write-tree"), *(["-p", tip] if tip else []), "-m", message)
        self.git("push", "--quiet", "--", self.url, f"{commit}:refs/heads/{self.branch}")


@contextmanager
def _scratch(root: Path, branch: str, credentials: Mapping[str, str]) -> Iterator[_Scratch]:
    url = git(root, "remote", "get-url", "origin")
    with TemporaryDirectory() as folder:
        git(Path(folder), "init", "--quiet", "--bare")
        yield _Scratch(
            Path(folder), url if ":" in url else str(root / url), branch, {**_AUTHOR, **credentials}
        )


def read_branch(job: Job, root: Path, branch: str) -> str:
    with _scratch(root, branch, job.git_credentials) as scratch:
        return scratch.history(scratch.fetch())


def push_record(job: Job, root: Path, branch: str, result: Result) -> None:
    """Never forces. When another run pushed first, it adds to that run's history."""
    config, line = result.run.config, record_line(result)
    with _scratch(root, branch, job.git_credentials) as scratch:
        tip = scratch.fetch()
        for attempt in range(1, _ATTEMPTS + 1):
            history = scratch.history(tip) + line
            records = [record for record in parse_history(history, HISTORY_FILE) if record.config == config]
            files = {HISTORY_FILE: history, f"{config_slug(config)}.svg": render_chart(records)}
            try:
                scratch.push(tip, files, f"Record a run of {config}")
                break
            except GitFailed:
                time.sleep(random.uniform(0, attempt / 2))
                previous, tip = tip, scratch.fetch()
                if attempt >= (_ATTEMPTS_ALONE if tip == previous else _ATTEMPTS):
                    raise
    log.info(f"Added the run to the branch `{branch}`.")
