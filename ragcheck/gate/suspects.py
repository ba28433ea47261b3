"""Which cases to run twice more before the gate blocks."""

from collections.abc import Sequence

from ragcheck.gate.categories import categories
from ragcheck.gate.measures import LOOK_AGAIN_BELOW, measures
from ragcheck.gate.rules import Rules
from ragcheck.gate.standing import Standing, samples_by_case, standings
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import Case
from ragcheck.records.figures import misses
from ragcheck.records.trial import Trial


def suspects(
    cases: Sequence[Case], trials: Sequence[Trial], baseline: Baseline | None, rules: Rules
) -> list[Case]:
    """Only what held in the baseline gets a second look: an old failure is no surprise."""
    if baseline is None:
        return []
    gating = [
        s for s in standings(cases, samples_by_case(trials), baseline, rules) if not s.case.known_failure
    ]
    chosen = [s for s in gating if s.broken or (s.case.critical and _newly_failing(s))]
    for measure in measures(gating, rules):
        if measure.worse(LOOK_AGAIN_BELOW) or (measure.newly_below_threshold and not measure.binds_each_case):
            chosen += measure.counted
        elif measure.binds_each_case:
            chosen += [s for s in measure.counted if not measure.level(s) and measure.value_before(s) != 0]
    for category in categories(gating, rules):
        held = not misses(category.rate_before, category.contract)
        if category.below_contract and (held or category.worse(LOOK_AGAIN_BELOW)):
            chosen += category.members
    ids = {standing.case.id for standing in chosen if standing.error is None}
    return [case for case in cases if case.id in ids]


def _newly_failing(standing: Standing) -> bool:
    return not standing.passed and standing.passed_before is not False
