"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.config.names import DEFAULT_CONFIG, REPORT_FOLDER

CONFIG = Path(DEFAULT_CONFIG)
OUT = Path(REPORT_FOLDER)

ConfigOption = Annotated[Path, typer.Option("--config", "-c", metavar="FILE", help="The config file.")]
OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The report folder.")]
BaseRefOption = Annotated[
    str | None,
    typer.Option(metavar="REF", help="Judge a change: use this commit's rules and baseline."),
]
OnlyOption = Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this case. Can be repeated.")]
NoCacheOption = Annotated[
    bool, typer.Option("--no-cache", help="Judge afresh: reuse no cached or baseline score.")
]
HidePassagesOption = Annotated[
    bool, typer.Option("--hide-passages", help="Keep passages and quotes out of all reports.")
]
