"""The `json` check."""

from collections.abc import Iterator

from ragcheck.checks.answer import Absent, NotJson, field_at, parse_answer, same_value, show
from ragcheck.checks.schema import schema_faults
from ragcheck.records.checks import JsonChecks


def json_faults(rules: JsonChecks, answer: str) -> Iterator[str]:
    try:
        document = parse_answer(answer)
    except NotJson as error:
        yield f"not valid JSON: {error}"
        return
    if isinstance(rules.json_schema, dict):
        yield from schema_faults(rules.json_schema, document)
    for path in dict.fromkeys([*rules.required, *rules.enum, *rules.length]):
        value = field_at(document, path)
        if value is Absent.FIELD:
            yield f"`{path}` is missing"
        elif path in rules.enum:
            if not any(same_value(allowed, value) for allowed in rules.enum[path]):
                yield f"`{path}` is {show(value)}, not one of {show(list(rules.enum[path]))}"
        elif value is None:
            yield f"`{path}` is null"
        if value is not Absent.FIELD and path in rules.length:
            if isinstance(value, str | list):
                yield from length_faults(f"`{path}`", len(value), rules.length[path])
            elif value is not None:
                yield f"`{path}` is neither text nor a list"


def length_faults(what: str, length: int, bounds: tuple[int, int]) -> Iterator[str]:
    if not bounds[0] <= length <= bounds[1]:
        yield f"{what} has length {length}, outside {bounds[0]} to {bounds[1]}"
