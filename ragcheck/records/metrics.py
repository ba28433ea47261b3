"""The metric table. Applicability and reuse both follow from each metric's inputs."""

from dataclasses import dataclass
from typing import Literal

Input = Literal["question", "answer", "contexts", "reference", "sources"]

TOLERANCE = 1e-9
"""Figures this close are equal: ragas's perfect precision is 0.9999999999."""
CHECK_PREFIX = "checks."
"""A check's pass rate is named `checks.json`, `checks.expected`, and so on."""


@dataclass(frozen=True)
class Metric:
    name: str
    inputs: tuple[Input, ...]
    threshold: float | None = None
    """The default lowest mean that passes."""
    judged: bool = True
    """Scored by a judge, not by code."""
    scale: float = 1.0


METRICS = {
    metric.name: metric
    for metric in (
        Metric("faithfulness", ("question", "answer", "contexts"), 0.85),
        Metric("answer_relevancy", ("question", "answer"), 0.80),
        Metric("context_precision", ("question", "contexts", "reference"), 0.70),
        Metric("context_recall", ("question", "contexts", "reference"), 0.70),
        Metric("answer_correctness", ("question", "answer", "reference")),
        Metric("answer_rate", ("question", "answer"), 0.80, judged=False),
        Metric("refusal_rate", ("question", "answer"), 0.80, judged=False),
        Metric("source_recall", ("contexts", "sources"), judged=False),
        Metric("source_mrr", ("contexts", "sources"), judged=False),
    )
}
DEFAULT_METRICS = ("faithfulness", "answer_relevancy", "context_precision", "context_recall")
SOURCE_METRICS = ("source_recall", "source_mrr")


def metric_named(name: str) -> Metric:
    """A row of the table. Any other name is a check's pass rate or a rubric dimension."""
    if name in METRICS:
        return METRICS[name]
    if name.startswith(CHECK_PREFIX):
        return Metric(name, ("answer",), judged=False)
    inputs: tuple[Input, ...] = ("question", "answer", "contexts", "reference")
    return Metric(name, inputs, 8.0 if name == "accuracy" else None, scale=10.0)
