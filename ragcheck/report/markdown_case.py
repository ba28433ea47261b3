"""One case in the Markdown report: a small table headed by its question."""

from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from ragcheck.records.figures import count, figure
from ragcheck.records.metrics import metric_named
from ragcheck.records.result import CaseResult
from ragcheck.report.markdown_text import code, message, table, text
from ragcheck.report.wording import LABEL_WORDS, moved_text

_MOST_CHECKS = 3
_MOST_SENTENCES = 2
_MOST_SCORES = 6
_LEAD_IN = 80


def case_card(case: CaseResult) -> str:
    rows = [*_faults(case), *_answers(case), *_flagged(case), *_scores(case), *_context(case)]
    labelled = [(label.replace(" ", "&nbsp;"), value) for label, value in rows if value]
    return table((code(case.id, 60), text(case.question, 300)), labelled, "ll")


def failed_before(case: CaseResult) -> bool:
    return case.before is not None and not case.before.passed


def _faults(case: CaseResult) -> Iterator[tuple[str, str]]:
    if case.error:
        yield "Error", text(case.error)
        return
    yield "Fault", message("; ".join(case.faults), 300)
    failed = [check for check in case.checks if not check.passed and check.reason]
    for check in failed[:_MOST_CHECKS]:
        yield f"Check {code(check.name)}", message(check.reason or "", 300)


def _answers(case: CaseResult) -> Iterator[tuple[str, str]]:
    before, now = case.before.answer if case.before else None, case.answer
    if before is not None and now is not None and before != now:
        # Cut at the start, two long answers could look the same.
        shared = Prefix.similarity(before, now)
        skipped = shared - _LEAD_IN if shared > 3 * _LEAD_IN else 0
        for label, answer in (("Before", before), ("Now", now)):
            yield label, text(f"…{answer[skipped:]}" if skipped else answer) or "*empty*"
    elif now is not None:
        yield "Answer", text(now) or "*empty*"
        yield "Reference", text(case.reference or "")


def _flagged(case: CaseResult) -> Iterator[tuple[str, str]]:
    for sentence in case.flagged[:_MOST_SENTENCES]:
        shown = "*the whole answer*" if sentence.text == case.answer else text(sentence.text, 300)
        yield f"🚩 {LABEL_WORDS[sentence.label].capitalize()}", shown
        if sentence.quote:
            passage = sentence.evidence.passage if sentence.evidence else len(case.contexts)
            source = case.contexts[passage].source if passage < len(case.contexts) else None
            yield "Source says", text(sentence.quote, 300) + (f" {code(source)}" if source else "")
    if more := case.flagged[_MOST_SENTENCES:]:
        yield "", f"and {count(len(more), 'more flagged sentence')}"


def _scores(case: CaseResult) -> Iterator[tuple[str, str]]:
    """Against a baseline, the scores that moved. Without one, those short of full marks."""
    shown = []
    for name, score in case.scores.items():
        before = case.score_before(name)
        if score is not None and figure(score) != figure(
            metric_named(name).scale if before is None else before
        ):
            then = "" if before is None else f"{figure(before)} → "
            shown.append(f"{text(name, 60)} {then}**{figure(score)}**")
    yield "Scores", " · ".join(shown[:_MOST_SCORES])


def _context(case: CaseResult) -> Iterator[tuple[str, str]]:
    yield "Moved", moved_text(case)
    flags = {
        "**critical**": case.critical,
        "flaky": case.flaky,
        "failed in the baseline too": failed_before(case),
    }
    marks = [mark for mark, on in flags.items() if on]
    place = [code(str(case.origin), 160)] if case.origin else []
    yield "Case", " · ".join([*marks, text(case.category, 60), *place])
