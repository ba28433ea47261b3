"""Builds each case's HTTP request from the config's templates."""

import json
import re
from base64 import b64encode
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

import httpx

from ragcheck.config.pipeline import HttpPipeline
from ragcheck.errors import RagcheckError
from ragcheck.pipeline.environment import pipeline_environment
from ragcheck.pipeline.worker.faults import Fault
from ragcheck.pipeline.worker.request import Request, asks_question
from ragcheck.pipeline.worker.values import as_text
from ragcheck.secrets import remember

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SECRET_PART = re.compile(r"(?:^(?:Bearer|Basic|Token) |[?&][\w-]+=)([^\s&]+)", re.IGNORECASE)
_LOOKS_LIKE_JSON = re.compile(r'\s*[{\[]\s*"')
_FORM = "application/x-www-form-urlencoded"


class RequestTemplate:
    def __init__(self, config: HttpPipeline) -> None:
        environment = pipeline_environment()
        self._url: str = _expand(config.url, environment)
        self._body = _expand(_parse_json_text(config.body), environment)
        self._asks_in_url = asks_question(self._url)
        self._method = config.method or ("GET" if self._asks_in_url and self._body is None else "POST")
        self._headers = _checked_headers(_expand(config.headers, environment))
        _check_url(self._url)
        if self._body is not None and not self._asks_in_url and not asks_question(json.dumps(self._body)):
            raise RagcheckError(
                'pipeline.http.body does not hold the question. Put in "{{question}}", in quotes.'
            )
        if self._method == "GET" and not isinstance(self._body, dict | None):
            raise RagcheckError(
                "With GET, pipeline.http.body must hold `key: value` pairs for the query string."
            )

    def build(self, client: httpx.AsyncClient, request: Request) -> httpx.Request:
        try:
            return self._build(client, request)
        except httpx.InvalidURL as error:
            raise Fault(f"the case does not fit in the URL: {error}") from error

    def _build(self, client: httpx.AsyncClient, request: Request) -> httpx.Request:
        url = httpx.URL(request.fill(self._url, partial(quote, safe="")))
        headers = httpx.Headers({name: request.fill(value) for name, value in self._headers.items()}, "utf-8")
        if self._body is None and self._asks_in_url:
            return client.build_request(self._method, url, headers=headers)
        body = request.payload if self._body is None else request.fill_data(self._body)
        if isinstance(body, dict) and (self._method == "GET" or _FORM in headers.get("content-type", "")):
            pairs = {name: as_text(value) for name, value in body.items()}
            if self._method == "GET":
                return client.build_request("GET", url.copy_merge_params(pairs), headers=headers)
            return client.build_request(self._method, url, headers=headers, data=pairs)
        if isinstance(self._body, str) and _FORM in headers.get("content-type", ""):
            body = request.fill(self._body, partial(quote, safe=""))
        elif isinstance(body, str) and "json" in headers.get("content-type", ""):
            body = json.dumps(body)
        headers.setdefault(
            "content-type", "text/plain; charset=utf-8" if isinstance(body, str) else "application/json"
        )
        return client.build_request(self._method, url, headers=headers, content=as_text(body))


def _parse_json_text(body: Any) -> Any:
    """A body written as JSON text is filled in as data, so that a quote in a question cannot break it."""
    if not isinstance(body, str):
        return body
    with suppress(ValueError):
        return json.loads(body)
    if _LOOKS_LIKE_JSON.match(body):
        raise RagcheckError(
            'pipeline.http.body is not valid JSON. A placeholder needs quotes: "{{question}}".'
        )
    return body


def _expand(template: Any, environment: dict[str, str]) -> Any:
    def value_of(match: re.Match[str]) -> str:
        if not (value := environment.get(match[1], "").strip()):
            raise RagcheckError(
                f"pipeline.http needs the environment variable {match[1]}, which is unset or empty. "
                "GitHub's tokens are never passed to a pipeline."
            )
        # A server may echo only the token of `Bearer TOKEN`, or only the key in a URL.
        for secret in (value, *_SECRET_PART.findall(value)):
            remember(secret)
        return value

    if isinstance(template, dict):
        return {key: _expand(item, environment) for key, item in template.items()}
    if isinstance(template, list):
        return [_expand(item, environment) for item in template]
    return _VARIABLE.sub(value_of, template) if isinstance(template, str) else template


def _checked_headers(headers: dict[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        if not (value.isascii() and value.isprintable() and re.fullmatch(r"[\w-]+", name, re.ASCII)):
            raise RagcheckError(f"pipeline.http.headers: `{name}` holds a character that a header cannot.")
    return {name: value.strip() for name, value in headers.items()}


def _check_url(text: str) -> None:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(text)
        if url.scheme in ("http", "https") and url.host:
            remember(url.password)
            remember(b64encode(f"{url.username}:{url.password}".encode()).decode())
            return
    raise RagcheckError("pipeline.http.url must be an address that starts with http:// or https://.")
