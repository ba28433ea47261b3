"""The checks that a config or a case asks for, and their results."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue

from ragcheck.records.base import Record


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from error
    return pattern


def _ordered(bounds: tuple[int, int]) -> tuple[int, int]:
    if not 0 <= bounds[0] <= bounds[1]:
        raise ValueError("give [shortest, longest], in characters")
    return bounds


def _switch(value: object) -> object:
    return {} if value is True else None if value is False else value


_OneOrMore = BeforeValidator(_as_list, json_schema_input_type=str | float | list[str | float])

Texts = Annotated[tuple[str, ...], _OneOrMore]
"""One text, or a list of them."""
Patterns = Annotated[tuple[Annotated[str, AfterValidator(_compiles)], ...], _OneOrMore]
Bounds = Annotated[tuple[int, int], AfterValidator(_ordered)]


class JsonChecks(Record):
    """The answer is valid JSON. Fields are named by dotted paths."""

    json_schema: dict[str, JsonValue] | str | None = Field(None, alias="schema")
    """A JSON Schema, or the path of a file that holds one."""
    required: Texts = ()
    enum: dict[str, tuple[JsonValue, ...]] = {}
    length: dict[str, Bounds] = {}


class ToolChecks(Record):
    """How a case's `expected_tools` are matched."""

    order: bool = False
    arguments: bool = True
    """Compare the arguments that an expected call gives."""
    extra: Literal["allow", "forbid"] = "forbid"


class Checks(Record):
    json_checks: Annotated[
        JsonChecks | None, BeforeValidator(_switch, json_schema_input_type=JsonChecks | bool | None)
    ] = Field(None, alias="json")
    contains: Texts = ()
    not_contains: Texts = ()
    regex: Patterns = ()
    length: Bounds | None = None
    citations: bool = False
    """The answer cites a source, and only sources that were retrieved."""
    numbers: bool = False
    """Every number in the answer is in the passages or the question."""
    scripts: bool = False
    """No word mixes Latin and Cyrillic letters."""
    tools: ToolChecks | None = None
    latency: float | None = Field(None, gt=0)
    """Most seconds that an answer may take."""


class CheckResult(Record):
    name: str
    """One of `CHECK_NAMES`. A trial has at most one result of each name."""
    passed: bool
    reason: str | None = None
    """Why it failed. Never quotes a passage."""
    expected: str | None = None
    """For a label: the right one. With `found`, a cell of the confusion table."""
    found: str | None = None


CHECK_NAMES = (
    "json",
    "expected",
    "contains",
    "not_contains",
    "regex",
    "length",
    "citations",
    "numbers",
    "scripts",
    "tools",
    "latency",
)
