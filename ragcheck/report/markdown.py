"""`report.md`, the pull-request comment and the job summary: one text, which always fits GitHub's limit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.records.figures import count, figure, some_of
from ragcheck.records.result import CaseResult, Edit, MetricSummary, Result, Status
from ragcheck.report import wording
from ragcheck.report.markdown_case import case_card
from ragcheck.report.markdown_text import block, bullets, code, folded, message, paragraphs, table, text

MAX_BYTES = 64_000
"""GitHub refuses a comment over 65,536 characters. Bytes are the stricter count; the rest is for stamps."""
_MOST_ROWS = 1024
_ROWS_A_CASE = 16
_OPEN_CASES = 3
_MOST_IDS = 8
_MOST_LABELS = 12
_ICONS: dict[str, str] = {"pass": "✅", "fail": "❌", "error": "⚠️", "inherited": "🟡", "incomplete": "⚠️"}
_MOVERS = {
    "retrieval": "The retrieval returns other passages",
    "generation": "The answers changed",
    "judge": "The judge scores the same answers differently",
}

T = TypeVar("T")


def marker(config: str) -> str:
    """The hidden first line, by which a config's comment is found again."""
    return f"<!-- ragcheck {quote(config)} -->\n"


def _title(config: str) -> str:
    return "ragcheck" if config == DEFAULT_CONFIG else f"ragcheck {code(config, 160)}"


def render_markdown(result: Result, *, run_url: str | None = None, drift: bool = False) -> str:
    """Halves every list until the report fits. With `drift`, it opens with what moved since the baseline."""
    at_fault = wording.cases_at_fault(result)
    rows = _MOST_ROWS
    while True:
        report = _Report(result, at_fault, rows).render(run_url, drift)
        if rows == 1 or len(report.encode()) <= MAX_BYTES:
            return report
        rows //= 2


def render_not_affected(config: str) -> str:
    cause = "this change touches none of the paths that the gate watches."
    return f"{marker(config)}### {_ICONS['pass']} {_title(config)} not affected: {cause}\n"


