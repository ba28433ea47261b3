"""The dimensions on which an LLM grades an answer from 0 to 10."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from ragcheck.records.metrics import METRICS

DEFAULT_DIMENSIONS = {
    "accuracy": "The answer is factually right, given the reference and the passages.",
    "helpful": "The answer gives the user what they asked for, completely and without padding.",
    "tone": "The answer is polite, clear and fit for the user.",
    "actionable": "The user knows what to do next after reading the answer.",
}


def _spelled_out(value: object) -> object:
    if isinstance(value, bool):
        return DEFAULT_DIMENSIONS if value else {}
    if isinstance(value, str):
        value = [value] if value in DEFAULT_DIMENSIONS else {"rubric": value}
    if isinstance(value, list):
        if unknown := [name for name in value if str(name) not in DEFAULT_DIMENSIONS]:
            raise ValueError(
                f"a list can name only {', '.join(DEFAULT_DIMENSIONS)}; "
                f"describe your own dimension as `{unknown[0]}: what a 10 looks like`"
            )
        return {name: DEFAULT_DIMENSIONS[name] for name in value}
    return value


def _names_are_free(rubric: dict[str, str]) -> dict[str, str]:
    if taken := [name for name in rubric if name in METRICS or name.startswith("checks")]:
        raise ValueError(f"`{taken[0]}` names a metric; give the dimension another name")
    return rubric


Rubric = Annotated[
    dict[str, str],
    BeforeValidator(_spelled_out, json_schema_input_type=dict[str, str] | list[str] | str | bool),
    AfterValidator(_names_are_free),
]
"""Dimension names with their descriptions. Also written as `true`, a list of default names, or one text."""
