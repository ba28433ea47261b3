"""Turns what a user typed into a record, or into errors that give the line and the nearest valid key."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ragcheck.errors import RagcheckError
from ragcheck.files.tree import Bare, Mapping, typed

Model = TypeVar("Model", bound=BaseModel)
Keys = tuple[str | int, ...]

_MOST_ERRORS = 10
_PLAIN_WORDS = {
    "missing": "is missing",
    "model_type": "should hold `key: value` pairs",
    "dict_type": "should hold `key: value` pairs",
    "tuple_type": "should be a list, as in `[a, b]`",
    "string_type": "should be text",
    "too_short": "has too few items",
    "too_long": "has too many items",
}


def did_you_mean(name: str, valid: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {other.casefold(): other for other in valid}
    near = get_close_matches(name.casefold()[:100], folded, 1, cutoff)
    return f"Did you mean `{folded[near[0]]}`?" if near else None


def suggestion(name: str, valid: Collection[str]) -> str:
    return did_you_mean(name, valid) or f"Valid here: {', '.join(valid)}."


def validated(model: type[Model], tree: Any, place: Callable[[int | None], str], prefix: Keys = ()) -> Model:
    """`place` names a line for an error; `prefix` holds the keys above `tree`."""
    data = typed(tree)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        for detail in error.errors():
            _read_otherwise(model, tree, data, detail)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        causes: dict[Keys, str] = {}
        for detail in error.errors():
            keys, line = _locate(tree, detail["loc"])
            keys = detail["loc"] if detail["type"] == "missing" else keys
            # A list whose item is wrong is also reported as too short.
            if not any(known[: len(keys)] == keys for known in causes):
                causes[keys] = f"{place(line)}: {_cause(model, detail, prefix + keys)}"
            if len(causes) == _MOST_ERRORS:
                break
        raise RagcheckError("\n".join(causes.values())) from None


def _read_otherwise(model: type[BaseModel], tree: Any, data: Any, detail: ErrorDetails) -> None:
    """A number that its field refuses is tried as the text that was typed, and an empty key as absent."""
    keys, _ = _locate(tree, detail["loc"])
    if not keys:
        return
    *parents, last = keys
    for key in parents:
        tree, data = tree[key], data[key]
    if isinstance(tree[last], Bare):
        data[last] = str(tree[last])
    elif tree[last] is None and last in _valid_keys(model, tuple(parents)):
        data.pop(last, None)


def _locate(tree: Any, location: Keys) -> tuple[Keys, int | None]:
    """As much of pydantic's location as the document holds, and the line there."""
    line = None
    for depth, key in enumerate(location):
        if not (
            key in tree if isinstance(tree, dict) else isinstance(tree, list) and key in range(len(tree))
        ):
            return location[:depth], line
        line = tree.key_lines[str(key)] if isinstance(tree, Mapping) else line
        tree = tree[key]
    return location, line


def _cause(model: type[BaseModel], detail: ErrorDetails, keys: Keys) -> str:
    """Quotes no value but a misspelt choice: a value may be a secret."""
    path = ".".join(key for key in keys if isinstance(key, str))
    if detail["type"] == "extra_forbidden":
        return f"unknown key `{path}`. {suggestion(str(keys[-1]), _valid_keys(model, detail['loc'][:-1]))}"
    if detail["type"] == "literal_error":
        choices = detail["ctx"]["expected"].split("'")[1::2]
        return f"`{path}` cannot be `{detail['input']}`. {suggestion(str(detail['input']), choices)}"
    if detail["type"] == "value_error":
        return f"`{path}`: {detail['ctx']['error']}."
    return f"`{path}` {_PLAIN_WORDS.get(detail['type'], detail['msg'].removeprefix('Input '))}."


def _valid_keys(annotation: Any, keys: Keys) -> list[str]:
    with suppress(AttributeError, KeyError):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        return _valid_keys(fields[keys[0]].annotation, keys[1:]) if keys else list(fields)
    return [key for part in get_args(annotation) for key in _valid_keys(part, keys)]
