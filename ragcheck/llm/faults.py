"""What can go wrong with a request, and what an error from a server means."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from ragcheck.errors import RagcheckError
from ragcheck.llm.endpoint import Endpoint
from ragcheck.secrets import redact

FILTERED = "blocked by the provider's filter"
LONGEST_RETRY_AFTER = 120
_LONGEST_QUOTE = 300
_ECHO = 24

_QUOTA = re.compile(
    r"insufficient_quota|credit[_ ]balance|(spend|usage)_limit_exceeded|billing_hard_limit|PerDay"
)
_FILTER = re.compile(r"content_filter|content_policy|ResponsibleAIPolicyViolation")
_BAD_KEY = re.compile(
    r"API[_ ]key[_ ](not valid|invalid)|invalid_api_key|pass a valid API key", re.IGNORECASE
)
_BAD_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|(invalid|unknown) model|model.{0,100}(not found|does not exist)",
    re.IGNORECASE,
)
# Gemini puts the wait in the body.
_RETRY_DELAY = re.compile(r'"retryDelay": "(\d+(?:\.\d+)?)s"')


class NoReply(Exception):
    """One request has failed for good. The run goes on."""


class Rejected(NoReply):
    """The server will not take the request as it stands."""

    def __init__(self, reason: str, complaint: str) -> None:
        super().__init__(reason)
        self.complaint = complaint


class Fault(Exception):
    """A fault that may pass."""

    attempts = 13
    """When 30% of requests fail, 13 attempts lose one request in six million."""
    longest_wait = 3.0

    def __init__(self, reason: str, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class RateLimited(Fault):
    longest_wait = 15.0
    """So that the attempts outlast a limit by the minute."""


class TimedOut(Fault):
    attempts = 4


class Unreachable(Fault):
    """No connection could be made."""


class InvalidReply(Fault):
    """Whole JSON, but not what was asked for. A model tends to repeat that, and each attempt is paid for."""

    attempts = 6
    longest_wait = 0.2


def quote(text: str, sent: str = "") -> str:
    """A server's words, fit for a public report: short, and ending where they start to echo what was sent."""
    # Redacted before it is cut, since a cut could split a secret.
    words = " ".join(redact(text).split())[:_LONGEST_QUOTE]
    for start in range(len(words) - _ECHO + 1):
        if words[start : start + _ECHO] in sent:
            return f"{words[:start]}…"
    return words


def diagnose(
    status: int, body: object, headers: Mapping[str, str], endpoint: Endpoint, sent: str
) -> Exception:
    """The exception that says what an HTTP error means: stop the run, give up the request, or try again."""
    whole = json.dumps(body)
    error = _error_in(body)
    message = quote(str(error.get("message") or body), sent)
    said = f"HTTP {status}: {message}"
    place = f"The judge at {endpoint.address}"
    if status == 402 or (status < 500 and _QUOTA.search(whole)):
        return RagcheckError(f"{place} has no quota left for the key in {endpoint.key_env} ({said})")
    if status in (408, 409, 429) or (status >= 500 and status != 501):
        wait = retry_after(headers, whole)
        if wait is not None and wait > LONGEST_RETRY_AFTER:
            return RagcheckError(f"{place} asks for a wait of {wait:.0f} s. Run again later ({said})")
        return (RateLimited if status == 429 else Fault)(said, wait)
    if _FILTER.search(whole):
        return NoReply(f"{FILTERED} ({said})")
    if status in (401, 403) or _BAD_KEY.search(whole):
        problem = "refused the key in" if endpoint.key else "needs a key, and there is none in"
        return RagcheckError(f"{place} {problem} {endpoint.key_env} ({said})")
    if status in (404, 405, 501) or _BAD_MODEL.search(message) or _BAD_MODEL.search(str(error.get("code"))):
        advice = (
            f"Check `{endpoint.settings}model` and `{endpoint.settings}base_url`, which often ends in /v1"
        )
        if "embedding" in endpoint.settings:
            advice += ", or set `judge.embedding_model: local`"
        return RagcheckError(f"{place} does not serve `{endpoint.model}`. {advice} ({said})")
    return Rejected(f"the judge rejected the request ({said})", f"{error.get('param') or ''} {message}")


def connection_fault(error: BaseException, endpoint: Endpoint) -> Fault:
    cause = quote(str(error)) or type(error).__name__
    # By name, because the OpenAI SDK has its own fork of httpx.
    if type(error).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError"):
        return Unreachable(
            f"Cannot reach the judge at {endpoint.address} ({cause}). "
            f"Check `{endpoint.settings}base_url`, and that the server is running."
        )
    return Fault(f"the connection to the judge was lost: {cause}")


def not_a_reply() -> Fault:
    return Fault("the judge's server answered, but not as OpenAI's API does; check `judge.base_url`")


def _error_in(body: object) -> Mapping[str, object]:
    match body:
        case [first, *_] | {"error": first}:
            return _error_in(first)
        case dict():
            return body
    return {"message": body}


def retry_after(headers: Mapping[str, str], body: str) -> float | None:
    """The seconds that a server asks us to wait."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return float(delay[1]) if (delay := _RETRY_DELAY.search(body)) else None
