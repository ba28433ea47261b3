"""Finds the history that `ragcheck history` is asked for."""

from pathlib import Path

from ragcheck.config.load import load_config
from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.errors import RagcheckError
from ragcheck.files.git import path_in_repository, repository_root
from ragcheck.files.read import read_text
from ragcheck.github.history import parse_history
from ragcheck.github.history_branch import read_branch
from ragcheck.github.job import Job
from ragcheck.records.history import HistoryRecord


def load_history(config_path: Path, file: Path | None, branch: str | None) -> list[HistoryRecord]:
    """One config's records, oldest first, and at least one."""
    if branch and file:
        raise RagcheckError("Give a file or --branch, not both.")
    if branch:
        source = f"the branch `{branch}` of `origin`"
        text = read_branch(Job.from_environment(), repository_root(config_path.parent), branch)
    else:
        file = file or _configured_file(config_path)
        source, text = str(file), read_text(file)
    records = parse_history(text, source)
    configs = sorted({record.config for record in records})
    if not configs:
        raise RagcheckError(f"There are no runs in {source} yet.")
    if len(configs) == 1 and (file or config_path == Path(DEFAULT_CONFIG)):
        return records
    wanted = path_in_repository(config_path)
    if wanted not in configs:
        raise RagcheckError(f"No run in {source} is of {wanted}. Choose with -c: {', '.join(configs)}.")
    return [record for record in records if record.config == wanted]


def _configured_file(config_path: Path) -> Path:
    if name := load_config(config_path).history:
        return config_path.parent / name
    raise RagcheckError(
        f"{config_path} keeps no history. Add `history: history.jsonl` to it, or name a file or --branch."
    )
