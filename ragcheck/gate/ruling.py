"""Applies every rule to a set of samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ragcheck.gate import findings
from ragcheck.gate.categories import Category, categories
from ragcheck.gate.measures import Measure, alpha_for_each, measures
from ragcheck.gate.rules import Rules
from ragcheck.gate.standing import Standing, comparable, standings
from ragcheck.records.baseline import Baseline, Sample
from ragcheck.records.case import Case
from ragcheck.records.metrics import CHECK_PREFIX
from ragcheck.records.result import Finding


@dataclass(frozen=True)
class Ruling:
    standings: Sequence[Standing]
    gating: Sequence[Standing]
    """Without the known failures."""
    measures: Sequence[Measure]
    categories: Sequence[Category]
    alpha: float
    findings: Sequence[Finding]


def rule_on(
    cases: Sequence[Case], samples: Mapping[str, Sequence[Sample]], baseline: Baseline | None, rules: Rules
) -> Ruling:
    everyone = standings(cases, samples, baseline, rules)
    gating = [standing for standing in everyone if not standing.case.known_failure]
    all_measures = measures(gating, rules)
    all_categories = categories(gating, rules)
    alpha = alpha_for_each(all_measures)
    found = [
        *(finding for measure in all_measures for finding in findings.below_threshold(measure, rules)),
        *(finding for measure in all_measures for finding in findings.regression(measure, alpha)),
        *findings.critical_failures(gating, rules),
        *(finding for category in all_categories for finding in findings.below_contract(category, rules)),
        *findings.broken_cases(gating),
        *findings.unscored(gating, all_measures),
    ]
    return Ruling(everyone, gating, all_measures, all_categories, alpha, _without_echoes(found))


def _without_echoes(found: Sequence[Finding]) -> list[Finding]:
    """A check that blocks has fallen and broken too, and a fall names its broken cases first."""
    blocking = {(finding.rule, finding.subject) for finding in found if not finding.inherited}
    checks = {
        subject for rule, subject in blocking if rule == "threshold" and subject.startswith(CHECK_PREFIX)
    }
    return [
        finding
        for finding in found
        if not (finding.rule in ("regression", "broken") and finding.subject in checks)
        and not (finding.rule == "broken" and ("regression", finding.subject) in blocking)
    ]


def rule_on_baseline(
    cases: Sequence[Case], recorded: Baseline, rules: Rules, against: Baseline | None = None
) -> Ruling:
    """Treats a baseline's samples as a run."""
    samples = {case.id: held for case in cases if (held := comparable(case, recorded))}
    return rule_on([case for case in cases if case.id in samples], samples, against, rules)


def already_missed(cases: Sequence[Case], baseline: Baseline, rules: Rules) -> frozenset[tuple[str, str]]:
    """What a change inherits from its base, in the form of `Rules.inherited`."""
    return frozenset(
        (finding.rule, subject)
        for finding in rule_on_baseline(cases, baseline, rules).findings
        for subject in (finding.cases if finding.rule == "critical" else [finding.subject])
    )
