"""The interpreter and the environment variables that a pipeline gets."""

import os
import re
import shutil
import sys
from pathlib import Path

from ragcheck.errors import RagcheckError

_TOKEN = re.compile(r"(\w+_)?(GITHUB|GH)[-_](ENTERPRISE_)?TOKEN|ACTIONS_\w*TOKEN|INPUT_TOKEN")
# Through these files and services a process could change the job's later steps and results.
_RUNNER = re.compile(r"GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)|ACTIONS_\w*URL")
_MIN_TOKEN_LENGTH = 12


def pipeline_environment() -> dict[str, str]:
    """Ours, without GitHub's tokens under any name."""
    tokens = [
        value
        for name, value in os.environ.items()
        if _TOKEN.fullmatch(name) and len(value) >= _MIN_TOKEN_LENGTH
    ]
    return {
        name: value
        for name, value in os.environ.items()
        if not (_TOKEN.fullmatch(name) or _RUNNER.fullmatch(name) or any(token in value for token in tokens))
    }


def find_interpreter(named: str | None, folder: Path) -> str:
    """Links are kept as they are: a virtual environment's `python` is one."""
    if named is None:
        found = shutil.which("python", path=_shell_path()) or shutil.which("python3", path=_shell_path())
        return str(Path(found or sys.executable).absolute())
    beside = folder / Path(named).expanduser()
    found = shutil.which(beside / "bin" / "python") or shutil.which(beside) or shutil.which(named)
    if found is None:
        raise RagcheckError(f"pipeline.interpreter: found no program `{named}` in {folder} or on PATH.")
    return str(Path(found).absolute())


def _shell_path() -> str:
    """PATH, without the environment that uvx puts first to run ragcheck itself."""
    own = Path(sys.prefix)
    is_tool = (own / "uv-receipt.toml").exists() or own.resolve().parent.name.startswith("archive-v")
    return os.pathsep.join(
        entry for entry in os.get_exec_path() if not (is_tool and Path(entry) == own / "bin")
    )
