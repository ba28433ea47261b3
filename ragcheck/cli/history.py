"""`ragcheck history`"""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli.console import say
from ragcheck.cli.options import CONFIG, OUT, ConfigOption

_CHART = OUT / "history.svg"


def history(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A history file. Default: the config's `history`.")
    ] = None,
    config: ConfigOption = CONFIG,
    branch: Annotated[
        str | None, typer.Option("--branch", metavar="BRANCH", help="Read this data branch of `origin`.")
    ] = None,
    svg: Annotated[Path, typer.Option("--svg", metavar="FILE", help="Where to draw the chart.")] = _CHART,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N runs.")] = None,
) -> None:
    """Print the metrics over time, and draw them."""
    from ragcheck.files.write import make_ignored_folder, refuse_foreign_file, write_atomically
    from ragcheck.github.history_source import load_history
    from ragcheck.report.trend import render_table
    from ragcheck.report.trend_chart import SIGNATURE, render_chart

    records = load_history(config, file, branch)[-last if last else 0 :]
    refuse_foreign_file(svg, SIGNATURE)
    if svg == _CHART:
        make_ignored_folder(OUT)
    write_atomically(svg, render_chart(records))
    say(render_table(records))
    say(f"\nChart: {svg}")
