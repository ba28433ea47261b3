"""The one comment that a config has on a pull request, and its one issue for scheduled runs."""

import logging
import re
from typing import Any

from ragcheck.github.api import Api
from ragcheck.github.job import Job
from ragcheck.records.result import Result
from ragcheck.report.markdown import marker
from ragcheck.secrets import redact

log = logging.getLogger(__name__)

_RUN_STAMP = re.compile(r"<!-- run (\d+) -->\s*\Z")


def post_comment(job: Job, config: str, report: str, *, create: bool = True) -> None:
    api = Api(job)
    comments = f"issues/{job.pull_request}/comments"
    ours = _find(api, comments, config)
    if ours is None:
        if create:
            api.send("POST", comments, body=_stamped(job, report))
            log.info("Commented on the pull request.")
    elif not _is_newer(ours, job):
        api.send("PATCH", f"issues/comments/{ours['id']}", body=_stamped(job, report))
        log.info("Updated the pull request's comment.")


def post_issue(job: Job, result: Result, report: str) -> None:
    api = Api(job)
    ours = _find(api, "issues?state=open", result.run.config)
    body = _stamped(job, report)
    if ours is None:
        if not result.passed:
            title = f"ragcheck: the scheduled run of {result.run.config} does not pass"
            api.send("POST", "issues", title=title[:250], body=body)
            log.info("Opened an issue.")
    elif not _is_newer(ours, job):
        closing = {"state": "closed", "state_reason": "completed"} if result.passed else {}
        api.send("PATCH", f"issues/{ours['number']}", body=body, **closing)
        log.info("Closed the issue." if closing else "Updated the issue.")


def _find(api: Api, path: str, config: str) -> Any:
    """Anyone can copy the marker, so the author must match too."""
    by_author = {
        (post.get("user") or {}).get("login", ""): post
        for post in api.each(path)
        if (post.get("body") or "").startswith(marker(config)) and "pull_request" not in post
    }
    return by_author.get(api.own_login(by_author)) if by_author else None


def _stamped(job: Job, report: str) -> str:
    return f"{redact(report)}\n<!-- run {job.run_id} -->"


def _is_newer(post: Any, job: Job) -> bool:
    """Run ids only grow, and a re-run keeps its id."""
    stamp = _RUN_STAMP.search(post["body"])
    newer = stamp is not None and int(stamp[1]) > job.run_id
    if newer:
        log.info("A newer run has already reported, so its report stays.")
    return newer
