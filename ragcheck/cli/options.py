"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.config.names import DEFAULT_CONFIG, REPORT_FOLDER

CONFIG = Path(DEFAULT_CONFIG)
OUT = Path(REPORT_FOLDER)

ConfigOption = Annotated[Path, typer.Option("--config", "-c", metavar="FILE", help="The config file.")]
OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The report folder.")]
