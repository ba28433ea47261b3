"""The inputs of `action.yml`."""

import os
import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, ValidationError

from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.errors import RagcheckError
from ragcheck.files.git import repository_root
from ragcheck.records.base import Record

PREFIX = "RAGCHECK_INPUT_"


def _listed(value: object) -> object:
    if not isinstance(value, str):
        return value
    items = (item.strip().removeprefix("- ").strip("'\"") for item in re.split(r"[\n,]", value))
    return [item for item in items if item and not item.startswith("#")]


class Inputs(Record):
    config: Path = Path(DEFAULT_CONFIG)
    paths: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    comment: bool = True
    issue: bool = True
    history_branch: str | None = None
    publish_passages: bool = False
    shard: str | None = Field(None, pattern=r"^\d+/\d+$")
    merge: Path | None = None
    record_baseline: str | None = None
    upload: bool = True
    timeout_minutes: float = Field(120, gt=0)

    @property
    def root(self) -> Path:
        return repository_root(self.config.parent)

    @classmethod
    def from_environment(cls) -> Self:
        given = {name: os.environ.get(PREFIX + name.upper(), "").strip() for name in cls.model_fields}
        try:
            inputs = cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0]).replace("_", "-")
            raise RagcheckError(
                f"The input `{name}` cannot be {fault['input']!r}: {fault['msg']}."
            ) from error
        if sum(mode is not None for mode in (inputs.shard, inputs.merge, inputs.record_baseline)) > 1:
            raise RagcheckError("Give only one of the inputs `shard`, `merge` and `record-baseline`.")
        return inputs
