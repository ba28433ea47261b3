"""The optional fields of a chat request, adapted to what the server accepts."""

import logging
import re
from collections.abc import Mapping
from typing import Any

from ragcheck.config.judge import JudgeConfig

log = logging.getLogger(__name__)

MORE_ROOM = 8
"""A reply that was cut off gets this many times `judge.max_tokens`."""

_OTHER_NAMES = {
    "response_format": "|json_schema|json_object|structured output",
    "max_tokens": "|in the completion",
}


class Parameters:
    """Learns from the server's errors, never from a list of model names, and remembers for the run."""

    def __init__(self, config: JudgeConfig) -> None:
        self._sampling = config.sampling
        self.room = config.max_tokens
        self._refused: set[str] = set()

    def fields(self, json_schema: Mapping[str, Any], *, more_room: bool) -> dict[str, Any]:
        # Ollama reads only the older name, and reasoning models take only the newer.
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        structured = {"type": "json_schema", "json_schema": json_schema}
        fields = {
            **self._sampling,
            limit: self.room * MORE_ROOM if more_room else self.room,
            "response_format": {"type": "json_object"} if "json_schema" in self._refused else structured,
        }
        return {name: value for name, value in fields.items() if name not in self._refused}

    def give_up_one(self, sent: Mapping[str, Any], complaint: str) -> bool:
        """Stops sending the field that the complaint names first. False if it names none."""
        places = {
            name: found.start()
            for name in sent
            if (found := re.search(rf"\b({re.escape(name)}{_OTHER_NAMES.get(name, '')})\b", complaint))
        }
        if not places:
            return False
        name = min(places, key=places.__getitem__)
        if name == "response_format" and "json_schema" in sent[name]:
            name = "json_schema"
        if name not in self._refused:
            self._refused.add(name)
            instead = {"max_tokens": "`max_completion_tokens`", "json_schema": "JSON mode"}.get(name)
            log.info("The judge refused `%s`; %s.", name, f"using {instead}" if instead else "leaving it out")
        return True
