"""The model client: validated replies and embeddings, never paid for twice.

client = Client(config.judge, config_folder)
session = Session()
reply = await client.ask(Question(prompt, ReplyModel, instructions), session)  # or raises NoReply
spent = session.usage
await client.aclose()
"""

import asyncio
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue

from ragcheck.config.judge import JudgeConfig
from ragcheck.config.names import CACHE_FOLDER
from ragcheck.llm.cache import Cache, cache_key
from ragcheck.llm.chat import Exchange
from ragcheck.llm.endpoint import Endpoint, chat_endpoint
from ragcheck.llm.faults import Fault
from ragcheck.llm.imports import preload
from ragcheck.llm.parameters import Parameters
from ragcheck.llm.question import Question, strict_schema
from ragcheck.llm.reply import M, count_tokens, read_reply
from ragcheck.llm.sender import Sender
from ragcheck.llm.session import Session
from ragcheck.llm.transport import Transport
from ragcheck.records.base import Record
from ragcheck.records.score import Usage

if TYPE_CHECKING:
    from ragcheck.llm.langchain import LangChainTransport


class _Entry(Record):
    reply: JsonValue
    sampled: bool


class Client:
    def __init__(self, config: JudgeConfig, folder: Path) -> None:
        """`folder` is the config's folder. A missing key raises `RagcheckError` at once."""
        self.cache = Cache(folder / CACHE_FOLDER)
        self._endpoint = chat_endpoint(config)
        self._sampling = config.sampling
        self._parameters = Parameters(config)
        self._sender = Sender(config)
        self._for_ragas = config.chosen_engine == "ragas"
        self._direct: Transport | None = None
        self._langchain: dict[Endpoint, LangChainTransport] = {}
        self._in_flight: dict[str, asyncio.Task[_Entry]] = {}

    async def ask(self, question: Question[M], session: Session) -> M:
        """A reply that fits the question's schema and check. Any other is asked for again, and never cached.

        Raises `NoReply` when this request has failed for good, and `RagcheckError` when the run must stop.
        """
        key = self._question_key(question, session)
        entry = self._recall(key, question, session)
        if entry is None:
            if key not in self._in_flight:
                self._in_flight[key] = asyncio.create_task(self._fetch(key, Exchange(question, session)))
                self._in_flight[key].add_done_callback(lambda _: self._forget(key))
            entry = await asyncio.shield(self._in_flight[key])
        session.sampled |= entry.sampled
        return question.schema.model_validate(entry.reply)

    def estimate(self, question: Question[M], session: Session, output_tokens: int) -> Usage:
        """What `ask` would spend."""
        if self._recall(self._question_key(question, session), question, session):
            return Usage()
        sent = question.text + json.dumps(strict_schema(question.schema))
        return Usage(requests=1, input_tokens=count_tokens(sent), output_tokens=output_tokens)

    async def embed(self, endpoint: Endpoint, texts: Sequence[str], session: Session) -> list[list[float]]:
        transport = await self._langchain_transport(endpoint)

        async def attempt() -> list[list[float]]:
            session.usage += Usage(requests=1)
            vectors = await transport.embed(texts)
            session.usage += Usage(input_tokens=count_tokens("".join(texts)))
            if not _are_vectors(vectors, len(texts)):
                raise Fault(f"`{endpoint.model}` did not give one embedding for each text")
            return vectors

        return await self._sender.send(attempt)

    def key(self, session: Session, *parts: object) -> str:
        """A cache key for something that this model, so set up, said about `parts`."""
        return cache_key(self._endpoint.url, self._endpoint.model, self._sampling, session.sample, *parts)

    async def aclose(self) -> None:
        for request in self._in_flight.values():
            request.cancel()
        await asyncio.gather(*self._in_flight.values(), return_exceptions=True)
        for transport in filter(None, (self._direct, *self._langchain.values())):
            await transport.aclose()

    def _question_key(self, question: Question[M], session: Session) -> str:
        schema = strict_schema(question.schema)
        return self.key(session, question.instructions, question.prompt, schema, question.draw)

    def _recall(self, key: str, question: Question[M], session: Session) -> _Entry | None:
        if entry := self.cache.read(key, _Entry, session):
            with suppress(Fault):
                read_reply(json.dumps(entry.reply), question.schema, question.check)
                return entry
        return None

    async def _fetch(self, key: str, exchange: Exchange[M]) -> _Entry:
        transport = await self._chat_transport()
        reply = await self._sender.send(lambda: exchange.attempt(transport, self._parameters))
        entry = _Entry(reply=reply.model_dump(mode="json", by_alias=True), sampled=exchange.sampled)
        self.cache.write(key, entry)
        return entry

    def _forget(self, key: str) -> None:
        request = self._in_flight.pop(key)
        if not request.cancelled():
            request.exception()  # or asyncio would log it, when all who asked have been cancelled

    async def _chat_transport(self) -> Transport:
        if self._for_ragas:
            return await self._langchain_transport(self._endpoint)
        from ragcheck.llm.direct import DirectTransport

        self._direct = self._direct or DirectTransport(self._endpoint)
        return self._direct

    async def _langchain_transport(self, endpoint: Endpoint) -> "LangChainTransport":
        await preload("ragcheck.llm.langchain")
        from ragcheck.llm.langchain import LangChainTransport

        if endpoint not in self._langchain:
            self._langchain[endpoint] = LangChainTransport(endpoint)
        return self._langchain[endpoint]


def _are_vectors(vectors: Sequence[Any], count: int) -> bool:
    try:
        finite = all(math.isfinite(math.hypot(*vector)) for vector in vectors)
    except TypeError:
        return False
    return (
        finite
        and len(vectors) == count
        and len({len(vector) for vector in vectors}) == 1
        and bool(vectors[0])
    )
