"""Where each case stands: its samples now, its samples in the baseline, and whether it passes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from ragcheck.gate.rules import Rules
from ragcheck.records.baseline import Baseline, Sample
from ragcheck.records.case import Case
from ragcheck.records.figures import count, figure, misses
from ragcheck.records.metrics import METRICS, metric_named
from ragcheck.records.trial import Trial

CORRECT_ENOUGH = 0.5

# How far a case must fall to have broken, as a share of the scale. A case that varies must fall
# further on average than a steady one, since among hundreds of such scores one falls 0.6 by chance.
_STEADY_FALL = 0.6
_VARYING_FALL = 0.75
_LEAST_GAP = 0.5

Values = dict[str, list[float]]
"""By metric or check: the value in each sample that has one."""


def faults(case: Case, sample: Sample, rules: Rules) -> list[str]:
    """Why a sample does not pass; empty if it does."""
    if sample.error is not None:
        return ["it could not be scored"]
    found = []
    if case.out_of_scope and not sample.refused:
        found.append("it should have been refused")
    if sample.refused and not case.out_of_scope:
        found.append("an answerable question got no answer")
    if flagged := sample.flagged:
        found.append(f"{count(flagged, 'sentence')} not supported by the passages")
    found += [f"the `{name}` check failed" for name, passed in sample.checks.items() if not passed]
    for name, score in sample.scores.items():
        lowest = CORRECT_ENOUGH if name == "answer_correctness" else None
        if name not in METRICS:
            lowest = rules.threshold(name)
        if misses(score, lowest):
            found.append(f"{name} is {figure(score, lowest)}, below {lowest:g}")
    return found


def majority(votes: Iterable[float]) -> bool:
    return fmean(votes) > 0.5


@dataclass(frozen=True)
class Standing:
    case: Case
    now: Sequence[Sample]
    recorded: Sequence[Sample]
    """Empty for a case that the baseline lacks, or holds in another form."""
    rules: Rules
    tolerated: bool = False
    """It has an error that `max_errors` covers, and so counts as failed with scores of 0."""

    @cached_property
    def before(self) -> list[Sample]:
        return [sample for sample in self.recorded if sample.error is None]

    @cached_property
    def error(self) -> str | None:
        return next((sample.error for sample in self.now if sample.error is not None), None)

    @cached_property
    def votes(self) -> list[bool]:
        return [not faults(self.case, sample, self.rules) for sample in self.now]

    @cached_property
    def passed(self) -> bool:
        return self.error is None and majority(self.votes)

    @cached_property
    def votes_before(self) -> list[bool]:
        return [not faults(self.case, sample, self.rules) for sample in self.before]

    @cached_property
    def passed_before(self) -> bool | None:
        return majority(self.votes_before) if self.before else None

    @property
    def decided(self) -> bool:
        """False where an error leaves it unknown whether the case passes."""
        return self.error is None or self.tolerated

    @cached_property
    def unscored(self) -> set[str]:
        lost = {name for sample in self.now for name in sample.unscored}
        return lost | set(self.now[0].scores) if self.tolerated else lost

    @cached_property
    def values(self) -> Values:
        """Only for what the first sample has, so that a second look never changes who is counted."""
        first = self.now[0].values
        found = {name: row for name, row in _values(self.now).items() if name in first}
        if self.tolerated:
            return found | {name: [0.0] for name in sorted(self.unscored)}
        return {name: row for name, row in found.items() if name not in self.unscored}

    @cached_property
    def values_before(self) -> Values:
        return _values(self.before)

    @cached_property
    def broken(self) -> list[str]:
        """What is far below all its baseline samples in every sample now."""
        if self.error is not None:
            return []
        return [
            name
            for name, now in self.values.items()
            if name in self.values_before and self._fell_far(name, now, self.values_before[name])
        ]

    def _fell_far(self, name: str, now: list[float], before: list[float]) -> bool:
        gap = min(before) - max(now)
        if gap <= 0 or self.same_inputs(name):
            return False
        scale = metric_named(name).scale
        needed = _STEADY_FALL if len(self.before) == 1 else _VARYING_FALL
        fall = fmean(before) - fmean(now)
        return not misses(gap / scale, _LEAST_GAP) and not misses(fall / scale, needed)

    def same_inputs(self, name: str) -> bool:
        """Whether the judge saw just what it saw for the baseline, so that any change is the judge's."""
        seen = {sample.inputs.get(name) for sample in self.before} - {None}
        return all(sample.inputs.get(name) in seen for sample in self.now)


def samples_by_case(trials: Iterable[Trial]) -> dict[str, list[Sample]]:
    samples = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: trial.sample):
        samples[trial.case_id].append(Sample.of(trial))
    return samples


def comparable(case: Case, baseline: Baseline | None) -> tuple[Sample, ...]:
    """The baseline's samples of this very case."""
    entry = baseline.cases.get(case.id) if baseline else None
    return entry.samples if entry and entry.hash == case.hash else ()


def standings(
    cases: Sequence[Case], samples: Mapping[str, Sequence[Sample]], baseline: Baseline | None, rules: Rules
) -> list[Standing]:
    errored = {
        case.id
        for case in cases
        if not case.known_failure and any(sample.error is not None for sample in samples[case.id])
    }
    return [
        Standing(
            case,
            samples[case.id],
            comparable(case, baseline),
            rules,
            tolerated=case.id in errored and len(errored) <= rules.max_errors,
        )
        for case in cases
    ]


def _values(samples: Iterable[Sample]) -> Values:
    values: Values = defaultdict(list)
    for sample in samples:
        for name, value in sample.values.items():
            values[name].append(value)
    return dict(values)
