"""The `pipeline` section."""

import re
import shlex
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, field_validator, model_validator

from ragcheck.records.base import Record

_TARGET = re.compile(r"(.+\.py|[\w-]+(\.[\w-]+)*):\w+(\.\w+)*")


def _upper(method: object) -> object:
    return method.upper() if isinstance(method, str) else method


def _words(command: object) -> object:
    return shlex.split(command) if isinstance(command, str) else command


class HttpPipeline(Record):
    url: str
    method: Annotated[Literal["GET", "POST", "PUT"] | None, BeforeValidator(_upper)] = None
    """By default POST, or GET when the question is in the URL and there is no body."""
    headers: dict[str, str] = {}
    body: JsonValue = None
    answer: str | None = None
    """A JMESPath into the reply, as are the three below."""
    contexts: str | None = None
    refused: str | None = None
    tool_calls: str | None = None


def _url_alone(value: object) -> object:
    return {"url": value} if isinstance(value, str) else value


class PipelineConfig(Record):
    python: str | None = None
    http: Annotated[
        HttpPipeline | None, BeforeValidator(_url_alone, json_schema_input_type=HttpPipeline | str)
    ] = None
    command: Annotated[
        tuple[str, ...] | None, BeforeValidator(_words, json_schema_input_type=list[str | float] | str)
    ] = Field(None, min_length=1)
    interpreter: str | None = None
    model: str | None = None
    """The model behind the pipeline. A judge of the same family gets a warning."""
    concurrency: int = Field(8, ge=1)
    timeout: float = Field(60, gt=0)
    """Seconds a case."""
    startup_timeout: float | None = Field(None, gt=0)
    """Seconds for the import, or for a server to come up. Each has its own default."""

    @field_validator("python")
    @classmethod
    def _names_an_object(cls, target: str | None) -> str | None:
        if target is not None and not _TARGET.fullmatch(target):
            raise ValueError("write it as `module:function` or `path/to/file.py:function`")
        return target

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(kind is not None for kind in (self.python, self.http, self.command)) != 1:
            raise ValueError("give exactly one of `python`, `http` and `command`")
        return self
