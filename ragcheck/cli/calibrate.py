"""`ragcheck calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli.console import say
from ragcheck.cli.json_output import say_json
from ragcheck.cli.options import CONFIG, ConfigOption
from ragcheck.cli.progress import showing_progress
from ragcheck.errors import RagcheckError


def calibrate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="Labelled answers. Default: those that `review` settled, else the built-in set.",
        ),
    ] = None,
    judge: Annotated[
        list[str] | None,
        typer.Option(
            "--judge",
            metavar="JUDGE",
            help="local, ragas:MODEL, audit:MODEL or a config file; repeat it. Default: the config's judge.",
        ),
    ] = None,
    builtin: Annotated[
        bool, typer.Option("--builtin", help="Use the built-in set of planted errors.")
    ] = False,
    price: Annotated[
        list[str] | None,
        typer.Option(metavar="MODEL=IN/OUT", help="The price of a million tokens; repeat it for each model."),
    ] = None,
    repeat: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many answers are judged twice, for repeatability.")
    ] = 40,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of the table.")] = False,
    config: ConfigOption = CONFIG,
) -> None:
    """Measure judges against labelled answers, and name the one to use."""
    import asyncio

    from ragcheck.review.calibrate import calibrate as measure
    from ragcheck.review.calibration_table import render_calibration
    from ragcheck.review.contenders import choose_judges, choose_labels
    from ragcheck.review.faithfulness import optional_config

    project = optional_config(config)
    source, answers = choose_labels(files or (), builtin, config, project)
    contenders = choose_judges(judge or (), price or (), config, project)
    with showing_progress() as progress:
        calibration = asyncio.run(measure(source, answers, contenders, repeat, progress))
    if as_json:
        say_json(calibration.model_dump())
    else:
        say(render_calibration(calibration))
    if silent := [one.name for one in calibration.judges if not one.agreement.of]:
        raise RagcheckError(f"{' and '.join(silent)} scored no answer.")
