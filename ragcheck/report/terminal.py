"""The report that `run` prints. Plain text, with the verdict last, where the eye lands."""

from collections.abc import Iterable, Iterator, Sequence

from tabulate import tabulate

from ragcheck.records.figures import count, figure, some_of
from ragcheck.records.result import CaseResult, Edit, MetricSummary, Result
from ragcheck.report import wording
from ragcheck.report.plain import clip

_CASES_SHOWN = 8
_CASES_SHOWN_ON_A_PASS = 3
_IDS_SHOWN = 8
_EDITS_SHOWN = 30
_WIDTH = 200
_STATUS = {"pass": "ok", "fail": "FAIL", "inherited": "inherited", "incomplete": "INCOMPLETE"}


def render_terminal(result: Result) -> str:
    blocks = [
        *_case_blocks(result),
        render_tables(result),
        _edits(result),
        _findings(result),
        "\n".join(
            [*(f"warning: {text}" for text in result.warnings), *(f"note: {text}" for text in result.notes)]
        ),
        f"Judge: {result.judge}; {wording.cost_text(result)}\n{wording.headline(result)}",
    ]
    return "\n\n".join(filter(None, blocks))


def render_tables(result: Result) -> str:
    metrics = [
        (
            name,
            figure(summary.baseline),
            wording.mean_text(summary),
            wording.change_text(summary),
            figure(summary.threshold),
            summary.scored,
            _status(summary),
        )
        for name, summary in wording.summaries(result).items()
    ]
    categories = [
        (
            name,
            figure(summary.baseline),
            f"{figure(summary.pass_rate, summary.contract)} ({summary.passed} of {summary.cases})",
            figure(summary.contract),
            "" if summary.contract is None else _STATUS[summary.status],
        )
        for name, summary in wording.categories(result).items()
    ]
    labels = wording.confusion_labels(result)
    confusion = [(name, *(row.get(label, 0) for label in labels)) for name, row in result.confusion.items()]
    tables = (
        _table(metrics, ("metric", "baseline", "now", "change [95%]", "threshold", "cases", "")),
        _table(categories, ("category", "baseline", "pass rate", "contract", "")),
        _table(confusion, ("expected \\ found", *labels)),
    )
    return "\n\n".join(filter(None, tables))


def _table(rows: Sequence[Sequence[object]], headers: Iterable[str]) -> str:
    cells = [[clip(str(cell), 40) for cell in row] for row in rows]
    return tabulate(cells, [clip(header, 40) for header in headers], disable_numparse=True) if rows else ""


def _status(summary: MetricSummary) -> str:
    better = summary.status == "pass" and summary.change and summary.change.direction == "better"
    return "better" if better else _STATUS[summary.status]


def _findings(result: Result) -> str:
    lines, listed = [], set[str]()
    for finding in result.findings:
        kind = "inherited" if finding.inherited else "ERROR" if finding.rule == "unscored" else "FAIL"
        lines.append(f"{kind}: {finding.message}")
        if finding.cases and set(finding.cases) != listed:
            listed = set(finding.cases)
            lines.append(f"  cases: {some_of(finding.cases, _IDS_SHOWN)}")
    return "\n".join(lines)


def _edits(result: Result) -> str:
    if not result.edits and not result.accepted_reason:
        return ""
    title = (
        f"Accepted, with the reason: {result.accepted_reason}" if result.accepted_reason else "Not accepted:"
    )
    rest = len(result.edits) - _EDITS_SHOWN
    more = [f"  and {count(rest, 'more edit')} in result.json"] if rest > 0 else []
    return "\n".join([title, *map(_edit_line, result.edits[:_EDITS_SHOWN]), *more])


def _edit_line(edit: Edit) -> str:
    place = f" ({edit.origin})" if edit.origin else ""
    values = [clip(value or "nothing", 80) for value in (edit.before, edit.after)]
    return f"  {edit.subject}{place}" + (": " + " -> ".join(values) if edit.before or edit.after else "")


def _case_blocks(result: Result) -> Iterator[str]:
    cases = wording.cases_at_fault(result)
    if result.run.only:
        cases = wording.worst_first(result)
    elif result.passed:
        cases = [case for case in cases if case.regressed or case.before is None]
    shown = _CASES_SHOWN_ON_A_PASS if result.passed and not result.run.only else _CASES_SHOWN
    yield from ("\n".join(_case_lines(case)) for case in cases[:shown])
    if len(cases) > shown:
        yield f"{count(len(cases) - shown, 'more case')} in report.html"


def _case_lines(case: CaseResult) -> Iterator[str]:
    tags = [
        tag
        for tag, on in (("critical", case.critical), ("regressed", case.regressed), ("flaky", case.flaky))
        if on
    ]
    yield " ".join(
        [clip(case.id, 80), *([f"({case.origin})"] if case.origin else []), *(f"[{tag}]" for tag in tags)]
    )
    fallen = [
        f"{name} {figure(case.score_before(name))} -> {figure(score)}"
        for name, score in case.scores.items()
        if score is not None and score < (case.score_before(name) or 0) - 0.005
    ]
    rows: list[tuple[str, str | None]] = [
        ("question", case.question),
        ("answer", case.answer),
        ("error" if case.error else "fault", case.error or "; ".join(case.faults)),
        ("fell", ", ".join(fallen)),
        ("moved", wording.moved_text(case)),
        *((check.name, check.reason) for check in case.checks if not check.passed),
        (
            "why",
            "; ".join({reason: None for name, reason in case.reasons.items() if case.scores.get(name) == 0}),
        ),
    ]
    for sentence in case.flagged[:3]:
        rows += [(wording.LABEL_WORDS[sentence.label], sentence.text), ("nearest", sentence.quote)]
    yield from (f"  {name:<12} {clip(text, _WIDTH)}" for name, text in rows if text)
