"""`ragcheck run`"""

from typing import Annotated

import typer

from ragcheck.cli import options
from ragcheck.cli.console import say, warn
from ragcheck.cli.progress import showing_progress


def run(
    config: options.ConfigOption = options.CONFIG,
    out: options.OutOption = options.OUT,
    base_ref: options.BaseRefOption = None,
    only: options.OnlyOption = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Run one share of the cases, for `merge`.")
    ] = None,
    no_cache: options.NoCacheOption = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Ask the pipeline, and print what judging would cost.")
    ] = False,
    hide_passages: options.HidePassagesOption = False,
) -> None:
    """Score the golden cases and give the verdict."""
    import asyncio

    from ragcheck.cli.verdict import announce
    from ragcheck.records.figures import count
    from ragcheck.run.evaluation import Request, estimate, evaluate
    from ragcheck.run.reporting import reported
    from ragcheck.run.shards import run_shard

    with showing_progress() as progress:
        request = Request(
            config_path=config,
            base_ref=base_ref,
            only=only or (),
            no_cache=no_cache,
            hide_passages=hide_passages,
            progress=progress,
        )
        if dry_run:
            cases, to_judge, usage, failures = asyncio.run(estimate(request))
            say(
                f"A run would judge {to_judge} of {count(cases, 'case')}: "
                f"about {count(usage.requests, 'request')}, "
                f"{usage.input_tokens:,} input tokens and {usage.output_tokens:,} output tokens.\n"
                "A second look can add up to twice a full run. Nothing was sent to the judge."
            )
            if failures:
                why = "." if hide_passages else f": {failures[0]}"
                warn(f"warning: {len(failures)} of {cases} cases got no answer to judge{why}")
            return
        if shard is not None:
            path, done = asyncio.run(run_shard(request, shard, out))
            say(f"Wrote {count(len(done.trials), 'trial')} to {path}. `ragcheck merge` gives the verdict.")
            return
        result = asyncio.run(reported(lambda: evaluate(request), config, out))
    announce(result, config, out)
