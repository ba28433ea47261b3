"""Keeps secrets out of whatever comes from outside, before it reaches a log, report or cache."""

import json
import os
import re
from functools import cache
from urllib.parse import quote

MASK = "[redacted]"

_SECRET_NAME = re.compile(r"(API_?KEY|(ACCESS|SECRET|PRIVATE)_KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
# Masking a placeholder such as `ollama` or `password` would rewrite ordinary words in answers.
_MIN_NAMED_LENGTH = 8
_MIN_GUESSED_LENGTH = 12

_named: set[str] = set()


def remember(secret: str) -> None:
    """Marks a value, such as a key that the config names, as one to mask from now on."""
    if len(secret) >= _MIN_NAMED_LENGTH:
        _named.add(secret)
    _spellings.cache_clear()


def redact(text: str) -> str:
    for spelling in _spellings():
        text = text.replace(spelling, MASK)
    return text


@cache
def _spellings() -> list[str]:
    guessed = {
        value
        for name, value in os.environ.items()
        if _SECRET_NAME.search(name) and len(value) >= _MIN_GUESSED_LENGTH
    }
    spellings = {
        spelling
        for secret in _named | guessed
        for spelling in (secret, json.dumps(secret)[1:-1], quote(secret, safe=""))
    }
    return sorted(spellings, key=len, reverse=True)
