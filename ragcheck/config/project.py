"""`ragcheck.yaml` as a whole."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, JsonValue

from ragcheck.config.judge import JudgeConfig
from ragcheck.config.pipeline import PipelineConfig
from ragcheck.records.base import Record
from ragcheck.records.checks import Checks, Texts
from ragcheck.records.metrics import DEFAULT_METRICS, METRICS
from ragcheck.records.rubric import Rubric

MetricName: TypeAlias = Literal[tuple(METRICS)]  # type: ignore[valid-type]
DEFAULT_MAX_DROP = 0.08

Share = Annotated[float, Field(ge=0, le=1)]


def _once_each(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


class RefusalConfig(Record):
    phrases: Texts = ()
    field: str | None = None
    """A dotted path into a JSON answer. The answer refuses when it holds `value` there."""
    value: JsonValue = True


class Config(Record):
    dataset: Annotated[Texts, Field(min_length=1)]
    """Files, folders or globs."""
    columns: dict[str, str] = {}
    """A case's field, then the dataset's column that holds it."""
    baseline: str | None = None
    pipeline: PipelineConfig | None = None
    judge: JudgeConfig = JudgeConfig()
    metrics: Annotated[tuple[MetricName, ...], AfterValidator(_once_each)] = DEFAULT_METRICS
    rubric: Rubric = {}
    checks: Checks = Checks()
    answer_field: str | None = None
    """In a JSON answer, the dotted path of the prose to judge."""
    refusal: RefusalConfig = RefusalConfig()
    thresholds: dict[str, Annotated[float, Field(ge=0, le=10)] | None] = {}
    """Lowest means that pass; null switches one off."""
    categories: dict[str, Share] = {}
    """Lowest pass rates."""
    max_drop: Share = DEFAULT_MAX_DROP
    """The largest fall of a mean that can still pass, as a share of its scale."""
    max_errors: int = Field(0, ge=0)
    history: str | None = None
    """A file to which each whole run adds one record."""
