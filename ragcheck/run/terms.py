"""Which rules and which baseline a run is judged by."""

from dataclasses import dataclass, replace

from ragcheck.errors import RagcheckError
from ragcheck.gate import edits
from ragcheck.gate.notes import comparison
from ragcheck.gate.rules import Rules
from ragcheck.gate.ruling import already_missed
from ragcheck.records.baseline import Baseline
from ragcheck.records.figures import count, some_of
from ragcheck.records.result import Edit, Finding
from ragcheck.run.base import Base, read_base
from ragcheck.run.baseline_file import read_baseline
from ragcheck.run.suite import Suite


@dataclass(frozen=True, kw_only=True)
class Terms:
    rules: Rules
    baseline: Baseline | None
    reusable: Baseline | None
    """The baseline whose scores may stand in for the judge's."""
    base: str | None = None
    edits: tuple[Edit, ...] = ()
    accepted_reason: str | None = None
    objections: tuple[Finding, ...] = ()


def terms_for(suite: Suite, base_ref: str | None) -> Terms:
    if base_ref is None:
        return _own_terms(suite, read_baseline(suite.baseline_path))
    base = read_base(suite, base_ref)
    if base.config is None and base.unreadable is None:  # a first adoption
        return replace(_own_terms(suite, read_baseline(suite.baseline_path)), base=base.commit)

    try:
        own = read_baseline(suite.baseline_path)
        by_hand = tuple(edits.hand_edits(base.baseline, own))
    except RagcheckError as error:
        own, by_hand = base.baseline, (Edit(subject=edits.BY_HAND, after=str(error)),)
    found = by_hand + _edits(suite, own, base)
    new_reason = own.reason if own and own.reason not in base.old_reasons and not by_hand else None
    if new_reason:
        terms = replace(_own_terms(suite, own), accepted_reason=new_reason)
    elif base.config is None:
        raise RagcheckError(
            f"Cannot read the base {base.commit[:12]}: {base.unreadable}\n"
            f"To go on without it, run `{suite.record_command} --reason TEXT` and commit the baseline."
        )
    else:
        terms = _base_terms(suite, own, base.baseline, Rules.of(base.config), found)
    rules = replace(terms.rules, inherited=_inherited(suite, base))
    return replace(terms, rules=rules, base=base.commit, edits=found)


def _own_terms(suite: Suite, own: Baseline | None) -> Terms:
    _refuse_unusable(suite, own)
    return Terms(rules=Rules.of(suite.config), baseline=own, reusable=own)


def _base_terms(
    suite: Suite, own: Baseline | None, theirs: Baseline | None, their_rules: Rules, found: tuple[Edit, ...]
) -> Terms:
    rules = their_rules.tightened_by(Rules.of(suite.config))
    if not found:
        # The change's own baseline is what the deploy gate will use once it is merged.
        _refuse_unusable(suite, own)
        return Terms(rules=rules, baseline=theirs or own, reusable=theirs)
    subjects = some_of([edit.subject for edit in found])
    objection = Finding(
        rule="loosened",
        subject="edits",
        message=(
            f"this change lowers its own bar ({subjects}); to accept {count(len(found), 'edit')}, "
            f"run `{suite.record_command} --reason TEXT` and commit the baseline"
        ),
    )
    baseline = theirs if theirs and theirs.judge.comparable_with(suite.judge) else None
    return Terms(rules=rules, baseline=baseline, reusable=baseline, objections=(objection,))


def _edits(suite: Suite, own: Baseline | None, base: Base) -> tuple[Edit, ...]:
    if base.config is None:
        return (Edit(subject="the base cannot be read", before=base.unreadable),)
    found = list(edits.config_edits(base.config, suite.config))
    if base.cases is not None:
        found += edits.case_edits(base.cases, suite.cases, base.config.rubric)
    elif base.baseline:
        found += edits.unmatched_cases(base.baseline, suite.cases)
    if base.baseline:
        found += edits.baseline_edits(base.baseline, own, suite.cases)
    return tuple(found)


def _inherited(suite: Suite, base: Base) -> frozenset[tuple[str, str]]:
    if base.config is None or base.baseline is None:
        return frozenset()
    return already_missed(base.cases or suite.cases, base.baseline, Rules.of(base.config))


def _refuse_unusable(suite: Suite, baseline: Baseline | None) -> None:
    if baseline is None:
        return
    again = f"Record it again with `{suite.record_command}` and commit it."
    if not baseline.judge.comparable_with(suite.judge):
        other = "another version of it" if str(baseline.judge) == str(suite.judge) else baseline.judge
        raise RagcheckError(
            f"The judge is {suite.judge}, but {suite.baseline_path} was recorded with {other}. "
            f"Scores of different judges cannot be compared. {again}"
        )
    lineup = comparison(suite.cases, baseline)
    total = max(len(suite.cases), len(baseline.cases))
    if lineup.matched * 2 < total:
        raise RagcheckError(
            f"{suite.baseline_path} matches only {lineup.matched} of {count(total, 'case')} "
            f"({len(lineup.new)} new, {len(lineup.edited)} edited, {len(lineup.missing)} missing), "
            f"too few to compare. {again}"
        )
