"""What a reader should know beside the verdict."""

from collections.abc import Iterator, Sequence

from ragcheck.gate.ruling import Ruling
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import Case
from ragcheck.records.figures import count, figure, some_of
from ragcheck.records.metrics import metric_named
from ragcheck.records.result import CaseResult, Comparison


def comparison(cases: Sequence[Case], baseline: Baseline) -> Comparison:
    new = tuple(case.id for case in cases if case.id not in baseline.cases)
    edited = tuple(c.id for c in cases if c.id in baseline.cases and baseline.cases[c.id].hash != c.hash)
    return Comparison(
        matched=len(cases) - len(new) - len(edited),
        new=new,
        edited=edited,
        missing=tuple(sorted(baseline.cases.keys() - {case.id for case in cases})),
        reason=baseline.reason,
    )


def notes(
    ruling: Ruling, results: Sequence[CaseResult], lineup: Comparison | None, record_command: str
) -> Iterator[str]:
    if lineup is None:
        yield f"No baseline yet, so nothing was compared. Run `{record_command}` and commit the file."
    else:
        yield from _comparison_notes(ruling, lineup, record_command)
    if near := [measure.name for measure in ruling.measures if measure.near_threshold]:
        yield f"Within noise of the threshold: {some_of(near)}. More cases would settle it."
    if tolerated := [standing.case.id for standing in ruling.gating if standing.tolerated]:
        yield f"Not scored, and counted as failed with scores of 0 under max_errors: {some_of(tolerated)}."
    if flaky := [case.id for case in results if case.flaky]:
        yield f"Flaky, with both passing and failing samples: {some_of(flaky)}."
    if mended := [case.id for case in results if case.known_failure and case.passed]:
        yield f"Known failures that now pass: {some_of(mended)}. Remove `known_failure` so that they gate."
    bare = sum(s.case.reference is None and not s.case.out_of_scope for s in ruling.gating)
    needy = [m.name for m in ruling.measures if "reference" in metric_named(m.name).inputs and m.scale == 1]
    if bare and needy:
        yield f"No reference for {count(bare, 'case')}, left out of {some_of(needy)}."


def _comparison_notes(ruling: Ruling, lineup: Comparison, record_command: str) -> Iterator[str]:
    unmatched = {"new": lineup.new, "edited": lineup.edited, "missing": lineup.missing}
    if parts := [f"{len(ids)} {kind} ({some_of(ids)})" for kind, ids in unmatched.items() if ids]:
        yield (
            f"{count(lineup.matched, 'case')} matched the baseline; {', '.join(parts)}. "
            "New and edited cases count toward thresholds only."
        )
    changes = {m.name: change for m in ruling.measures if (change := m.change(ruling.alpha))}
    better = [name for name, change in changes.items() if change.direction == "better"]
    if better and all(finding.inherited for finding in ruling.findings):
        yield f"Really improved: {some_of(better)}. To lock it in, run `{record_command}` and commit."
    judged = [name for name in changes if metric_named(name).judged] or list(changes)
    if judged:
        sizes = {name: figure(changes[name].detectable) for name in judged}
        alike = len(set(sizes.values())) == 1
        drops = sizes[judged[0]] if alike else ", ".join(f"{name} {size}" for name, size in sizes.items())
        yield f"The smallest drop, spread over the cases, that this dataset can detect: {drops}."
