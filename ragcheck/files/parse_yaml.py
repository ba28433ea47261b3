"""YAML by the rules of version 1.2, built from the parser's events.

PyYAML's own loader turns `no` into false, lets a doubled key win, and has no limits.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from ragcheck.errors import RagcheckError
from ragcheck.files.tree import Mapping, scalar, too_deep
from ragcheck.limits import MAX_ALIASED_SIZE, MAX_NESTING

_Parser = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_TAGS = {None, "!", *(f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "map", "seq"))}
_VALUE_SIZE = 50
"""What a value weighs against the limit on aliases, besides its text."""
_NUMBER_SIGN = re.compile(r" #[0-9]")
_CUT_SHORT = (
    "YAML ends this text at ` #`, as in `order #12`, and takes the rest for a comment. "
    "Put the text in quotes or, if it is a comment, a space after the `#`."
)
_QUOTE_IT = "Text that holds `: `, or starts with a sign such as `{`, `*` or `@`, needs quotes."


def parse_yaml(text: str, name: str) -> Iterator[Any]:
    """The file's documents, less the empty ones."""
    try:
        yield from _Builder(text, name).documents()
    except yaml.MarkedYAMLError as error:
        # The error's own text would quote the line, which may hold a secret.
        line, start = (mark and mark.line + 1 for mark in (error.problem_mark, error.context_mark))
        within = f" ({error.context} on line {start})" if start and start != line else ""
        raise RagcheckError(
            f"{name}:{line}: not valid YAML: {error.problem}{within}. Indent with spaces. {_QUOTE_IT}"
        ) from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise RagcheckError(f"{name}:{line}: not valid YAML: {error.reason}.") from error


class _Builder:
    def __init__(self, text: str, name: str) -> None:
        self._next_event: Any = _Parser(text).get_event
        self._name = name
        self._hashes = {
            (number, found.start())
            for number, line in enumerate(text.split("\n") if _NUMBER_SIGN.search(text) else ())
            for found in _NUMBER_SIGN.finditer(line)
        }
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._size = self._aliased_size = self._deepest = 0

    def documents(self) -> Iterator[Any]:
        while (event := self._next_event()) is not None:
            if isinstance(event, yaml.NodeEvent) and (document := self._value(event, 1)) is not None:
                yield document

    def _value(self, event: Any, depth: int) -> Any:
        if type(event) is yaml.AliasEvent:
            return self._aliased(event, depth)
        if event.anchor is None:
            return self._built(event, depth)
        size, deepest, self._deepest = self._size, self._deepest, 0
        value = self._built(event, depth)
        self._anchors[event.anchor] = (value, self._size - size, self._deepest - depth)
        self._deepest = max(self._deepest, deepest)
        return value

    def _aliased(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f"this alias has no anchor above it. {_QUOTE_IT}")
        value, size, levels_below = self._anchors[event.anchor]
        self._size += size
        self._aliased_size += size
        if self._aliased_size > MAX_ALIASED_SIZE:
            raise self._error(event, f"aliases expand past the limit of {MAX_ALIASED_SIZE:,} characters.")
        self._reach(depth + levels_below, event)
        return value

    def _built(self, event: Any, depth: int) -> Any:
        if event.tag not in _TAGS:
            raise self._error(event, "YAML tags are not read. Text that starts with `!` needs quotes.")
        self._size += _VALUE_SIZE
        if type(event) is yaml.ScalarEvent:
            self._size += len(event.value)
            if event.style or (event.tag or "").endswith(("!", ":str")):
                return event.value
            end = event.end_mark
            if end and (end.line, end.column) in self._hashes and " " in event.value:
                raise self._error(event, _CUT_SHORT)
            return None if event.value in _NULLS else scalar(event.value)
        self._reach(depth, event)
        if type(event) is yaml.MappingStartEvent:
            return self._mapping(_line(event), depth)
        items = []
        while type(item := self._next_event()) is not yaml.SequenceEndEvent:
            items.append(self._value(item, depth + 1))
        return items

    def _mapping(self, line: int, depth: int) -> Mapping:
        pairs, key_lines, merged = [], [], []
        while type(key := self._next_event()) is not yaml.MappingEndEvent:
            if type(key) is not yaml.ScalarEvent:
                raise self._error(key, f"a key must be plain text. {_QUOTE_IT}")
            value = self._value(self._next_event(), depth + 1)
            if key.value == "<<":
                merged += value if isinstance(value, list) else [value]
                if not all(isinstance(other, Mapping) for other in merged):
                    raise self._error(key, "`<<` merges only mappings.")
            else:
                pairs.append((key.value, value))
                key_lines.append(_line(key))
        mapping = Mapping(pairs, key_lines, self._name, line)
        for other in merged:
            for name, value in other.items():
                mapping.setdefault(name, value)
                mapping.key_lines.setdefault(name, other.key_lines[name])
        return mapping

    def _reach(self, depth: int, event: Any) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > MAX_NESTING:
            raise too_deep(self._name, _line(event))

    def _error(self, event: Any, cause: str) -> RagcheckError:
        return RagcheckError(f"{self._name}:{_line(event)}: {cause}")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
