"""Tells GitHub about a result. Nothing that fails here changes the verdict."""

import json
import logging
import posixpath
from collections.abc import Callable

from ragcheck.errors import RagcheckError
from ragcheck.github import runner
from ragcheck.github.api import patiently
from ragcheck.github.history_branch import push_record
from ragcheck.github.inputs import Inputs
from ragcheck.github.job import Job
from ragcheck.github.posts import post_comment, post_issue
from ragcheck.records.metrics import METRICS
from ragcheck.records.result import Result
from ragcheck.report import wording
from ragcheck.report.markdown import render_markdown, render_not_affected
from ragcheck.report.privacy import without_passages

log = logging.getLogger(__name__)

_CASES_ANNOTATED = 9
"""GitHub shows ten errors a step, and one is the verdict."""


def publish_result(job: Job, result: Result, inputs: Inputs) -> None:
    _set_outputs(result)
    if not (inputs.publish_passages or job.private):
        result = without_passages(result)
    report = render_markdown(result, run_url=job.run_url, drift=job.scheduled)
    runner.add_summary(report)
    _annotate(result)
    if inputs.shard or inputs.record_baseline:  # neither judges anything
        return
    if inputs.comment and job.pull_request:
        _comment(job, result.run.config, report, create=True)
    if inputs.issue and job.scheduled:
        _try("update the issue", "Give the job `issues: write`.", lambda: post_issue(job, result, report))
    if (branch := inputs.history_branch) and job.on_default_branch and result.cases:
        remedy = "Give the job `contents: write`, and name a branch that holds nothing else."
        _try("add to the history", remedy, lambda: push_record(job, inputs.root, branch, result))


def publish_not_affected(job: Job, config: str, *, comment: bool) -> None:
    """Starts no comment, but one about an earlier push must not stand."""
    log.info("Not affected: the change touches none of `paths`, nor ragcheck's own files.")
    report = render_not_affected(config)
    runner.add_summary(report)
    if comment:
        _comment(job, config, report, create=False)


def _set_outputs(result: Result) -> None:
    """An incomplete mean is left empty: a later step would take it for the whole."""
    means = {
        name: None if summary.errors else summary.mean for name, summary in wording.summaries(result).items()
    }
    runner.set_outputs(
        {"verdict": result.verdict, "pass_rate": result.pass_rate, "metrics": json.dumps(means)}
        | {name: means.get(name) for name in METRICS}
    )


def _annotate(result: Result) -> None:
    if result.passed:
        return
    runner.annotate("error", wording.headline(result))
    for case in wording.cases_at_fault(result)[:_CASES_ANNOTATED]:
        if case.origin:
            runner.annotate(
                "error",
                "; ".join([wording.fault_text(case), *wording.fault_details(case)]),
                title=f"ragcheck: {case.id}",
                file=posixpath.normpath(
                    posixpath.join(posixpath.dirname(result.run.config), case.origin.file)
                ),
                line=None if case.origin.sheet else case.origin.line,
            )


def _comment(job: Job, config: str, report: str, *, create: bool) -> None:
    remedy = (
        "The report is in the job summary. Give the job `pull-requests: write`, or set `comment: false`. "
        "A fork's pull request always has a read-only token."
    )
    _try("comment", remedy, lambda: post_comment(job, config, report, create=create))


def _try(action: str, remedy: str, errand: Callable[[], None]) -> None:
    try:
        patiently(errand)
    except RagcheckError as error:
        runner.annotate("warning", f"Could not {action} ({error}). The verdict stands. {remedy}")
