"""`report.html`. The summary is plain markup; the script draws the cases, a screenful at a time."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from ragcheck.records.figures import figure, misses
from ragcheck.records.metrics import TOLERANCE
from ragcheck.records.result import CaseResult, Result
from ragcheck.records.score import Sentence
from ragcheck.report import wording
from ragcheck.report.diff import word_diff
from ragcheck.report.page import PassageTable, render_page

_BINS = 10


class Bar(NamedTuple):
    low: float
    high: float
    cases: int
    below: int
    """How many of the cases are below the threshold."""
    height: float
    """As a share of the tallest bar."""


def render_html(result: Result) -> str:
    passages = PassageTable()
    order = {case.id: place for place, case in enumerate(result.cases)}
    cases = [
        _case_data(case, result) | {"order": order[case.id], "contexts": passages.places(case.contexts)}
        for case in wording.worst_first(result)
    ]
    return render_page(
        "report",
        {
            "cases": cases,
            "findings": {f"finding-{n}": finding.cases for n, finding in enumerate(result.findings)},
            "passages": passages.rows(),
            "passagesHidden": result.run.passages_hidden,
        },
        result=result,
        wording=wording,
        distributions={name: _distribution(result, name) for name in result.metrics},
        statuses=Counter(status for case in result.cases for status in _statuses(case)),
    )


def _distribution(result: Result, metric: str) -> list[Bar]:
    summary = result.metrics[metric]
    width = summary.scale / _BINS
    bins: defaultdict[int, list[bool]] = defaultdict(list)
    for case in result.cases:
        if not case.known_failure and (score := case.scores.get(metric)) is not None:  # as in the mean
            bins[min(int((score + TOLERANCE) / width), _BINS - 1)].append(misses(score, summary.threshold))
    tallest = max(map(len, bins.values()), default=0)
    return [
        Bar(n * width, (n + 1) * width, len(below), sum(below), len(below) / tallest)
        for n, below in sorted(bins.items())
    ]


def _statuses(case: CaseResult) -> list[str]:
    """The case's outcome, then whatever else a reader can filter by."""
    outcome = "error" if case.error else "passed" if case.passed else "failed"
    marks = {
        "regressed": case.regressed,
        "fixed": case.passed and case.before is not None and not case.before.passed,
        "flaky": case.flaky,
        "critical": case.critical,
        "known failure": case.known_failure,
        "refused": case.refused,
        "flagged": bool(case.flagged),
        "changed": bool(case.moved),
    }
    return [outcome, *(name for name, holds in marks.items() if holds)]


def _case_data(case: CaseResult, result: Result) -> dict[str, object]:
    before = case.before
    changed = before is not None and None not in (before.answer, case.answer) and before.answer != case.answer
    data = {
        "id": case.id,
        "question": case.question,
        "category": case.category,
        "statuses": _statuses(case),
        "text": case.judged_text,
        "raw": case.answer if case.prose is not None else None,
        "reference": case.reference,
        "faults": [case.error] if case.error else case.faults,
        "scores": [_score_data(case, name, result) for name in case.scores if _has_figure(case, name)],
        "sentences": [_sentence_data(sentence) for sentence in case.sentences],
        "checks": [(check.name, check.passed, check.reason) for check in case.checks],
        "tools": [(call.name, json.dumps(call.arguments, ensure_ascii=False)) for call in case.tool_calls],
        "diff": before and changed and word_diff(before.answer or "", case.answer or ""),
        "retrieval": before and "retrieval" in case.moved and (before.sources, before.ranks),
        "moved": wording.moved_text(case),
        "samples": case.samples > 1 and case.samples,
        "origin": case.origin and str(case.origin),
    }
    return {key: value for key, value in data.items() if value}


def _has_figure(case: CaseResult, name: str) -> bool:
    """Or a reason to have none, other than the error that the case already shows."""
    return case.scores[name] is not None or case.reasons.get(name) not in (None, case.error)


def _score_data(case: CaseResult, name: str, result: Result) -> tuple[object, ...]:
    score = case.scores[name]
    threshold = result.metrics[name].threshold if name in result.metrics else None
    before = figure(case.score_before(name)) if case.before else None
    return name, figure(score, threshold), misses(score, threshold), before, case.reasons.get(name)


def _sentence_data(sentence: Sentence) -> dict[str, object]:
    placed = sentence.start is not None and sentence.end is not None
    return {
        "label": wording.LABEL_WORDS[sentence.label],
        "flagged": sentence.flagged,
        "support": figure(sentence.support),
        **({"span": (sentence.start, sentence.end)} if placed else {"text": sentence.text}),
        **({"evidence": sentence.evidence} if sentence.evidence else {}),
    }
