"""`ragcheck review`."""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli.console import say
from ragcheck.cli.options import CONFIG, OUT, ConfigOption, OutOption
from ragcheck.errors import RagcheckError

_SAMPLE = 30


def review(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE", help="Files that reviewers sent back.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=f"How many answers to show: {_SAMPLE}, or all that are flagged."
        ),
    ] = None,
    flagged: Annotated[bool, typer.Option("--flagged", help="Only answers with a flagged sentence.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another number draws another sample.")] = 0,
    config: ConfigOption = CONFIG,
    out: OutOption = OUT,
) -> None:
    """Have people label the last run's answers.

    Without files, writes a page for the reviewers. With their files, prints their agreement, stores the
    labels beside the golden data, and writes a page of the disagreements.
    """
    from ragcheck.review.rounds import hand_out, take_back

    if not files:
        size = sample or (None if flagged else _SAMPLE)
        lines = hand_out(config, out, sample=size, flagged=flagged, seed=seed)
    elif sample or flagged or seed:
        raise RagcheckError("--sample, --flagged and --seed choose answers for a new page. Give no files.")
    else:
        lines = take_back(config, out, files)
    for line in lines:
        say(line)
