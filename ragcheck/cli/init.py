"""`ragcheck init`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli.console import say
from ragcheck.cli.options import CONFIG, ConfigOption


def init(
    dataset: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The dataset. By default, the likeliest one in this folder."),
    ] = None,
    config: ConfigOption = CONFIG,
) -> None:
    """Write a config, workflows and, if there is no dataset yet, starter cases. Overwrites nothing."""
    from ragcheck.files.git import repository_root
    from ragcheck.files.write import write_atomically
    from ragcheck.github.scaffold import UNKNOWN_ACTION, installed_action, workflow_files
    from ragcheck.golden.starter import STARTER_PIPELINE, starter_files

    files = {config: ""} if config.exists() else starter_files(config, dataset)
    folder = config.parent.resolve()
    root = repository_root(next(filter(Path.is_dir, (folder, *folder.parents))))
    for name, text in workflow_files(Path(os.path.relpath(folder / config.name, root)).as_posix()).items():
        files[Path(os.path.relpath(root / name))] = text
    for path, text in files.items():
        if os.path.lexists(path):
            say(f"Kept  {path}, which was already there")
        else:
            write_atomically(path, text)
            say(f"Wrote {path}")

    option = "" if config == CONFIG else f" -c {config}"
    steps = [
        f"Score the cases: ragcheck run{option}",
        f"Record a baseline, and commit it: ragcheck baseline{option}",
    ]
    if (pipeline := config.parent / STARTER_PIPELINE) in files:
        steps.insert(0, f"The dataset has no recorded answers, so fill in answer() in {pipeline}.")
    if installed_action() == UNKNOWN_ACTION:
        steps.append(f"In .github/workflows, replace {UNKNOWN_ACTION} with ragcheck's repository and commit.")
    say("\nNext:\n" + "\n".join(f"  {number}. {step}" for number, step in enumerate(steps, 1)))
