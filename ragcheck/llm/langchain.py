"""The `ragas` engine's requests, through langchain-openai. Slow to import, so loaded with the first."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import openai
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_openai import ChatOpenAI, OpenAIEmbeddings
from pydantic import SecretStr

from ragcheck.llm.endpoint import Endpoint
from ragcheck.llm.faults import connection_fault, diagnose, not_a_reply
from ragcheck.llm.transport import CONNECT_SECONDS, Completion

# Its advice on errors is meant for those who call LangChain themselves.
warnings.filterwarnings("ignore", category=UserWarning, module="langchain_openai")


class LangChainTransport:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        url = urlsplit(endpoint.url)
        # The SDK demands a key even where the server does not.
        self._key = SecretStr(endpoint.key or "none")
        self._sdk = openai.AsyncOpenAI(
            base_url=url._replace(query="").geturl(),
            default_query=dict(parse_qsl(url.query)),
            api_key=self._key.get_secret_value(),
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),
        )

    async def chat(self, instructions: str | None, prompt: str, fields: Mapping[str, Any]) -> Completion:
        messages: list[BaseMessage] = [SystemMessage(instructions)] if instructions else []
        with self._diagnosed(prompt):
            # `ainvoke` would add LangChain's callbacks, and with them tracing to LangSmith when the user's
            # environment turns it on. As `extra_body`, the fields are sent as they are for every model.
            result = await self._chat._agenerate([*messages, HumanMessage(prompt)], extra_body=fields)
            generation = result.generations[0]
        message = generation.message
        usage = message.usage_metadata if isinstance(message, AIMessage) else None
        return Completion(
            text=message.text,
            finish_reason=(generation.generation_info or {}).get("finish_reason"),
            refused=bool(message.additional_kwargs.get("refusal")),
            input_tokens=usage["input_tokens"] if usage else None,
            output_tokens=usage["output_tokens"] if usage else None,
        )

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        with self._diagnosed(" ".join(texts)):
            return await self._embeddings.aembed_documents(list(texts))

    async def aclose(self) -> None:
        await self._sdk.close()

    @cached_property
    def _chat(self) -> ChatOpenAI:
        completions = self._sdk.chat.completions
        return ChatOpenAI(
            model=self._endpoint.model,
            api_key=self._key,
            client=completions,
            async_client=completions,
            use_responses_api=False,
        )

    @cached_property
    def _embeddings(self) -> OpenAIEmbeddings:
        return OpenAIEmbeddings(
            model=self._endpoint.model,
            openai_api_key=self._key,
            client=self._sdk.embeddings,
            async_client=self._sdk.embeddings,
            openai_api_type=None,
            # The check downloads a vocabulary and sends token arrays, which only OpenAI takes.
            check_embedding_ctx_length=False,
        )

    @contextmanager
    def _diagnosed(self, sent: str) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise diagnose(
                error.status_code, error.body, error.response.headers, self._endpoint, sent
            ) from None
        except openai.APIConnectionError as error:
            cause: BaseException = error
            while isinstance(cause, openai.OpenAIError) and cause.__cause__:
                cause = cause.__cause__
            raise connection_fault(cause, self._endpoint) from None
        except (ValueError, TypeError, LookupError, AttributeError, openai.OpenAIError):
            # This is how the libraries meet HTTP 200 with a body that is not a reply.
            raise not_a_reply() from None
