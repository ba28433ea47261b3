"""`ragcheck baseline`"""

import sys
from typing import Annotated

import typer

from ragcheck.cli import options
from ragcheck.cli.console import say, warn
from ragcheck.cli.progress import showing_progress


def baseline(
    config: options.ConfigOption = options.CONFIG,
    reason: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Why a lower bar is right. Reviewers see it.")
    ] = None,
    only: options.OnlyOption = None,
    no_cache: options.NoCacheOption = False,
    hide_passages: options.HidePassagesOption = False,
) -> None:
    """Record the scores that later runs are compared with."""
    import asyncio

    from ragcheck.records.figures import count, some_of
    from ragcheck.report.terminal import render_tables
    from ragcheck.report.wording import cost_text
    from ragcheck.run.evaluation import Request
    from ragcheck.run.recording import draft_baseline

    with showing_progress() as progress:
        request = Request(
            config_path=config,
            only=only or (),
            no_cache=no_cache,
            hide_passages=hide_passages,
            progress=progress,
        )
        draft = asyncio.run(draft_baseline(request, over_damaged=bool(reason)))
    result = draft.result
    say(f"{render_tables(result)}\n\nJudge: {result.judge}; {cost_text(result)}")
    if draft.lowered and not reason and sys.stdin.isatty():
        say(f"This is worse than the baseline: {some_of([edit.subject for edit in draft.lowered])}.")
        reason = typer.prompt("Why is that right? (Enter keeps the old baseline)", "", show_default=False)
    draft.save(reason)

    for finding in result.findings:
        if finding.rule in ("threshold", "contract", "critical"):
            warn(f"warning: `ragcheck run` will still fail: {finding.message}")
    entries = draft.baseline.cases
    depth = max(len(entries[case.id].samples) for case in result.cases)
    say(f"Recorded {count(len(result.cases), 'case')}, {count(depth, 'sample')} each. Commit {draft.path}.")
