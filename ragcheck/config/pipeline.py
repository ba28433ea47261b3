"""The `pipeline` section."""

from typing import Self

from pydantic import Field, JsonValue, model_validator

from ragcheck.records.base import Record


class HttpPipeline(Record):
    url: str
    headers: dict[str, str] = {}
    body: JsonValue = None
    answer: str | None = None
    contexts: str | None = None


class PipelineConfig(Record):
    python: str | None = None
    http: HttpPipeline | None = None
    command: tuple[str, ...] | None = Field(None, min_length=1)
    interpreter: str | None = None
    model: str | None = None
    """The model behind the pipeline. A judge of the same family gets a warning."""
    concurrency: int = Field(8, ge=1)
    timeout: float = Field(60, gt=0)
    """Seconds a case."""
    startup_timeout: float | None = Field(None, gt=0)
    """Seconds for the import, or for a server to come up. By default it follows `timeout`."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(kind is not None for kind in (self.python, self.http, self.command)) != 1:
            raise ValueError("give exactly one of `python`, `http` and `command`")
        return self
