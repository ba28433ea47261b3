"""Runs cases through the pipeline, and scores each answer as it arrives."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ragcheck.judges.build import build_judge
from ragcheck.pipeline.open import Pipeline, open_pipeline
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import Case
from ragcheck.records.judge import NO_JUDGE, Judge
from ragcheck.records.output import PipelineFailure
from ragcheck.records.score import Usage
from ragcheck.records.trial import Trial
from ragcheck.run.suite import Suite
from ragcheck.scoring.plan import Plan
from ragcheck.scoring.reuse import Reuse
from ragcheck.scoring.scorer import Scorer
from ragcheck.scoring.together import together

Progress = Callable[[str, int, int], None]
"""Gets the name of a stage, the trials done in it, and their total."""


def no_progress(stage: str, done: int, total: int) -> None:
    """For callers that show none."""


class Estimate(NamedTuple):
    cases: int
    to_judge: int
    usage: Usage
    failures: list[str]


@dataclass(frozen=True)
class Collector:
    pipeline: Pipeline
    judge: Judge | None
    scorer: Scorer
    progress: Progress

    async def collect(
        self, stage: str, cases: Sequence[Case], samples: Sequence[int], *, fresh: bool
    ) -> list[Trial]:
        total, done = len(cases) * len(samples), 0

        async def one(case: Case) -> list[Trial]:
            nonlocal done
            trials = []
            for sample in samples:  # in turn, so that a repeatable judge's score serves the next
                trials.append(await self.scorer.score(case, await self.pipeline.ask(case), sample, fresh))
                done += 1
                self.progress(stage, done, total)
            return trials

        if total:
            self.progress(stage, 0, total)
        return [trial for trials in await together(map(one, cases)) for trial in trials]

    async def estimate(self, cases: Sequence[Case], *, fresh: bool) -> Estimate:
        """Only the answers can tell what would reach the judge."""
        outputs = await together(map(self.pipeline.ask, cases))
        plans = [self.scorer.plan(case, out, 0, fresh) for case, out in zip(cases, outputs, strict=True)]
        tasks = [plan.task for plan in plans if isinstance(plan, Plan) and plan.task]
        usage = await self.judge.estimate(tasks) if self.judge and tasks else Usage()
        failures = [plan.reason for plan in plans if isinstance(plan, PipelineFailure)]
        return Estimate(len(cases), len(tasks), usage, failures)


@asynccontextmanager
async def open_collector(
    suite: Suite, reusable: Baseline | None, progress: Progress, *, recording: bool = False
) -> AsyncIterator[Collector]:
    if reusable and reusable.judge.fingerprint != suite.judge.fingerprint:
        reusable = None
    async with AsyncExitStack() as stack:
        judge = None
        if suite.judge != NO_JUDGE:
            judge = build_judge(suite.config.judge, suite.folder)
            stack.push_async_callback(judge.aclose)
        pipeline = await stack.enter_async_context(open_pipeline(suite.config.pipeline, suite.folder))
        scorer = Scorer(judge, suite.config, Reuse(reusable, sample_by_sample=recording))
        yield Collector(pipeline, judge, scorer, progress)
