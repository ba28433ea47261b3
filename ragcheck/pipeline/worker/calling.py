"""Calls the user's function or object in the way that it expects."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .request import Request


def adapt(target: Any) -> Callable[[Request], Any]:
    return lambda request: target(request.question)
