"""Asks a pipeline that is served over HTTP."""

import asyncio
import logging
import time
from contextlib import aclosing
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx

from ragcheck.config.pipeline import HttpPipeline, PipelineConfig
from ragcheck.errors import RagcheckError
from ragcheck.limits import MAX_REPLY_BYTES
from ragcheck.llm.faults import LONGEST_RETRY_AFTER, retry_after
from ragcheck.pipeline.clock import time_limit
from ragcheck.pipeline.http_reply import ReplyReader
from ragcheck.pipeline.http_request import RequestTemplate
from ragcheck.pipeline.retries import Retries
from ragcheck.pipeline.shapes import clean_text, excerpt
from ragcheck.pipeline.worker.faults import Fault, timed_out, too_large
from ragcheck.pipeline.worker.request import Request

log = logging.getLogger(__name__)

_RETRY_PAUSES = (0.1, 0.3, 1.0, 2.0, 3.0)
_STARTUP_SECONDS = 30
_POLL_SECONDS = 0.25
_MAX_REDIRECTS = 5
_REJECTIONS_TO_STOP = 10
"""A firewall may reject a few adversarial questions. This many, and no answer, is a wrong key or address."""


class _Unavailable(Fault):
    """What a server that is still starting looks like."""


class _Unreachable(_Unavailable):
    """No connection could be made."""


class _RateLimited(Fault):
    """HTTP 429."""


class HttpClient:
    def __init__(self, http: HttpPipeline, config: PipelineConfig) -> None:
        self._template = RequestTemplate(http)
        self._reader = ReplyReader(http)
        self._place = f"The pipeline at {http.url.partition('?')[0]}"
        self._timeout = config.timeout
        self._startup_seconds = config.startup_timeout or _STARTUP_SECONDS
        self._retries = Retries(_RETRY_PAUSES)
        self._client = httpx.AsyncClient(
            timeout=None,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=config.concurrency),
            # A session cookie would carry one case's conversation into the next.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        )
        self._is_up = False
        self._down_since: float | None = None
        self._resume_at = 0.0
        self._answers = 0
        self._rejections = 0
        self._broken: RagcheckError | None = None

    async def start(self) -> None:
        """The first cases find out whether the server is up: no other request is sure to be harmless."""

    async def close(self) -> None:
        await self._client.aclose()

    async def call(self, request: Request) -> dict[str, Any]:
        outgoing = self._template.build(self._client, request)
        spent: list[float] = []
        answers_seen = self._answers

        async def attempt() -> dict[str, Any]:
            nonlocal answers_seen
            while True:
                await asyncio.sleep(self._resume_at - time.monotonic())
                if self._broken:
                    raise self._broken
                try:
                    return await self._exchange(outgoing, spent)
                except Fault as fault:
                    # While other cases get through, a rate limit is only a queue.
                    queued = isinstance(fault, _RateLimited) and self._answers > answers_seen
                    answers_seen = self._answers
                    if not (queued or self._is_starting(fault)):
                        raise
                    spent.pop()
                await asyncio.sleep(_POLL_SECONDS)

        return await self._retries.run(attempt)

    def _is_starting(self, fault: Fault) -> bool:
        if self._is_up or not isinstance(fault, _Unavailable):
            return False
        now = time.monotonic()
        if self._down_since is None:
            self._down_since = now
            log.info("%s is not ready. Waiting up to %g s for it.", self._place, self._startup_seconds)
        if now - self._down_since < self._startup_seconds:
            return True
        if isinstance(fault, _Unreachable):
            waited = f"{self._startup_seconds:g} s (pipeline.startup_timeout)"
            raise self._stop(f"did not come up within {waited}: {fault}")
        return False

    async def _exchange(self, outgoing: httpx.Request, spent: list[float]) -> dict[str, Any]:
        """`spent` holds the seconds of the case's attempts, which share one time limit."""
        try:
            async with time_limit(self._timeout - sum(spent)) as stopwatch:
                try:
                    response, text = await self._fetch(outgoing)
                finally:
                    spent.append(stopwatch.read())
        except TimeoutError:
            raise timed_out(self._timeout) from None
        except httpx.LocalProtocolError as error:
            raise Fault(f"the case does not fit in a header: {error}") from error
        except httpx.HTTPError as error:
            cause = excerpt(str(error)) or type(error).__name__
            if "SSL" in cause and isinstance(error, httpx.ConnectError) and not self._is_up:
                raise self._stop(f"cannot be reached securely: {cause}") from error
            kind = _Unreachable if isinstance(error, httpx.ConnectError) else _Unavailable
            raise kind(f"the connection failed: {cause}", passing=True) from error
        self._is_up |= response.status_code not in (502, 503)
        if not response.is_success:
            raise self._diagnose(response, text)
        self._answers += 1
        reply = self._reader.read(text, response.headers.get("content-type", "").lower())
        return reply | {"seconds": spent[-1]}

    async def _fetch(self, outgoing: httpx.Request) -> tuple[httpx.Response, str]:
        for _ in range(_MAX_REDIRECTS):
            body = bytearray()
            async with aclosing(await self._client.send(outgoing, stream=True)) as response:
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise too_large(MAX_REPLY_BYTES)
            if response.next_request is None or not _is_same_server(outgoing.url, response.next_request.url):
                break
            outgoing = response.next_request
        return response, body.decode(response.encoding or "utf-8", errors="replace").removeprefix("\ufeff")

    def _diagnose(self, response: httpx.Response, text: str) -> Exception:
        status = response.status_code
        said = f"HTTP {status}: {excerpt(text) or response.reason_phrase}"
        if response.is_redirect:
            target = excerpt(response.headers.get("location", ""))
            said = f"HTTP {status}: a redirect to {target} was not followed"
        if status in (408, 429) or status >= 500:
            wait = retry_after(response.headers, "") or 0
            if wait > LONGEST_RETRY_AFTER:
                return Fault(f"the server asks for a wait of {wait:.0f} s: {said}")
            self._resume_at = max(self._resume_at, time.monotonic() + wait)
            kind = {429: _RateLimited, 502: _Unavailable, 503: _Unavailable}.get(status, Fault)
            return kind(said, passing=True)
        self._rejections += status in (403, 404, 405) or response.is_redirect
        if not self._answers and (status == 401 or self._rejections >= _REJECTIONS_TO_STOP):
            setting = "headers" if status in (401, 403) else "url"
            return self._stop(f"rejects the requests. Check pipeline.http.{setting} ({said})")
        return Fault(said)

    def _stop(self, why: str) -> RagcheckError:
        self._broken = RagcheckError(clean_text(f"{self._place} {why}"))
        return self._broken


def _is_same_server(old: httpx.URL, new: httpx.URL) -> bool:
    """Any header may hold a secret, so none may travel further than this."""
    stays = (new.scheme, new.port) == (old.scheme, old.port)
    return new.host == old.host and (stays or (new.scheme, new.port, old.port) == ("https", None, None))
