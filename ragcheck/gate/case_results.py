"""A case as the reports show it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from ragcheck.gate.measures import Measure
from ragcheck.gate.standing import Standing, faults
from ragcheck.records.baseline import Sample
from ragcheck.records.metrics import TOLERANCE
from ragcheck.records.result import Before, CaseResult, Mover
from ragcheck.records.trial import Trial


def case_result(standing: Standing, trials: Sequence[Trial], metrics: Mapping[str, Measure]) -> CaseResult:
    """`trials` are the case's own, in the order of their samples."""
    case = standing.case
    index = _telling_sample(standing)
    trial, sample = trials[index], standing.now[index]
    scores = {
        name: _score(standing, name, metrics.get(name)) for name in dict.fromkeys([*metrics, *sample.scores])
    }
    return CaseResult(
        id=case.id,
        question=case.question,
        reference=case.reference,
        category=case.category,
        answer=sample.answer,
        contexts=(trial.output.contexts or ()) if trial.output else (),
        refused=sample.refused,
        passed=standing.passed,
        error=standing.error,
        scores=scores,
        sentences=trial.sentences,
        prose=trial.prose,
        tool_calls=trial.output.tool_calls if trial.output else (),
        checks=trial.checks,
        faults=tuple(faults(case, sample, standing.rules)),
        reasons={name: outcome.reason for name, outcome in trial.outcomes.items() if outcome.reason},
        critical=case.critical,
        known_failure=case.known_failure,
        flaky=standing.error is None and len(set(standing.votes)) > 1,
        regressed=bool(
            standing.broken or (standing.passed_before and standing.decided and not standing.passed)
        ),
        samples=len(trials),
        before=_before(standing, sample, scores),
        moved=_moved(standing, sample),
        origin=case.origin,
    )


def confusion(cases: Iterable[CaseResult]) -> dict[str, dict[str, int]]:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        for check in case.checks:
            if check.expected is not None and not case.known_failure:
                table[check.expected][check.found or "(none)"] += 1
    return {label: dict(sorted(table[label].items())) for label in sorted(table)}


def _telling_sample(standing: Standing) -> int:
    """The first sample that shows why the case stands as it does."""
    if standing.error is not None:
        return [sample.error for sample in standing.now].index(standing.error)
    return standing.votes.index(standing.passed)


def _score(standing: Standing, name: str, measure: Measure | None) -> float | None:
    """The value that went into the mean."""
    if name not in standing.values:
        return None
    return measure.value(standing) if measure else standing.values[name][0]


def _before(standing: Standing, sample: Sample, names: Iterable[str]) -> Before | None:
    if not standing.before:
        return None
    then = standing.before[standing.votes_before.index(bool(standing.passed_before))]
    ranks = {passage: rank for rank, passage in reversed(list(enumerate(then.passages)))}
    rows = standing.values_before
    return Before(
        answer=then.answer,
        refused=then.refused,
        passed=bool(standing.passed_before),
        scores={name: fmean(rows[name]) if name in rows else None for name in names},
        sources=then.sources,
        ranks=tuple(ranks.get(passage) for passage in sample.passages),
    )


def _moved(standing: Standing, sample: Sample) -> tuple[Mover, ...]:
    if not standing.before or sample.answer is None:
        return ()
    rows = standing.values_before
    moved: dict[Mover, bool] = {
        "retrieval": all(old.passages != sample.passages for old in standing.before),
        "generation": all(old.answer != sample.answer for old in standing.before),
        "judge": any(
            not min(rows[name]) - TOLERANCE <= score <= max(rows[name]) + TOLERANCE
            for name, score in sample.scores.items()
            if name in rows and standing.same_inputs(name)
        ),
    }
    return tuple(mover for mover, did in moved.items() if did)
