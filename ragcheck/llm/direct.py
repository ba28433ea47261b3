"""Chat requests over plain HTTP, for all but the `ragas` engine: LangChain takes a second to import."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
from pydantic import BaseModel, Field, ValidationError

from ragcheck.llm.endpoint import Endpoint
from ragcheck.llm.faults import connection_fault, diagnose, not_a_reply
from ragcheck.llm.transport import CONNECT_SECONDS, Completion


class _Part(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    """Mistral's reasoning models give a list, with the thinking in a part that has no `text`."""
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class DirectTransport:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        url = urlsplit(endpoint.url)
        self._url = url._replace(path=f"{url.path}/chat/completions").geturl()
        authorization = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        self._http = httpx.AsyncClient(
            headers={"Content-Type": "application/json", **authorization},
            timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            follow_redirects=True,
        )

    async def chat(self, instructions: str | None, prompt: str, fields: Mapping[str, Any]) -> Completion:
        said = {"system": instructions, "user": prompt}
        messages = [{"role": role, "content": text} for role, text in said.items() if text]
        request = json.dumps({"model": self._endpoint.model, "messages": messages, **fields})
        try:
            response = await self._http.post(self._url, content=request)
        except httpx.RequestError as error:
            raise connection_fault(error, self._endpoint) from None
        if not response.is_success:
            body = response.text
            with suppress(ValueError):
                body = response.json()
            raise diagnose(response.status_code, body, response.headers, self._endpoint, prompt)
        try:
            reply = _Reply.model_validate_json(response.content)
        except ValidationError:
            raise not_a_reply() from None
        choice, usage = reply.choices[0], reply.usage or _Usage()
        content = choice.message.content or ""
        return Completion(
            text=content if isinstance(content, str) else "".join(part.text for part in content),
            finish_reason=choice.finish_reason,
            refused=bool(choice.message.refusal),
            input_tokens=usage.prompt_tokens,
            output_tokens=usage.completion_tokens,
        )

    async def aclose(self) -> None:
        await self._http.aclose()
