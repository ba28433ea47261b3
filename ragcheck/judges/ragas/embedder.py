"""Embeddings from a provider, or from the local engine's model."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from ragcheck.config.judge import JudgeConfig
from ragcheck.llm.client import Client
from ragcheck.llm.endpoint import embedding_endpoint
from ragcheck.llm.session import Session


class Embedder:
    def __init__(self, client: Client, config: JudgeConfig, folder: Path) -> None:
        self._client = client
        self._endpoint = None if config.embedding_model == "local" else embedding_endpoint(config)
        self._models = config.models_path(folder)
        self._local_model = asyncio.Lock()
        self.url = self._endpoint.url if self._endpoint else None
        """None for the local model."""

    async def embed(self, texts: Sequence[str], session: Session) -> list[list[float]]:
        if self._endpoint:
            return await self._client.embed(self._endpoint, texts, session)
        from ragcheck.judges.local.embedder import embed

        async with self._local_model:
            return await asyncio.to_thread(embed, texts, self._models)
