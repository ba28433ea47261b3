"""One case in the Markdown report: a small table headed by its question."""

from collections.abc import Iterator

from ragcheck.records.figures import count, figure
from ragcheck.records.result import CaseResult
from ragcheck.report.markdown_text import code, message, table, text
from ragcheck.report.wording import moved_text

_FLAGS = {
    "no_source": "No source",
    "number": "Wrong number",
    "overstated": "Overstated",
    "contradicted": "Contradicted",
}
_MOST_CHECKS = 3
_MOST_SENTENCES = 2
_MOST_SCORES = 6


def case_card(case: CaseResult) -> str:
    rows = [*_faults(case), *_answers(case), *_flagged(case), *_scores(case), *_context(case)]
    labelled = [(label.replace(" ", "&nbsp;"), value) for label, value in rows if value]
    return table((code(case.id, 60), text(case.question, 300)), labelled, "ll")


def _faults(case: CaseResult) -> Iterator[tuple[str, str]]:
    if case.error:
        yield "Error", text(case.error)
        return
    yield "Fault", message("; ".join(case.faults), 300)
    failed = [check for check in case.checks if not check.passed and check.reason]
    for check in failed[:_MOST_CHECKS]:
        yield f"Check {code(check.name)}", message(check.reason or "", 300)


def _answers(case: CaseResult) -> Iterator[tuple[str, str]]:
    before = case.before.answer if case.before else None
    changed = before is not None and before != case.answer
    if before is not None and changed:
        yield "Before", text(before) or "*empty*"
    if case.answer is not None:
        yield "Now" if changed else "Answer", text(case.answer) or "*empty*"
    if case.reference and not changed:
        yield "Reference", text(case.reference)


def _flagged(case: CaseResult) -> Iterator[tuple[str, str]]:
    flagged = [sentence for sentence in case.sentences if sentence.flagged]
    for sentence in flagged[:_MOST_SENTENCES]:
        yield f"🚩 {_FLAGS[sentence.label]}", text(sentence.text, 300)
        if sentence.quote:
            passage = sentence.evidence.passage if sentence.evidence else len(case.contexts)
            source = case.contexts[passage].source if passage < len(case.contexts) else None
            yield "Source says", text(sentence.quote, 300) + (f" {code(source)}" if source else "")
    if more := flagged[_MOST_SENTENCES:]:
        yield "", f"and {count(len(more), 'more flagged sentence')}"


def _scores(case: CaseResult) -> Iterator[tuple[str, str]]:
    """Against a baseline, the scores that moved. Without one, all of them."""
    shown = []
    for name, score in case.scores.items():
        before = case.before.scores.get(name) if case.before else None
        if score is not None and figure(before) != figure(score):
            then = "" if before is None else f"{figure(before)} → "
            shown.append(f"{text(name, 60)} {then}**{figure(score)}**")
    yield "Scores", " · ".join(shown[:_MOST_SCORES])


def _context(case: CaseResult) -> Iterator[tuple[str, str]]:
    yield "Moved", moved_text(case)
    marks = [mark for mark, on in (("**critical**", case.critical), ("flaky", case.flaky)) if on]
    place = [code(str(case.origin), 160)] if case.origin else []
    yield "Case", " · ".join([*marks, text(case.category, 60), *place])
