"""`ragcheck validate`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli.console import say, warn
from ragcheck.cli.json_output import say_json
from ragcheck.cli.options import CONFIG, ConfigOption


def validate(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A dataset or a config. By default, the config's dataset."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help='Print {"cases": [...]} and nothing else.')] = False,
    config: ConfigOption = CONFIG,
) -> None:
    """Read a dataset, and say how it was understood and what it lacks."""
    from ragcheck.config.load import is_config, load_config
    from ragcheck.golden.flat import as_row
    from ragcheck.golden.load import load_configured, load_dataset
    from ragcheck.golden.summary import describe

    if file and is_config(file):
        config, file = file, None
    if file and config == CONFIG and not config.exists():
        # With nothing to say that the answers are recorded, a lone `answer` column is the expert's.
        dataset = load_dataset([str(file)], Path(), columns={}, has_pipeline=True)
    else:
        settings = load_config(config)
        if file:
            settings = settings.model_copy(update={"dataset": (os.path.relpath(file, config.parent),)})
        dataset = load_configured(config, settings)
    if not as_json:
        say("\n".join(describe(dataset)))
        return
    for note in dataset.mapping_notes:
        warn(note)
    rows = [
        as_row(case, defaults=True) | (case.origin.model_dump(exclude_none=True) if case.origin else {})
        for case in dataset.cases
    ]
    say_json({"cases": rows})