@dataclass(frozen=True)
class _Report:
    result: Result
    at_fault: Sequence[CaseResult]
    rows: int
    """The most rows that any one list or table gets."""

    def render(self, run_url: str | None, drift: bool) -> str:
        result = self.result
        details = () if result.passed else (self._categories(), self._confusion())
        body = paragraphs(
            self._verdict(),
            self._drift() if drift and not result.passed else "",
            self._findings(),
            self._edits(),
            self._metrics(),
            self._tally(),
            *details,
            self._cases(),
            self._remarks(),
            self._footer(run_url),
        )
        return f"{marker(result.run.config)}{body}\n"

    def _cut(self, items: Sequence[T], noun: str, most: int | None = None) -> tuple[Sequence[T], str]:
        """The items that fit, and a line on the rest."""
        shown = items[: self.rows if most is None else most]
        rest = len(items) - len(shown)
        return shown, f"*{count(rest, f'more {noun}')} left out: see `report.html`.*" if rest else ""

    def _verdict(self) -> str:
        result = self.result
        first, _, rest = wording.headline(result).partition("\n")
        verdict = wording.VERDICT_WORDS[result.verdict]
        cause = message(first.removeprefix(f"{verdict}: "), 300)
        heading = f"### {_ICONS[result.verdict]} {_title(result.run.config)} {verdict.lower()}: {cause}"
        return paragraphs(heading, block(result.cause) if rest or len(first) > 300 else "")

    def _drift(self) -> str:
        if self.result.comparison is None:
            return ""
        moved = Counter(mover for case in self.at_fault for mover in case.moved)
        lines = [f"{_MOVERS[mover]}, in {count(cases, 'case')}." for mover, cases in moved.most_common()]
        lead = "**What moved since the baseline, among the cases at fault:**"
        return paragraphs(lead, bullets(lines)) if lines else f"{lead} nothing."

    def _findings(self) -> str:
        findings = self.result.findings
        if [finding.message for finding in findings] == [self.result.cause]:
            return ""
        shown, rest = self._cut(findings, "finding")
        lines = (
            ("**Inherited, does not block:** " if finding.inherited else "")
            + message(finding.message)
            + (f" {_ids(finding.cases, 3)}" if finding.cases else "")
            for finding in shown
        )
        return paragraphs(bullets(lines), rest)

    def _edits(self) -> str:
        result = self.result
        if result.accepted_reason is not None:
            lead = f"**Accepted by a new baseline, with the reason:** {text(result.accepted_reason, 1000)}"
        elif result.edits:
            lead = "**This change edits the bar that it is judged by:**"
        else:
            return ""
        shown, rest = self._cut(result.edits, "edit")
        edits = table(("Edit", "Before", "After"), map(_edit_row, shown), "lll") if shown else ""
        return paragraphs(lead, edits, rest)

    def _metrics(self) -> str:
        shown, rest = self._cut(list(wording.summaries(self.result).items()), "metric")
        header = ("Metric", "Baseline", "Now", "Change [95%]", "Threshold", "")
        rows = [_metric_row(name, summary) for name, summary in shown]
        return paragraphs(self._compared_table(header, rows, "lrrrrl", (1, 3)), rest)

    def _categories(self) -> str:
        categories = self.result.categories
        if len(categories) == 1 and all(category.contract is None for category in categories.values()):
            return ""
        failing_first = sorted(categories.items(), key=lambda item: item[1].status == "pass")
        shown, rest = self._cut(failing_first, "category row")
        rows = [
            (
                text(name, 60),
                figure(category.baseline),
                figure(category.pass_rate, category.contract),
                f"{category.passed:,} of {category.cases:,}",
                figure(category.contract),
                _status(category.status, category.contract is not None),
            )
            for name, category in shown
        ]
        header = ("Category", "Baseline", "Now", "Cases passing", "Contract", "")
        return paragraphs(self._compared_table(header, rows, "lrrrrl", (1,)), rest)

    def _compared_table(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], align: str, compared: tuple[int, ...]
    ) -> str:
        """The columns in `compared` are left out when there is no baseline to fill them."""
        empty = all(row[column] == figure(None) for row in rows for column in compared)
        kept = [column for column in range(len(header)) if not (empty and column in compared)]
        head, *body = ([row[column] for column in kept] for row in (header, *rows))
        return table(head, body, "".join(align[column] for column in kept)) if rows else ""

    def _tally(self) -> str:
        cases = [case for case in self.result.cases if not case.known_failure]
        if not cases:
            return ""
        parts = [f"**{sum(case.passed for case in cases):,} of {count(len(cases), 'case')} passed**"]
        if unscored := sum(case.error is not None for case in cases):
            parts.append(f"{unscored:,} could not be scored")
        if regressed := sum(case.regressed for case in cases):
            parts.append(f"{regressed:,} regressed")
        if comparison := self.result.comparison:
            groups = {"new": comparison.new, "edited": comparison.edited, "removed": comparison.missing}
            parts += [f"{len(ids):,} {word}" for word, ids in groups.items() if ids]
        return " · ".join(parts)

    def _confusion(self) -> str:
        confusion = self.result.confusion
        misses = [
            (cases, expected, found)
            for expected, row in confusion.items()
            for found, cases in row.items()
            if cases and found != expected
        ]
        if not misses:
            return ""
        labels = list(dict.fromkeys([*confusion, *(found for _, _, found in misses)]))
        if len(labels) <= min(_MOST_LABELS, self.rows):
            header = ("Expected ↓ found →", *(code(label, 30) for label in labels))
            grid = [
                (code(expected, 30), *(str(row.get(label) or "·") for label in labels))
                for expected, row in confusion.items()
            ]
            return table(header, grid, "l" + "r" * len(labels))
        shown, rest = self._cut(sorted(misses, reverse=True), "mix-up", min(_MOST_LABELS, self.rows))
        rows = [(code(expected, 30), code(found, 30), str(cases)) for cases, expected, found in shown]
        return paragraphs(table(("Expected", "Found", "Cases"), rows, "llr"), rest)

    def _cases(self) -> str:
        if self.result.passed:
            return self._cases_in_a_pass()
        shown, rest = self._cut(self.at_fault, "case", max(1, self.rows // _ROWS_A_CASE))
        if not shown:
            return ""
        cards = [case_card(case) for case in shown]
        more = cards[_OPEN_CASES:]
        folded_cards = folded(count(len(more), "more case"), paragraphs(*more)) if more else ""
        return paragraphs("#### Worst cases", *cards[:_OPEN_CASES], folded_cards, rest)

    def _cases_in_a_pass(self) -> str:
        ids = [case.id for case in self.at_fault]
        regressed = [case for case in self.at_fault if case.regressed][: min(_OPEN_CASES, self.rows)]
        return paragraphs(
            f"Not passing, but within the rules: {_ids(ids)}" if ids else "",
            folded("The worst that regressed", paragraphs(*map(case_card, regressed))) if regressed else "",
        )

    def _remarks(self) -> str:
        result = self.result
        groups = {
            "Flaky": [case.id for case in result.cases if case.flaky],
            "Known failures": [case.id for case in result.cases if case.known_failure and not case.passed],
            "Known failures that now pass": [c.id for c in result.cases if c.known_failure and c.passed],
        }
        lines = [f"⚠️ {message(warning)}" for warning in result.warnings]
        lines += [f"{name}: {_ids(ids)}" for name, ids in groups.items() if ids]
        lines += map(message, result.notes)
        if result.run.passages_hidden and self.at_fault and not result.passed:
            lines.append("Passages and quotes are hidden. The command below shows them.")
        shown, rest = self._cut(lines, "note")
        return paragraphs(bullets(shown), rest)

    def _footer(self, run_url: str | None) -> str:
        result = self.result
        facts = []
        if result.cases:
            facts += [f"Judge: {text(str(result.judge), 200)}", wording.cost_text(result)]
        if result.run.commit:
            base = f" against {code(result.run.base[:7])}" if result.run.base else ""
            facts.append(f"commit {code(result.run.commit[:7])}{base}")
        if run_url:
            facts.append(f"[log and full report]({run_url})")
        command = (
            "" if result.passed else f"To reproduce:\n\n{block(wording.reproduce_command(result), 'sh')}"
        )
        return paragraphs(command, f"<sub>{' · '.join(facts)}</sub>" if facts else "")


def _metric_row(name: str, summary: MetricSummary) -> tuple[str, ...]:
    mean = wording.mean_text(summary)
    gated = summary.mean is not None and (summary.threshold is not None or summary.change is not None)
    status = _status("incomplete" if summary.errors and summary.status == "pass" else summary.status, gated)
    if summary.near_threshold and summary.status == "pass":
        status += " near the threshold"
    elif summary.change and summary.change.direction == "better":
        status += " better"
    return (
        text(name, 60),
        figure(summary.baseline),
        f"**{mean}**" if summary.status == "fail" else mean,
        wording.change_text(summary),
        figure(summary.threshold),
        status,
    )


def _status(status: Status, gated: bool) -> str:
    if status in ("inherited", "incomplete"):
        return f"{_ICONS[status]} {status}"
    return _ICONS[status] if gated or status == "fail" else ""


def _edit_row(edit: Edit) -> tuple[str, ...]:
    place = f"<br>{code(str(edit.origin), 160)}" if edit.origin else ""
    before, after = ("–" if value is None else text(value, 250) for value in (edit.before, edit.after))
    return code(edit.subject, 160) + place, before, after


def _ids(ids: Sequence[str], most: int = _MOST_IDS) -> str:
    return some_of([code(case_id, 60) for case_id in ids], most)
