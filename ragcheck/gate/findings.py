"""The rules of the gate. Each yields what it finds wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from ragcheck.gate.categories import Category
from ragcheck.gate.measures import ALPHA, Measure
from ragcheck.gate.rules import Rules
from ragcheck.gate.standing import Standing, majority
from ragcheck.records.figures import count, figure, misses
from ragcheck.records.metrics import TOLERANCE
from ragcheck.records.result import Finding


def below_threshold(measure: Measure, rules: Rules) -> Iterator[Finding]:
    if not measure.below_threshold:
        return
    low = sorted(
        (s for s in measure.counted if misses(measure.level(s), measure.threshold)), key=measure.level
    )
    if measure.binds_each_case:
        message = f"{measure.name} failed on {len(low)} of {count(len(measure.counted), 'case')}"
        no_worse = all(not majority(s.values_before.get(measure.name, [1])) for s in low)
    else:
        message = (
            f"{measure.name} is {figure(measure.mean, measure.threshold)}{_coverage(measure)}, "
            f"below its threshold of {measure.threshold:g}"
        )
        # The comparison watches the baseline's cases. New ones must not pull the mean further down.
        new = [measure.level(s) for s in measure.counted if not s.recorded]
        no_worse = not new or not misses(fmean(new), measure.mean_before or measure.threshold)
    inherited = no_worse and ("threshold", measure.name) in rules.inherited
    yield Finding(
        rule="threshold", subject=measure.name, message=message, cases=_ids(low), inherited=inherited
    )


def below_contract(category: Category, rules: Rules) -> Iterator[Finding]:
    if category.below_contract:
        yield Finding(
            rule="contract",
            subject=category.name,
            message=(
                f"{category.passed} of {count(len(category.members), 'case')} in {category.name} passed "
                f"({figure(category.rate, category.contract)}), below its contract of {category.contract:g}"
            ),
            cases=_ids(s for s in category.members if not s.passed),
            inherited=("contract", category.name) in rules.inherited and not category.worse(ALPHA),
        )


def critical_failures(gating: Sequence[Standing], rules: Rules) -> Iterator[Finding]:
    failed = [s for s in gating if s.case.critical and s.decided and not s.passed]
    for inherited in (False, True):
        if group := [s for s in failed if (("critical", s.case.id) in rules.inherited) == inherited]:
            message = f"{count(len(group), 'critical case')} failed"
            yield Finding(
                rule="critical", subject="critical", message=message, cases=_ids(group), inherited=inherited
            )


def regression(measure: Measure, alpha: float) -> Iterator[Finding]:
    if not measure.worse(alpha):
        return
    falls = [
        (before - measure.value(s), s)
        for s in measure.counted
        if (before := measure.value_before(s)) is not None
    ]
    fallen = [s for fall, s in sorted(falls, key=lambda pair: -pair[0]) if fall > TOLERANCE]
    why = f"more than max_drop ({measure.rules.max_drop:g})" if measure.beyond_max_drop else "more than noise"
    message = f"{measure.name} fell by {figure(measure.fall * measure.scale)}{_coverage(measure)}, {why}"
    yield Finding(rule="regression", subject=measure.name, message=message, cases=_ids(fallen))


def broken_cases(gating: Sequence[Standing]) -> Iterator[Finding]:
    broken = defaultdict(list)
    for standing in gating:
        for name in standing.broken:
            broken[name].append(standing)
    for name, group in broken.items():
        message = f"{count(len(group), 'case')} broke on {name}: far below the baseline in every sample"
        yield Finding(rule="broken", subject=name, message=message, cases=_ids(group))


def unscored(gating: Sequence[Standing], all_measures: Sequence[Measure]) -> Iterator[Finding]:
    if errored := [standing for standing in gating if not standing.decided]:
        commonest = Counter(standing.error for standing in errored).most_common(1)[0][0]
        message = f"{len(errored)} of {count(len(gating), 'case')} could not be scored: {commonest}"
        yield Finding(rule="unscored", subject="errors", message=message, cases=_ids(errored))
    for measure in all_measures:
        if measure.mean is None and not measure.errors:
            message = f"{measure.name} applied to none of the answers"
            yield Finding(rule="unscored", subject=measure.name, message=message)


def _coverage(measure: Measure) -> str:
    return f" ({measure.scored} of {measure.scored + measure.errors} scored)" if measure.errors else ""


def _ids(group: Iterable[Standing]) -> tuple[str, ...]:
    return tuple(standing.case.id for standing in group)
