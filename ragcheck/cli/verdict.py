"""How `run` and `merge` end."""

from pathlib import Path

import typer

from ragcheck.cli.console import say
from ragcheck.config.load import load_config
from ragcheck.records.result import Result
from ragcheck.report.terminal import render_terminal


def announce(result: Result, config_path: Path, out: Path) -> None:
    say(render_terminal(result))
    say(f"Report: {out / 'report.html'}")
    history = load_config(config_path).history
    if history and not result.run.only and not result.run.base:
        from ragcheck.github.history import append_record

        append_record(config_path.parent / history, result)
    raise typer.Exit(result.exit_code)
