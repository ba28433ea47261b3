"""The history as an SVG: a panel for each metric, and the runs side by side in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from ragcheck.records.figures import count, figure, misses
from ragcheck.records.history import HistoryRecord, Point
from ragcheck.report.plain import clip, inert
from ragcheck.report.trend import Event, events, metric_names, point_text, when

SIGNATURE = 'class="ragcheck-trend"'

_WIDTH, _LEFT, _RIGHT = 860, 56, 836
_HEADER, _PANEL, _PLOT, _LINE = 80, 124, 76, 20
_MOST_DOTS = 120
_STYLE = """
svg { --ink: #1f2328; --soft: #59636e; --grid: #d1d9e0; --paper: #fff; --panel: #f6f8fa;
  --line: #0969da; --bad: #cf222e; --judge: #8250df; --baseline: #9a6700;
  font: 12px system-ui, -apple-system, "Segoe UI", sans-serif; background: var(--paper) }
@media (prefers-color-scheme: dark) { svg { --ink: #f0f6fc; --soft: #9198a1; --grid: #3d444d;
  --paper: #0d1117; --panel: #151b23; --line: #4493f8; --bad: #f85149; --judge: #ab7df8;
  --baseline: #d29922 } }
text { fill: var(--soft) } .name { fill: var(--ink); font-weight: 600; font-size: 13px }
.title { fill: var(--ink); font-weight: 600; font-size: 16px } .end { text-anchor: end }
.panel { fill: var(--panel) } path { fill: none; stroke-linejoin: round }
.mean { stroke: var(--line); stroke-width: 2 } .threshold { stroke: var(--bad); stroke-dasharray: 5 4 }
.dot { fill: var(--line); stroke: var(--line) } .low { fill: var(--bad); stroke: var(--bad) }
.incomplete { fill: var(--paper) } .judge { --mark: var(--judge) } .baseline { --mark: var(--baseline) }
.event path { stroke: var(--mark); stroke-dasharray: 2 3 } .event circle { fill: var(--mark) }
.event text { fill: var(--paper); text-anchor: middle; font-size: 10px; font-weight: 600 }
"""


def render_chart(records: Sequence[HistoryRecord]) -> str:
    """`records` are one config's, oldest first, and at least one."""
    chart = _Chart(records, events(records))
    names = metric_names(records)
    axis = _HEADER + len(names) * _PANEL - 8
    height = axis + _LINE * (len(chart.events) + 1) + 8
    title = f"{records[-1].config}: {count(len(records), 'run')}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {SIGNATURE} role="img" '
        f'width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}">',
        f"<title>{_safe(title)}</title><style>{_STYLE}</style>",
        _text(_LEFT, 28, title, "title"),
        _text(_RIGHT, 28, "dashed: threshold · red: below it · hollow: incomplete", "end"),
        *(part for row, name in enumerate(names) for part in chart.panel(name, _HEADER + row * _PANEL + 20)),
        _text(_LEFT, axis, when(records[0])),
        _text(_RIGHT, axis, f"{when(records[-1])} UTC", "end"),
        *chart.marks(axis),
        "</svg>\n",
    ]
    return "\n".join(parts)


@dataclass(frozen=True)
class _Chart:
    records: Sequence[HistoryRecord]
    events: Sequence[Event]

    def x(self, run: float) -> float:
        return round(_LEFT + (run + 0.5) / len(self.records) * (_RIGHT - _LEFT), 1)

    def panel(self, name: str, top: int) -> Iterator[str]:
        points = {
            run: record.metrics[name] for run, record in enumerate(self.records) if name in record.metrics
        }
        low, high = _range(list(points.values()))

        def y(value: float) -> float:
            return round(top + 6 + (high - value) / (high - low) * (_PLOT - 12), 1)

        # Scores of different judges are never compared, so no line joins them.
        breaks = {event.run for event in self.events if event.kind == "judge"}
        line, limits, dots = [], [], []
        for run, point in points.items():
            line.append(
                f"{'L' if run - 1 in points and run not in breaks else 'M'}{self.x(run)} {y(point.mean)}"
            )
            if point.threshold is not None:
                joined = run - 1 in points and points[run - 1].threshold is not None
                level = y(point.threshold)
                limits.append(f"{'L' if joined else 'M'}{self.x(run - 0.5)} {level}H{self.x(run + 0.5)}")
            marks = {"low": misses(point.mean, point.threshold), "incomplete": point.errors}
            if any(marks.values()) or len(points) <= _MOST_DOTS:
                style = " ".join(["dot", *(mark for mark, on in marks.items() if on)])
                record = self.records[run]
                hint = _safe(f"{when(record)} {(record.commit or '')[:7]}: {point_text(point)}")
                place = f'cx="{self.x(run)}" cy="{y(point.mean)}"'
                dots.append(f'<circle class="{style}" {place} r="2.5"><title>{hint}</title></circle>')

        last = points[max(points)]
        limit = "" if last.threshold is None else f", threshold {figure(last.threshold)}"
        yield f'<rect class="panel" x="{_LEFT}" y="{top}" width="{_RIGHT - _LEFT}" height="{_PLOT}" rx="4"/>'
        yield _text(_LEFT, top - 7, clip(name, 60), "name")
        yield _text(_RIGHT, top - 7, f"last {point_text(last)}{limit}", "end")
        yield from (_text(_LEFT - 8, y(value) + 4, f"{value:.2f}", "end") for value in (low, high))
        for event in self.events:
            yield f'<g class="event {event.kind}"><path d="M{self.x(event.run - 0.5)} {top}v{_PLOT}"/></g>'
        yield f'<path class="threshold" d="{"".join(limits)}"/><path class="mean" d="{"".join(line)}"/>'
        yield from dots

    def marks(self, axis: int) -> Iterator[str]:
        """A numbered badge over the panels for each event, and its line in the key below them."""
        for number, event in enumerate(self.events, 1):
            row = axis + 4 + number * _LINE
            above = _HEADER - (30 if event.kind == "judge" else 12)
            for x, y in ((self.x(event.run - 0.5), above), (_LEFT + 8, row - 4)):
                badge = f'<circle cx="{x}" cy="{y}" r="8"/>{_text(x, y + 3.5, str(number))}'
                yield f'<g class="event {event.kind}">{badge}</g>'
            yield _text(_LEFT + 24, row, f"{when(self.records[event.run])} · {event.text}")


def _range(points: Sequence[Point]) -> tuple[float, float]:
    """Whole twentieths of the scale, and at least two, so that noise does not fill a panel."""
    step = points[-1].scale / 20
    values = [value for point in points for value in (point.mean, point.threshold) if value is not None]
    high = max(-(-round(max(values) / step, 6) // 1), 2)
    low = min(round(min(values) / step, 6) // 1, high - 2)
    return low * step, high * step


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y:.1f}" class="{style}">{_safe(text)}</text>'


def _safe(text: str) -> str:
    return escape(inert(text))
