"""Sees to it that every run leaves its own reports, and never an earlier run's."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from ragcheck.errors import RagcheckError
from ragcheck.files.git import path_in_repository
from ragcheck.records.judge import NO_JUDGE
from ragcheck.records.result import Result, RunInfo
from ragcheck.report.folder import clear_reports, write_reports
from ragcheck.secrets import redact


async def reported(job: Callable[[], Awaitable[Result]], config_path: Path, out: Path) -> Result:
    clear_reports(out)
    try:
        result = await job()
    except Exception as error:
        cause = str(error) if isinstance(error, RagcheckError) else f"{type(error).__name__}: {error}"
        with suppress(RagcheckError):  # the first error is the one to tell
            run = RunInfo(config=path_in_repository(config_path))
            write_reports(Result(verdict="error", cause=redact(cause), judge=NO_JUDGE, run=run), out)
        raise
    write_reports(result, out)
    return result
