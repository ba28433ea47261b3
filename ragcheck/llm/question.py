"""What is asked of a chat model."""

import json
from dataclasses import dataclass
from typing import Generic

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


def as_data(**fields: object) -> str:
    """A prompt in JSON, so that no text can pass itself off as another part of it."""
    given = {name: value for name, value in fields.items() if value}
    return json.dumps(given, ensure_ascii=False, separators=(",", ":"))
