"""One HTTP request to a chat model. Its two forms are `direct` and `langchain`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Completion:
    text: str
    finish_reason: str | None
    refused: bool
    input_tokens: int | None
    output_tokens: int | None


class Transport(Protocol):
    async def chat(self, instructions: str | None, prompt: str, fields: Mapping[str, Any]) -> Completion:
        """Never retries. Raises only what `faults` makes of an error."""

    async def aclose(self) -> None: ...
