"""A case as a row that reads back as the same case."""

from typing import Any

from ragcheck.records.case import Case


def as_row(case: Case, *, defaults: bool) -> dict[str, Any]:
    """With `defaults`, fields that the case does not set are spelled out too."""
    row = case.model_dump(mode="json", exclude={"recorded", "origin"}, exclude_defaults=not defaults)
    if case.checks is not None:
        row["checks"] = case.checks.model_dump(mode="json", exclude_defaults=True)
    if case.recorded is not None:
        recorded = case.recorded.model_dump(mode="json", exclude_defaults=not defaults)
        row |= {"latency" if name == "seconds" else name: value for name, value in recorded.items()}
    return row
