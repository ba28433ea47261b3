"""`ragcheck run`, from Python."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ragcheck.config.names import DEFAULT_CONFIG, REPORT_FOLDER
from ragcheck.records.result import Result
from ragcheck.run import evaluation
from ragcheck.run.reporting import reported
from ragcheck.scoring.blocking import run_blocking


def evaluate(
    config: str | os.PathLike[str] = DEFAULT_CONFIG,
    *,
    out: str | os.PathLike[str] | None = REPORT_FOLDER,
    base_ref: str | None = None,
    only: Sequence[str] = (),
    no_cache: bool = False,
    hide_passages: bool = False,
) -> Result:
    """Runs the gate and returns what `result.json` holds. It also works inside a running event loop.

    `out=None` writes no reports. A run that cannot start raises `RagcheckError`.
    """
    request = evaluation.Request(
        config_path=Path(config),
        base_ref=base_ref,
        only=[only] if isinstance(only, str) else only,
        no_cache=no_cache,
        hide_passages=hide_passages,
    )
    job = partial(evaluation.evaluate, request)
    return run_blocking(job() if out is None else reported(job, Path(config), Path(out)))
