"""A gate that stops a RAG system from getting worse."""

import importlib
from typing import TYPE_CHECKING

from ragcheck.errors import RagcheckError

if TYPE_CHECKING:
    from ragcheck.api import evaluate
    from ragcheck.records.result import Result
    from ragcheck.review.repair import repair

__all__ = ["RagcheckError", "Result", "evaluate", "repair"]

# Loaded on first use, since every command imports this package.
_HOMES = {"evaluate": "api", "repair": "review.repair", "Result": "records.result"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ragcheck' has no attribute {name!r}")
    return getattr(importlib.import_module(f"ragcheck.{_HOMES[name]}"), name)
