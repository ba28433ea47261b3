"""Turns a task into jobs for ragas. The library is slow to import, so a job done before never loads it."""

import asyncio
import os
from dataclasses import astuple
from pathlib import Path

from ragcheck.config.judge import JudgeConfig
from ragcheck.judges.evidence import Quotes
from ragcheck.judges.ragas.embedder import Embedder
from ragcheck.judges.ragas.estimate import estimate_job
from ragcheck.judges.ragas.job import REFUSAL, Finding, Job, jobs_for
from ragcheck.llm.client import Client
from ragcheck.llm.faults import NoReply
from ragcheck.llm.imports import preload
from ragcheck.llm.session import Session
from ragcheck.llm.waiting import settled
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.score import Outcome, Score, Sentence, Unscored, Usage

RAGAS_VERSION = "0.4.3"
"""Stands for the prompts and formulas, which are the library's."""
SCORING_VERSION = 1


class RagasEngine:
    def __init__(self, client: Client, config: JudgeConfig, folder: Path) -> None:
        self._client = client
        self._embedder = Embedder(client, config, folder)
        self._recipe = self.recipe(config)
        self._draws = 1 if config.sampling.get("temperature") == 0 else 3

    @staticmethod
    def recipe(config: JudgeConfig) -> object:
        return RAGAS_VERSION, SCORING_VERSION, config.embedding_model

    async def assess(self, task: Task, session: Session) -> Assessment:
        jobs = jobs_for(task)
        results = await asyncio.gather(*(settled(self._find(job, session)) for job in jobs))
        found = {job.metric: result for job, result in zip(jobs, results, strict=True)}
        refusal = found.pop(REFUSAL, None)
        return Assessment(
            outcomes={metric: _outcome(result) for metric, result in found.items()},
            sentences=_sentences(task, found.get("faithfulness")),
            refused=bool(refusal.value) if isinstance(refusal, Finding) else None,
            error=str(refusal) if isinstance(refusal, NoReply) else None,
        )

    def estimate(self, task: Task, session: Session) -> Usage:
        cache = self._client.cache
        jobs = [job for job in jobs_for(task) if not cache.read(self._key(job, session), Finding, session)]
        due = {job.metric for job in jobs}
        return sum((estimate_job(job, due, self._draws, bool(self._embedder.url)) for job in jobs), Usage())

    async def _find(self, job: Job, session: Session) -> Finding:
        key = self._key(job, session)
        if finding := self._client.cache.read(key, Finding, session):
            return finding
        os.environ["RAGAS_DO_NOT_TRACK"] = "true"
        await preload("ragcheck.judges.ragas.metrics")
        from ragcheck.judges.ragas.metrics import run_job

        finding = await run_job(job, self._client, self._embedder, session)
        self._client.cache.write(key, finding)
        return finding

    def _key(self, job: Job, session: Session) -> str:
        return self._client.key(session, self._recipe, self._embedder.url, astuple(job))


def _outcome(result: Finding | NoReply) -> Outcome:
    return Score(value=result.value) if isinstance(result, Finding) else Unscored(reason=str(result))


def _sentences(task: Task, faithfulness: Finding | NoReply | None) -> tuple[Sentence, ...]:
    if not isinstance(faithfulness, Finding):
        return ()
    quotes = Quotes(task.contexts)
    return tuple(
        quotes.sentence(text, "ok" if held else "no_source") for text, held in faithfulness.statements
    )
