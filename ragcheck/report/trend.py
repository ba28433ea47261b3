"""The history as a table, and the events that it shares with the chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from itertools import pairwise
from typing import Literal

from tabulate import tabulate

from ragcheck.records.figures import figure
from ragcheck.records.history import HistoryRecord, Point
from ragcheck.report.plain import clip


@dataclass(frozen=True)
class Event:
    run: int
    """The index of the first record after it."""
    kind: Literal["judge", "baseline"]
    text: str


def events(records: Sequence[HistoryRecord]) -> list[Event]:
    found = []
    for run, (before, now) in enumerate(pairwise(records), 1):
        if now.judge.fingerprint != before.judge.fingerprint:
            found.append(Event(run, "judge", clip(f"New judge: {now.judge}", 100)))
        if now.baseline_reason and now.baseline_reason != before.baseline_reason:
            found.append(Event(run, "baseline", f"Accepted: {clip(now.baseline_reason, 100)}"))
    return found


def metric_names(records: Sequence[HistoryRecord]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record.metrics))


def when(record: HistoryRecord) -> str:
    return f"{record.started.astimezone(UTC):%Y-%m-%d %H:%M}"


def point_text(point: Point | None) -> str:
    if point is None:
        return figure(None)
    return figure(point.mean, point.threshold) + (" (incomplete)" if point.errors else "")


def render_table(records: Sequence[HistoryRecord]) -> str:
    names = metric_names(records)
    notes: dict[int, list[str]] = {}
    for event in events(records):
        notes.setdefault(event.run, []).append(event.text)
    rows = [
        [
            when(record),
            (record.commit or "")[:7],
            record.verdict,
            figure(record.pass_rate),
            *(point_text(record.metrics.get(name)) for name in names),
            "; ".join(notes.get(run, ())),
        ]
        for run, record in enumerate(records)
    ]
    header = ["UTC", "commit", "verdict", "pass rate", *names, "events"]
    return tabulate(rows, header, disable_numparse=True)
