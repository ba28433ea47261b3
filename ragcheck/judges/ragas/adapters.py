"""Our client in the shapes that ragas wants. Each serves one job."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NoReturn

from ragas.embeddings.base import BaseRagasEmbedding
from ragas.llms.base import InstructorBaseRagasLLM

from ragcheck.judges.ragas.checks import problem_with
from ragcheck.judges.ragas.embedder import Embedder
from ragcheck.llm.client import Client
from ragcheck.llm.question import Question
from ragcheck.llm.reply import M
from ragcheck.llm.session import Session


class Chat(InstructorBaseRagasLLM):
    def __init__(self, client: Client, session: Session, *, repeats_are_draws: bool = False) -> None:
        self._client = client
        self._session = session
        self._repeats_are_draws = repeats_are_draws
        self._times_asked: Counter[str] = Counter()
        self._replies: dict[tuple[str, int], Any] = {}

    @property
    def replies(self) -> list[Any]:
        return list(self._replies.values())

    async def agenerate(self, prompt: str, response_model: type[M]) -> M:
        # At temperature 0 every draw would be the first again.
        draw = self._times_asked[prompt] if self._repeats_are_draws and self._session.sampled else 0
        self._times_asked[prompt] += 1
        if (prompt, draw) not in self._replies:
            question = Question(prompt, response_model, check=partial(problem_with, prompt), draw=draw)
            self._replies[prompt, draw] = await self._client.ask(question, self._session)
        reply: M = self._replies[prompt, draw]
        return reply

    def generate(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("ragas's metrics ask asynchronously")


class Embeddings(BaseRagasEmbedding):
    """ragas embeds one text after another. The first call here fetches all that it will ask for."""

    def __init__(self, embedder: Embedder, session: Session, expected: Callable[[], Iterable[str]]) -> None:
        super().__init__()
        self._embedder = embedder
        self._session = session
        self._expected = expected
        self._vectors: dict[str, list[float]] = {}

    async def aembed_text(self, text: str, **_: Any) -> list[float]:
        if text not in self._vectors:
            texts = list(dict.fromkeys([text, *self._expected()]))
            self._vectors.update(zip(texts, await self._embedder.embed(texts, self._session), strict=True))
        return self._vectors[text]

    def embed_text(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("ragas's metrics ask asynchronously")
