"""The little of GitHub's REST API that ragcheck uses."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx

from ragcheck.errors import RagcheckError
from ragcheck.github.job import Job
from ragcheck.report.plain import clip

WORKFLOW_LOGIN = "github-actions[bot]"
_TIMEOUT_SECONDS = 20
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 60

T = TypeVar("T")


class ApiFailed(RagcheckError):
    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """Seconds until another try can help. None when GitHub refused for good."""


class Api:
    def __init__(self, job: Job) -> None:
        self._job = job

    def send(self, method: str, path: str, **body: object) -> Any:
        """`path` is relative to the repository."""
        return self._request(method, self._url(path), body)[0]

    def each(self, path: str) -> Iterator[Any]:
        """The items of a list, over all its pages."""
        url: str | None = str(httpx.URL(self._url(path)).copy_set_param("per_page", 100))
        while url:
            items, url = self._request("GET", url)
            yield from items

    def own_login(self, authors: Collection[str]) -> str:
        """REST names a personal token's owner. Only GraphQL names an App: asked if one is among `authors`."""
        with _unless_refused():
            return str(self._request("GET", f"{self._job.api_url}/user")[0]["login"])
        if any(author.endswith("[bot]") and author != WORKFLOW_LOGIN for author in authors):
            with _unless_refused():
                reply, _ = self._request("POST", self._job.graphql_url, {"query": "{ viewer { login } }"})
                return str(reply["data"]["viewer"]["login"])
        return WORKFLOW_LOGIN

    def _url(self, path: str) -> str:
        return f"{self._job.api_url}/repos/{self._job.repository}/{path}"

    def _request(self, method: str, url: str, body: object = None) -> tuple[Any, str | None]:
        """The reply's JSON, and the address of its next page."""
        if not self._job.token:
            raise ApiFailed("GITHUB_TOKEN is not set")
        if httpx.URL(url).netloc != httpx.URL(self._job.api_url).netloc:
            raise ApiFailed(f"{url} is not on GitHub's own host")
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self._job.token}",
            "User-Agent": "ragcheck",
        }
        try:
            reply = httpx.request(
                method, url, json=body, headers=headers, timeout=_TIMEOUT_SECONDS, follow_redirects=True
            )
            if not reply.is_success:
                raise ApiFailed(f"HTTP {reply.status_code}: {clip(reply.text, 200)}", _wait(reply))
            return reply.json(), reply.links.get("next", {}).get("url")
        except (httpx.HTTPError, ValueError) as error:
            raise ApiFailed(f"{type(error).__name__}: {error}", wait=1) from error


def patiently(errand: Callable[[], T]) -> T:
    """Retries the whole errand, not one request: a POST that timed out may have worked."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return errand()
        except ApiFailed as error:
            if error.wait is None or error.wait > _LONGEST_WAIT_SECONDS:
                raise
            time.sleep(error.wait)
    return errand()


@contextmanager
def _unless_refused() -> Iterator[None]:
    """Lets an outage through: a guess at who we are would start a second comment."""
    try:
        yield
    except (KeyError, TypeError):  # GraphQL refuses with a 200 that lacks the data
        pass
    except ApiFailed as error:
        if error.wait is not None:
            raise


def _wait(reply: httpx.Response) -> float | None:
    if reply.headers.get("retry-after", "").isdigit():
        return float(reply.headers["retry-after"])
    if reply.headers.get("x-ratelimit-remaining") == "0":
        return max(1.0, float(reply.headers.get("x-ratelimit-reset", "inf")) - time.time())
    # A 403 is either a missing permission or a rate limit.
    if reply.status_code == httpx.codes.TOO_MANY_REQUESTS or "rate limit" in reply.text.lower():
        return _LONGEST_WAIT_SECONDS
    return 1 if reply.is_server_error else None
