"""`ragcheck action`: the steps of `action.yml`. Hidden, since nothing else should call it."""

from enum import StrEnum, auto
from pathlib import Path

import typer


class Step(StrEnum):
    PLAN = auto()
    EVALUATE = auto()
    FINISH = auto()


def action(step: Step, plan: Path | None = None, ending: str = "") -> None:
    """Run one step of the GitHub Action."""
    from ragcheck.github import steps
    from ragcheck.github.inputs import Inputs
    from ragcheck.github.job import Job
    from ragcheck.github.plan import Plan, make_plan

    if step is Step.PLAN:
        make_plan(Job.from_environment(), Inputs.from_environment())
    elif plan is None:
        raise typer.BadParameter("this step needs --plan")
    elif step is Step.EVALUATE:
        steps.evaluate(Plan.read(plan))
    else:
        steps.finish(Job.from_environment(), Plan.read(plan), ending)
