"""Finds the commit that a change is judged against, and fetches it if the checkout lacks it."""

from pathlib import Path

from ragcheck.errors import RagcheckError
from ragcheck.files.git import GitFailed, ask_git, git
from ragcheck.github.job import Job


def find_base(job: Job, root: Path) -> str:
    try:
        wanted = _test_merge_base(job, root) or _named_base(job, root)
        return _local_commit(root, wanted) or _fetch(job, root, wanted)
    except GitFailed as error:
        raise RagcheckError(
            "Cannot read the commit that this change is based on. Give the job `contents: read`, "
            f"or check out with `fetch-depth: 0`.\n{error}"
        ) from error


def _test_merge_base(job: Job, root: Path) -> str | None:
    """The event's `base.sha` can be older than the commit that GitHub built the test merge on."""
    head = git(root, "rev-parse", "HEAD")
    # The last condition: a pull request's own tip can be a merge too.
    if not job.pull_request or head != job.sha or head == job.lookup("pull_request", "head", "sha"):
        return None
    # A shallow checkout hides the parents from `HEAD^1`, but the raw commit lists them.
    headers = git(root, "cat-file", "commit", "HEAD").partition("\n\n")[0].split("\n")
    parents = [line.removeprefix("parent ") for line in headers if line.startswith("parent ")]
    return parents[0] if len(parents) == 2 else None


def _named_base(job: Job, root: Path) -> str:
    if sha := job.lookup("merge_group", "base_sha") or job.lookup("pull_request", "base", "sha"):
        return str(sha)
    if branch := job.lookup("pull_request", "base", "ref"):
        return _local_commit(root, f"refs/remotes/origin/{branch}") or f"refs/heads/{branch}"
    raise RagcheckError(f"The `{job.event}` event names no base commit, so the change cannot be judged.")


def _local_commit(root: Path, name: str) -> str | None:
    return ask_git(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")


def _fetch(job: Job, root: Path, name: str) -> str:
    # A depth would make a full clone shallow.
    depth = ["--depth=1"] if git(root, "rev-parse", "--is-shallow-repository") == "true" else []
    options = ["--quiet", "--no-tags", "--no-recurse-submodules", *depth]
    git(root, "fetch", *options, "--", "origin", name, env=job.git_credentials)
    return git(root, "rev-parse", "FETCH_HEAD")
