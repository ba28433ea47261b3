"""What is asked of a chat model."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from pydantic import BaseModel

from ragcheck.llm.reply import Check, M


@dataclass(frozen=True)
class Question(Generic[M]):
    prompt: str
    schema: type[M]
    instructions: str | None = None
    """The fixed part, sent first. It must show the JSON that is wanted: some servers ignore the schema."""
    check: Check[M] | None = None
    draw: int = 0
    """Tells apart deliberate repeats of one prompt."""

    @property
    def text(self) -> str:
        return (self.instructions or "") + self.prompt


@cache
def strict_schema(model: type[BaseModel]) -> dict[str, Any]:
    """The schema as structured outputs want it. Every field of `model` must be required."""
    schema = model.model_json_schema()
    for part in (schema, *schema.get("$defs", {}).values()):
        part["additionalProperties"] = False
    return {"name": model.__name__, "strict": True, "schema": schema}


def as_data(**fields: object) -> str:
    """A prompt in JSON, so that no text can pass itself off as another part of it."""
    given = {name: value for name, value in fields.items() if value}
    return json.dumps(given, ensure_ascii=False, separators=(",", ":"))
