"""What the two LLM engines share: one client, rubrics, and the account of what was spent."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from ragcheck.config.judge import JudgeConfig
from ragcheck.judges import rubric
from ragcheck.llm.client import Client
from ragcheck.llm.session import Session
from ragcheck.records.judge import Assessment, JudgeIdentity, Task
from ragcheck.records.score import Usage


class Engine(Protocol):
    """Scores a task's metrics, and says whether its answer refuses."""

    def __init__(self, client: Client, config: JudgeConfig, folder: Path) -> None: ...

    @staticmethod
    def recipe(config: JudgeConfig) -> object:
        """All that decides its scores, besides the chat model."""

    async def assess(self, task: Task, session: Session) -> Assessment: ...

    def estimate(self, task: Task, session: Session) -> Usage: ...


class LlmJudge:
    repeatable = False

    def __init__(self, identity: JudgeIdentity, client: Client, engine: Engine, concurrency: int) -> None:
        self.identity = identity
        # Twice the slots, so that they stay full while some tasks wait to retry.
        self.parallel_tasks = 2 * concurrency
        self._client = client
        self._engine = engine

    async def assess(self, tasks: Sequence[Task]) -> Sequence[Assessment]:
        return await asyncio.gather(*map(self._assess, tasks))

    async def estimate(self, tasks: Sequence[Task]) -> Usage:
        usage = Usage()
        for task in tasks:
            session = _session(task)
            usage += self._engine.estimate(task, session) + rubric.estimate(self._client, task, session)
        return usage

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _assess(self, task: Task) -> Assessment:
        session = _session(task)
        assessment, grades = await asyncio.gather(
            self._engine.assess(task, session), rubric.grade(self._client, task, session)
        )
        return replace(assessment, outcomes={**assessment.outcomes, **grades}, usage=session.usage)


def _session(task: Task) -> Session:
    return Session(sample=task.sample, fresh=task.fresh)
