"""Scores one output: code first, then reuse, and the judge for what is left."""

import asyncio

from ragcheck.config.project import Config
from ragcheck.records.baseline import Sample
from ragcheck.records.case import Case
from ragcheck.records.judge import Assessment, Judge
from ragcheck.records.output import Output, PipelineFailure
from ragcheck.records.trial import Trial
from ragcheck.scoring.plan import Plan, make_plan
from ragcheck.scoring.reuse import Reuse
from ragcheck.scoring.trials import failed_trial, scored_trial


class Scorer:
    """Call `score` for many outputs at once: it gives the judge only as many as it can work on."""

    def __init__(self, judge: Judge | None, config: Config, reuse: Reuse | None = None) -> None:
        self._config = config
        self._reuse = reuse or Reuse()
        self._judge = judge
        self._slots = asyncio.Semaphore(judge.parallel_tasks if judge else 0)

    async def score(
        self, case: Case, output: Output | PipelineFailure, sample: int = 0, fresh: bool = False
    ) -> Trial:
        plan = self.plan(case, output, sample, fresh)
        if isinstance(plan, PipelineFailure):
            return failed_trial(case, plan.reason, self._config, sample)
        if plan.task is None or self._judge is None:
            assessment = Assessment(outcomes={})
        else:
            async with self._slots:
                (assessment,) = await self._judge.assess([plan.task])
        trial = scored_trial(plan, assessment, self._config, sample)
        if self._judge and self._judge.repeatable:
            self._reuse.learn(case.id, Sample.of(trial))
        return trial

    def plan(
        self, case: Case, output: Output | PipelineFailure, sample: int, fresh: bool
    ) -> Plan | PipelineFailure:
        if isinstance(output, PipelineFailure):
            return output
        return make_plan(case, output, self._config, self._reuse, sample=sample, fresh=fresh)
