"""JSON Schema: loading one, and holding a document against it."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue

from ragcheck.checks.answer import show
from ragcheck.errors import RagcheckError
from ragcheck.files.read import read_data
from ragcheck.records.checks import Checks

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


def inline_schema(checks: Checks, locate: Callable[[str], Path]) -> Checks:
    """Replaces a schema's path by its content, and refuses a schema that is not valid."""
    if checks.json_checks is None or checks.json_checks.json_schema is None:
        return checks
    given = checks.json_checks.json_schema
    schema, name = (read_data(locate(given)), given) if isinstance(given, str) else (given, "`json.schema`")
    if not isinstance(schema, dict):
        raise RagcheckError(f"{name} is not a JSON Schema: it must hold an object.")
    try:
        _compile(json.dumps(schema))
    except (TypeError, ValueError) as error:
        raise RagcheckError(f"{name} is not a valid JSON Schema: {error}.") from error
    inlined = checks.json_checks.model_copy(update={"json_schema": schema})
    return checks.model_copy(update={"json_checks": inlined})


def schema_faults(schema: dict[str, JsonValue], document: JsonValue) -> Iterator[str]:
    try:
        for error in _compile(json.dumps(schema)).iter_errors(document):
            # jsonschema's messages quote the whole value, which may hold passages.
            message = error.message.replace(repr(error.instance), _describe(error.instance), 1)
            yield f"{'.'.join(map(str, error.absolute_path)) or 'the answer'}: {message}"
    except RecursionError:
        yield "the schema refers to itself without end"


def _describe(value: Any) -> str:
    if isinstance(value, dict | list) or (isinstance(value, str) and len(value) > 40):
        return "the value"
    return show(value)


@cache
def _compile(text: str) -> "Validator":
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.validators import validator_for
    from referencing import Registry, Resource
    from referencing.jsonschema import DRAFT202012

    schema = json.loads(text)
    dialect = validator_for(schema, default=Draft202012Validator)
    try:
        dialect.check_schema(schema)
    except SchemaError as error:
        raise ValueError(f"at {error.json_path}, {error.message}") from error
    # With a registry of its own, jsonschema fetches nothing.
    registry: Registry[Any] = Registry()
    root = Resource.from_contents(schema, default_specification=DRAFT202012)
    _follow_references(root, registry.resolver_with_root(root))
    return dialect(schema, registry=registry, format_checker=dialect.FORMAT_CHECKER)


def _follow_references(resource: Any, resolver: Any) -> None:
    """Finds a broken `$ref` now, not when some answer first reaches it."""
    from referencing.exceptions import Unresolvable

    for keyword in ("$ref", "$dynamicRef"):
        if isinstance(resource.contents, dict) and keyword in resource.contents:
            try:
                resolver.lookup(resource.contents[keyword])
            except Unresolvable as error:
                raise ValueError(
                    f"`{keyword}: {resource.contents[keyword]}` is not inside the schema, and nothing is "
                    "fetched. Copy its target under `$defs`"
                ) from error
    for part in resource.subresources():
        _follow_references(part, resolver.in_subresource(part))
