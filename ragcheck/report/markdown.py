"""`report.md`, the pull-request comment and the job summary: one text, which always fits GitHub's limit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.records.figures import count, some_of
from ragcheck.records.result import CaseResult, MetricSummary, Result
from ragcheck.report import wording
from ragcheck.report.markdown_case import case_card, failed_before
from ragcheck.report.markdown_tables import (
    ICONS,
    categories_table,
    confusion_table,
    edits_table,
    means_line,
    metrics_table,
)
from ragcheck.report.markdown_text import block, bullets, code, folded, message, paragraphs, text

MAX_BYTES = 64_000
"""GitHub refuses a comment over 65,536 characters. Bytes are the stricter count; the rest is for stamps."""
_MOST_ROWS = 1024
_ROWS_A_CASE = 16
_OPEN_CASES = 3
_MOST_IDS = 8

T = TypeVar("T")


def marker(config: str) -> str:
    """The hidden first line, by which a config's comment is found again."""
    return f"<!-- ragcheck {quote(config)} -->\n"


def _title(config: str) -> str:
    return "ragcheck" if config == DEFAULT_CONFIG else f"ragcheck {code(config, 160)}"


def render_markdown(result: Result, *, run_url: str | None = None, drift: bool = False) -> str:
    """Halves every list until the report fits. `drift` is for a scheduled run, which judges afresh."""
    at_fault = wording.cases_at_fault(result)
    rows = _MOST_ROWS
    while True:
        report = _Report(result, at_fault, rows).render(run_url, drift)
        if rows == 1 or len(report.encode()) <= MAX_BYTES:
            return report
        rows //= 2


def render_not_affected(config: str) -> str:
    cause = "this change touches none of the paths that the gate watches."
    return f"{marker(config)}### {ICONS['pass']} {_title(config)} not affected: {cause}\n"


@dataclass(frozen=True)
class _Report:
    result: Result
    at_fault: Sequence[CaseResult]
    rows: int
    """The most rows that any one list or table gets."""

    def render(self, run_url: str | None, drift: bool) -> str:
        result = self.result
        if result.passed:
            scores = paragraphs(self._means(), self._tally())
        else:
            scores = paragraphs(
                self._metrics(),
                self._categories(),
                confusion_table(result, min(wording.MOST_LABELS, self.rows)),
                self._tally(),
                self._cases(),
            )
        body = paragraphs(
            self._verdict(),
            self._drift() if drift and not result.passed else "",
            self._findings(),
            self._edits(),
            scores,
            self._remarks(),
            self._footer(run_url, drift),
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
        heading = f"### {ICONS[result.verdict]} {_title(result.run.config)} {verdict.lower()}: {cause}"
        return paragraphs(heading, block(result.cause) if rest or len(first) > 300 else "")

    def _drift(self) -> str:
        if self.result.comparison is None:
            return ""
        moved = Counter(mover for case in self.at_fault for mover in case.moved)
        lines = [f"In {count(n, 'case')}, {wording.MOVER_WORDS[mover]}." for mover, n in moved.most_common()]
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
            + (f" · {_ids(finding.cases, 3)}" if finding.cases else "")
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
        return paragraphs(lead, edits_table(shown), rest)

    def _means(self) -> str:
        shown, rest = self._cut(list(wording.summaries(self.result).items()), "metric")
        return paragraphs(means_line(shown), rest)

    def _metrics(self) -> str:
        shown, rest = self._cut(list(wording.summaries(self.result).items()), "metric")
        moved = [(name, summary) for name, summary in shown if not _unchanged(summary)]
        same = [(name, summary) for name, summary in shown if _unchanged(summary)]
        return paragraphs(
            metrics_table(moved, self.result.findings),
            folded(count(len(same), "unchanged metric"), metrics_table(same, ())),
            rest,
        )

    def _categories(self) -> str:
        categories = wording.categories(self.result).items()
        shown, rest = self._cut(sorted(categories, key=lambda item: item[1].status == "pass"), "row")
        body = paragraphs(categories_table(shown), rest)
        all_hold = all(category.status == "pass" for _, category in categories)
        return folded("Categories: no contract is missed", body) if all_hold else body

    def _tally(self) -> str:
        cases = [case for case in self.result.cases if not case.known_failure]
        if not cases:
            return ""
        parts = [f"**{sum(case.passed for case in cases):,} of {count(len(cases), 'case')} passed**"]
        if unscored := sum(case.error is not None for case in cases):
            parts.append(f"{unscored:,} could not be scored")
        if regressed := [case.id for case in self.at_fault if case.regressed]:
            parts.append(f"{len(regressed):,} got worse: {_ids(regressed, 3)}")
        if comparison := self.result.comparison:
            groups = {"new": comparison.new, "edited": comparison.edited, "removed": comparison.missing}
            parts += [f"{len(ids):,} {word}" for word, ids in groups.items() if ids]
        return " · ".join(parts)

    def _cases(self) -> str:
        shown, rest = self._cut(self.at_fault, "case", max(1, self.rows // _ROWS_A_CASE))
        if not shown:
            return ""
        # What failed in the baseline too is old news, and sorts last.
        opened = max(1, sum(case.regressed or not failed_before(case) for case in shown[:_OPEN_CASES]))
        cards = [case_card(case) for case in shown]
        more = folded(count(len(cards) - opened, "more case"), paragraphs(*cards[opened:]))
        return paragraphs("#### Worst cases", *cards[:opened], more, rest)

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
            lines.append("Passages, and what may quote them, are hidden. The command below shows them.")
        shown, rest = self._cut(lines, "note")
        return paragraphs(bullets(shown), rest)

    def _footer(self, run_url: str | None, drift: bool) -> str:
        result = self.result
        facts = []
        if result.cases:
            facts += [f"Judge: {text(str(result.judge), 200)}", wording.cost_text(result)]
        if result.run.commit:
            base = f" against {code(result.run.base[:7])}" if result.run.base else ""
            facts.append(f"commit {code(result.run.commit[:7])}{base}")
        if run_url:
            facts.append(f"[log and full report]({run_url})")
        again = wording.reproduce_command(result) + (" --no-cache" if drift else "")
        command = "" if result.passed else paragraphs("To reproduce:", block(again, "sh"))
        return paragraphs(command, f"<sub>{' · '.join(facts)}</sub>" if facts else "")


def _unchanged(summary: MetricSummary) -> bool:
    steady = summary.change is not None and summary.change.direction == "same"
    return steady and summary.status == "pass" and not summary.errors


def _ids(ids: Sequence[str], most: int = _MOST_IDS) -> str:
    return some_of([code(case_id, 60) for case_id in ids], most)
