"""Runs git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from ragcheck.errors import RagcheckError

_TIMEOUT_SECONDS = 300


class GitFailed(RagcheckError):
    """Holds git's own message."""


def git(folder: Path, *arguments: str, env: Mapping[str, str] | None = None, stdin: str = "") -> str:
    """The command's output, less its last newline."""
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            env={**os.environ, "GIT_TERMINAL_PROMPT": "0", **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitFailed(f"git {arguments[0]}: {error}") from error
    if done.returncode:
        raise GitFailed(f"git {arguments[0]}: {done.stderr.strip() or f'exit code {done.returncode}'}")
    return done.stdout.removesuffix("\n")


def repository_root(folder: Path) -> Path:
    """Outside a repository, the working folder."""
    root = ask_git(folder, "rev-parse", "--show-toplevel")
    return Path(root).resolve() if root else Path.cwd()


def path_in_repository(file: Path) -> str:
    return Path(os.path.relpath(file.parent.resolve() / file.name, repository_root(file.parent))).as_posix()


def ask_git(folder: Path, *arguments: str) -> str | None:
    """None where git has no answer, as outside a repository."""
    try:
        return git(folder, *arguments)
    except GitFailed:
        return None
