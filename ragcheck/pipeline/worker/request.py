"""All that a pipeline is told of a case."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

_PLACEHOLDER = re.compile(r"\{\{ *([\w.-]+) *\}\}|(?<!\$)\{([\w.-]+)\}")


class Request(NamedTuple):
    question: str
    inputs: dict[str, Any]
    history: list[dict[str, str]]

    @property
    def messages(self) -> list[dict[str, str]]:
        return [*self.history, {"role": "user", "content": self.question}]

    @property
    def payload(self) -> dict[str, Any]:
        """The JSON that a server or a command gets by default."""
        return {name: value for name, value in self._asdict().items() if value}

    @property
    def names(self) -> dict[str, Any]:
        """What a parameter or a placeholder may ask for."""
        return {**self.inputs, **self._asdict(), "chat_history": self.history, "messages": self.messages}
