"""Names every edit by which a change could lower its own bar."""

from collections.abc import Iterator, Sequence

from pydantic_core import to_json

from ragcheck.config.project import Config
from ragcheck.gate.measures import NEGLIGIBLE
from ragcheck.gate.notes import comparison
from ragcheck.gate.rules import Rules
from ragcheck.gate.ruling import rule_on_baseline
from ragcheck.gate.standing import comparable
from ragcheck.gate.strictness import loosened_checks
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import DEFINING_FIELDS, Case, Origin
from ragcheck.records.figures import figure, some_of
from ragcheck.records.metrics import TOLERANCE
from ragcheck.records.result import Edit
from ragcheck.records.rubric import Rubric

BY_HAND = "baseline: edited by hand"

# These decide how the judge is reached, and cannot change what it says.
_JUDGE_PLUMBING = (
    "concurrency",
    "timeout",
    "max_requests",
    "max_tokens",
    "api_key_env",
    "embedding_api_key_env",
)


def config_edits(old: Config, new: Config) -> Iterator[Edit]:
    old_rules, new_rules = Rules.of(old), Rules.of(new)
    for name in old.thresholds | new.thresholds:
        before, after = old_rules.threshold(name), new_rules.threshold(name)
        if before is not None and (after or 0) < before:
            yield _edit(f"thresholds.{name}", before, after)
    for name, contract in old.categories.items():
        if new.categories.get(name, 0) < contract:
            yield _edit(f"categories.{name}", contract, new.categories.get(name))
    for name in ("max_drop", "max_errors"):
        if getattr(new, name) > getattr(old, name):
            yield _edit(name, getattr(old, name), getattr(new, name))
    for name in old.metrics:
        if name not in new.metrics:
            yield _edit(f"metrics: {name}", "scored", "removed")
    for name in ("answer_field", "refusal"):
        if getattr(new, name) != getattr(old, name):
            yield _edit(name, getattr(old, name), getattr(new, name))
    if old.pipeline and not new.pipeline:
        yield _edit("pipeline", "run for each case", "replaced by recorded answers")
    yield from _rubric_edits("", old.rubric, new.rubric)
    for name, was, now in loosened_checks(old.checks, new.checks):
        yield _edit(f"checks.{name}", was, now)
    if old.metrics or old.rubric:
        yield from _judge_edits(old, new)


def _judge_edits(old: Config, new: Config) -> Iterator[Edit]:
    before, after = (dict(config.judge) | {"engine": config.judge.chosen_engine} for config in (old, new))
    for name in before:
        if name not in _JUDGE_PLUMBING and before[name] != after[name]:
            yield _edit(f"judge.{name}", before[name], after[name])


def case_edits(old_cases: Sequence[Case], new_cases: Sequence[Case], shared: Rubric) -> Iterator[Edit]:
    """`shared` is the config's rubric, whose dimensions a case can reword."""
    current = {case.id: case for case in new_cases}
    for old in old_cases:
        subject = f"case {old.id}: "
        if (new := current.get(old.id)) is None:
            yield Edit(subject=subject + "removed", before=old.question, origin=old.origin)
            continue
        changed = [name for name in DEFINING_FIELDS if getattr(old, name) != getattr(new, name)]
        changed += ["critical"] if old.critical and not new.critical else []
        changed += ["known_failure"] if new.known_failure and not old.known_failure else []
        for name in changed:
            yield _edit(subject + name, getattr(old, name), getattr(new, name), new.origin)
        for name, before, after in loosened_checks(old.checks, new.checks) if old.checks else ():
            yield _edit(f"{subject}checks.{name}", before, after, new.origin)
        yield from _rubric_edits(subject, shared | old.rubric, shared | new.rubric, new.origin)


def unmatched_cases(baseline: Baseline, cases: Sequence[Case]) -> Iterator[Edit]:
    """Stands in for `case_edits` where git does not hold the dataset."""
    lineup = comparison(cases, baseline)
    yield from (Edit(subject=f"case {case_id}: removed") for case_id in lineup.missing)
    yield from (Edit(subject=f"case {case_id}: edited") for case_id in lineup.edited)


def hand_edits(old: Baseline | None, new: Baseline | None) -> Iterator[Edit]:
    """No reason accepts these: a baseline is recorded, not written."""
    before = old.cases if old else {}
    entries = new.cases.items() if new else ()
    if touched := [
        case_id for case_id, entry in entries if entry != before.get(case_id) and not entry.intact
    ]:
        yield Edit(subject=BY_HAND, after=some_of(touched))


def baseline_edits(old: Baseline, new: Baseline | None, cases: Sequence[Case]) -> Iterator[Edit]:
    if new is None:
        yield Edit(subject="baseline: removed")
    elif not old.judge.comparable_with(new.judge):
        yield Edit(subject="baseline: judge", before=str(old.judge), after=str(new.judge))
    elif old.cases != new.cases:
        if dropped := [case.id for case in cases if comparable(case, old) and not comparable(case, new)]:
            yield Edit(subject="baseline: cases left out", before=some_of(dropped))
        if lost := sorted(_measured(old, cases) - _measured(new, cases)):
            yield Edit(subject="baseline: scores left out", before=some_of(lost))
        yield from lowered_scores(old, new, cases)


def _measured(baseline: Baseline, cases: Sequence[Case]) -> set[str]:
    return {name for case in cases for sample in comparable(case, baseline) for name in sample.values}


def lowered_scores(old: Baseline, new: Baseline, cases: Sequence[Case]) -> Iterator[Edit]:
    """Empty unless `old` is the better baseline. A slight dip is free where other means gain more."""
    ruling = rule_on_baseline(cases, new, Rules(), against=old)
    falls = [measure.fall for measure in ruling.measures]
    if sum(falls) > TOLERANCE or any(fall > NEGLIGIBLE for fall in falls):
        for measure in ruling.measures:
            if measure.fall > TOLERANCE and (before := measure.mean_before) is not None:
                after = before - measure.fall * measure.scale
                yield Edit(subject=f"baseline: {measure.name}", before=figure(before), after=figure(after))
    for standing in ruling.gating:
        subject, origin = f"baseline: case {standing.case.id}", standing.case.origin
        if standing.before and standing.error is not None:
            yield Edit(subject=subject, before="scored", after="not scored", origin=origin)
        for name in standing.broken:
            before, after = min(standing.values_before[name]), max(standing.values[name])
            yield Edit(
                subject=f"{subject}: {name}", before=figure(before), after=figure(after), origin=origin
            )


def _rubric_edits(subject: str, old: Rubric, new: Rubric, origin: Origin | None = None) -> Iterator[Edit]:
    for name, description in old.items():
        if new.get(name) != description:
            yield _edit(f"{subject}rubric.{name}", description, new.get(name), origin)


def _edit(subject: str, before: object, after: object, origin: Origin | None = None) -> Edit:
    def text(value: object) -> str | None:
        return value if value is None or isinstance(value, str) else to_json(value).decode()

    return Edit(subject=subject, before=text(before), after=text(after), origin=origin)
