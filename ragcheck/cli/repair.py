"""`ragcheck repair`."""

from typing import Annotated

import typer

from ragcheck.cli.console import say
from ragcheck.cli.json_output import say_json
from ragcheck.cli.options import CONFIG, OUT, ConfigOption, OnlyOption, OutOption
from ragcheck.errors import RagcheckError


def repair(
    only: OnlyOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the repaired answers as JSON.")] = False,
    config: ConfigOption = CONFIG,
    out: OutOption = OUT,
) -> None:
    """Rewrite the last run's flagged sentences, and write a diff to read.

    Changes neither the verdict nor the golden data.
    """
    import asyncio

    from ragcheck.records.figures import count
    from ragcheck.review.repair_run import DIFF_NAME, outcome, repair_run

    repairs = asyncio.run(repair_run(config, out, only or ()))
    statuses = [one.status for one in repairs.values()]
    if as_json:
        say_json({"repairs": [{"id": name, **one.model_dump()} for name, one in repairs.items()]})
    elif repairs:
        for name, one in repairs.items():
            say(f"{name}: {outcome(one)}")
        total = count(len(repairs), "flagged answer")
        say(f"Repaired {statuses.count('repaired')} of {total}. Read {out / DIFF_NAME}.")
    else:
        say("The last run flagged no sentence, so there is nothing to repair.")
    if "error" in statuses:
        raise RagcheckError(f"{count(statuses.count('error'), 'answer')} could not be rewritten or judged.")
