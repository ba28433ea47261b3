"""The main job: collect, look again, decide."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from ragcheck.files.git import ask_git
from ragcheck.gate.decide import decide
from ragcheck.gate.measures import SAMPLES
from ragcheck.gate.notes import comparison
from ragcheck.gate.suspects import suspects
from ragcheck.records.case import Case
from ragcheck.records.figures import some_of
from ragcheck.records.result import Result, RunInfo
from ragcheck.records.score import Usage
from ragcheck.records.trial import Trial
from ragcheck.report.privacy import without_passages
from ragcheck.run import preflight
from ragcheck.run.collect import Collector, Estimate, Progress, no_progress, open_collector
from ragcheck.run.suite import Suite, load_suite
from ragcheck.run.terms import Terms, terms_for

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Request:
    """What the user asked for."""

    config_path: Path
    base_ref: str | None = None
    only: Sequence[str] = ()
    no_cache: bool = False
    hide_passages: bool = False
    progress: Progress = no_progress
    started: float = field(default_factory=time.time)


def prepare(request: Request) -> tuple[Suite, tuple[Case, ...]]:
    suite = load_suite(request.config_path)
    for note in suite.dataset.mapping_notes:
        log.info(note)
    preflight.refuse_hopeless(suite, narrowed=bool(request.only))
    return suite, suite.select(request.only)


@dataclass(frozen=True)
class Run:
    """A request, with the cases that it covers and the terms that they are judged by."""

    request: Request
    suite: Suite
    cases: Sequence[Case]
    terms: Terms

    @classmethod
    def of(cls, request: Request) -> Self:
        suite, cases = prepare(request)
        return cls(request, suite, cases, terms_for(suite, request.base_ref))

    def collector(self) -> AbstractAsyncContextManager[Collector]:
        return open_collector(self.suite, self.terms.reusable, self.request.progress)

    def to_confirm(self, trials: Sequence[Trial]) -> list[Case]:
        if self.suite.config.pipeline is None:  # recorded answers cannot be run again
            return []
        return suspects(self.cases, trials, self.terms.baseline, self.terms.rules)

    def conclude(self, trials: Sequence[Trial]) -> Result:
        request, suite, terms = self.request, self.suite, self.terms
        result = decide(
            self.cases,
            trials,
            terms.baseline,
            replace(terms.rules, required=()) if request.only else terms.rules,
            judge=suite.judge,
            lineup=comparison(suite.cases, terms.baseline) if terms.baseline else None,
            objections=terms.objections,
            record_command=suite.record_command,
        )
        run = RunInfo(
            config=suite.name,
            commit=ask_git(suite.folder, "rev-parse", "HEAD"),
            base=terms.base,
            started=datetime.fromtimestamp(request.started, UTC).isoformat(timespec="seconds"),
            seconds=round(time.time() - request.started, 2),
            usage=sum((trial.usage for trial in trials), Usage()),
            reused=sum(trial.reused for trial in trials if trial.sample == 0),
            extra_samples=len(trials) - len(self.cases),
            only=tuple(request.only),
        )
        warnings = (*preflight.warnings(suite), *_warnings(result, terms))
        extras = {"edits": terms.edits, "accepted_reason": terms.accepted_reason, "warnings": warnings}
        result = result.model_copy(update={"run": run, **extras})
        return without_passages(result) if request.hide_passages else result


async def evaluate(request: Request) -> Result:
    run = Run.of(request)
    async with run.collector() as collector:
        trials = await collector.collect("Scoring", run.cases, [0], fresh=request.no_cache)
        trials += await look_again(collector, run.to_confirm(trials))
    return run.conclude(trials)


async def estimate(request: Request) -> Estimate:
    run = Run.of(request)
    async with run.collector() as collector:
        return await collector.estimate(run.cases, fresh=request.no_cache)


async def look_again(collector: Collector, cases: Sequence[Case]) -> list[Trial]:
    return await collector.collect("Looking again", cases, range(1, SAMPLES), fresh=True)


def _warnings(result: Result, terms: Terms) -> Iterator[str]:
    entries = terms.baseline.cases.items() if terms.baseline else ()
    if touched := [case_id for case_id, entry in entries if not entry.intact]:
        yield f"The baseline was edited by hand for {some_of(touched)}. Record it again."
    if nameless := [case.id for case in result.cases if "source_recall" in case.reasons and not case.error]:
        yield f"The pipeline names no sources, so `sources` was not checked for {some_of(nameless)}."
