"""One run, as the history keeps it. It holds no question, answer or passage."""

from typing import Literal

from pydantic import AwareDatetime

from ragcheck.records.base import Record
from ragcheck.records.judge import JudgeIdentity
from ragcheck.records.result import Verdict

HISTORY_FORMAT = "ragcheck-history/"


class Point(Record, extra="ignore"):
    mean: float
    threshold: float | None = None
    scale: float = 1.0
    errors: int = 0
    """Above 0, the mean is incomplete."""


class HistoryRecord(Record, extra="ignore"):
    """Unknown keys are ignored, since runs of a later release can write to the same branch."""

    format: Literal["ragcheck-history/1"] = "ragcheck-history/1"
    config: str
    started: AwareDatetime
    commit: str | None = None
    verdict: Verdict
    pass_rate: float | None = None
    judge: JudgeIdentity
    metrics: dict[str, Point] = {}
    baseline_reason: str | None = None
    """A new one means that someone recorded a baseline, and accepted what it holds."""
