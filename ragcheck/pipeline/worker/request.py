"""All that a pipeline is told of a case."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .faults import Fault
from .values import as_text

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

    def fill(self, template: str, escape: Callable[[str], str] = str) -> str:
        """In one pass, so that braces in a question stay text."""

        def replace(match: re.Match[str]) -> str:
            value = self._value_of(match)
            return match[0] if value is match else escape(as_text(value))

        return _PLACEHOLDER.sub(replace, template)

    def fill_data(self, template: Any) -> Any:
        """A string that is one placeholder and no more takes the value's own type."""
        if isinstance(template, dict):
            return {key: self.fill_data(item) for key, item in template.items()}
        if isinstance(template, list):
            return [self.fill_data(item) for item in template]
        if not isinstance(template, str):
            return template
        match = _PLACEHOLDER.fullmatch(template)
        return self.fill(template) if match is None or (value := self._value_of(match)) is match else value

    def _value_of(self, match: re.Match[str]) -> Any:
        """The match itself for an unknown name in single braces, which is ordinary text."""
        name = match[1] or match[2]
        known = self.inputs if name.startswith("inputs.") else self.names
        if match[1] and name.removeprefix("inputs.") not in known:
            raise Fault(f"the case has no input for the placeholder {match[0]}")
        return known.get(name.removeprefix("inputs."), match)


def asks_question(template: str) -> bool:
    return any(
        (match[1] or match[2]) in ("question", "messages") for match in _PLACEHOLDER.finditer(template)
    )
