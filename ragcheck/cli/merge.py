"""`ragcheck merge`"""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli import options
from ragcheck.cli.progress import showing_progress


def merge(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Folders that hold the shards.")],
    config: options.ConfigOption = options.CONFIG,
    out: options.OutOption = options.OUT,
    base_ref: options.BaseRefOption = None,
    hide_passages: options.HidePassagesOption = False,
) -> None:
    """Join the shards of a run and give the verdict."""
    import asyncio

    from ragcheck.cli.verdict import announce
    from ragcheck.run import shards
    from ragcheck.run.evaluation import Request
    from ragcheck.run.reporting import reported

    with showing_progress() as progress:
        request = Request(
            config_path=config, base_ref=base_ref, hide_passages=hide_passages, progress=progress
        )
        result = asyncio.run(reported(lambda: shards.merge(request, folders), config, out))
    announce(result, config, out)
