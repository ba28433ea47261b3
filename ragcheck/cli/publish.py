"""`ragcheck publish`"""

from typing import Annotated

import typer

from ragcheck.cli.options import OUT, OutOption


def publish(
    out: OutOption = OUT,
    comment: Annotated[bool, typer.Option(help="Keep one comment on the pull request.")] = True,
    issue: Annotated[bool, typer.Option(help="Keep one issue open while scheduled runs fail.")] = True,
    history_branch: Annotated[
        str | None, typer.Option(metavar="BRANCH", help="Add default-branch runs to this data branch.")
    ] = None,
    passages: Annotated[
        bool, typer.Option("--publish-passages", help="Show quotes even if the repository is public.")
    ] = False,
) -> None:
    """Publish a run's result from a GitHub Actions job. Exits 0 whatever the verdict."""
    from ragcheck.errors import RagcheckError
    from ragcheck.github.inputs import Inputs
    from ragcheck.github.job import Job
    from ragcheck.github.publish import publish_result
    from ragcheck.report.folder import read_result

    job, result = Job.from_environment(), read_result(out)
    if not job.repository:
        raise RagcheckError(
            f"GITHUB_REPOSITORY is not set. Outside GitHub Actions, post {out / 'report.md'}."
        )
    inputs = Inputs(comment=comment, issue=issue, history_branch=history_branch, publish_passages=passages)
    publish_result(job, result, inputs)
