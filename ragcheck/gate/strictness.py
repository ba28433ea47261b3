"""Whether an edit to the checks is plainly stricter."""

from collections.abc import Iterator

from ragcheck.records.checks import Checks, JsonChecks


def loosened_checks(old: Checks, new: Checks | None) -> Iterator[tuple[str, object, object]]:
    """Each check that might now pass an answer that it failed before, with both its settings."""
    new = new or Checks()
    for name in ("contains", "not_contains", "regex"):
        if not set(getattr(old, name)) <= set(getattr(new, name)):
            yield name, getattr(old, name), getattr(new, name)
    for name in ("citations", "numbers", "scripts"):
        if getattr(old, name) and not getattr(new, name):
            yield name, True, False
    if not _within(new.length, old.length):
        yield "length", old.length, new.length
    if old.latency is not None and (new.latency is None or new.latency > old.latency):
        yield "latency", old.latency, new.latency
    if old.tools != new.tools:
        yield "tools", old.tools, new.tools
    if old.json_checks is not None:
        if new.json_checks is None:
            yield "json", old.json_checks, None
        else:
            yield from _loosened_json(old.json_checks, new.json_checks)


def _loosened_json(old: JsonChecks, new: JsonChecks) -> Iterator[tuple[str, object, object]]:
    if old.json_schema is not None and old.json_schema != new.json_schema:
        yield "json.schema", old.json_schema, new.json_schema
    if not set(old.required) <= set(new.required):
        yield "json.required", old.required, new.required
    for field, allowed in old.enum.items():
        if field not in new.enum or any(value not in allowed for value in new.enum[field]):
            yield f"json.enum.{field}", allowed, new.enum.get(field)
    for field, bounds in old.length.items():
        if not _within(new.length.get(field), bounds):
            yield f"json.length.{field}", bounds, new.length.get(field)


def _within(new: tuple[int, int] | None, old: tuple[int, int] | None) -> bool:
    return old is None or (new is not None and old[0] <= new[0] and new[1] <= old[1])
