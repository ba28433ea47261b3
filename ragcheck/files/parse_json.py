"""JSON and JSON Lines, which are both a run of JSON values."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ragcheck.errors import RagcheckError
from ragcheck.files.tree import Bare, Mapping, too_deep
from ragcheck.limits import MAX_NESTING

_GAP = re.compile(r"(?:[\s\ufeff]++|(?:#|//)[^\n]*+)*+")
_SURROGATES = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE)
_UP_TO_MARK = re.compile(r'(?:[^"{}\[\]:]++|"(?:[^"\\]++|\\.)*+")*+(.?)', re.DOTALL)


def parse_json(text: str, name: str) -> Iterator[Any]:
    # A log that cuts text inside an emoji leaves half a character, which no file can then hold.
    text = _SURROGATES.sub(lambda found: r"\ufffd" if found[1] else found[0], text)
    position, line = 0, 1
    while (start := _GAP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        value, position = _value_at(text, start, name, line)
        yield value
        line += text.count("\n", start, position)


def _value_at(text: str, start: int, name: str, line: int) -> tuple[Any, int]:
    # The decoder gives no positions, but it finishes objects in the order in which they close.
    places = iter(list(_object_lines(text, start, name, line)) if text[start] in "{[" else ())

    def mapping(pairs: list[tuple[str, Any]]) -> Mapping:
        first_line, *key_lines = next(places)
        return Mapping(pairs, key_lines, name, first_line)

    decoder = json.JSONDecoder(
        object_pairs_hook=mapping, parse_int=Bare, parse_float=Bare, parse_constant=lambda _: None
    )
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        within = "" if error.lineno == line else f", in the value that starts on line {line}"
        cause = error.msg.removesuffix(" at")
        raise RagcheckError(
            f"{name}:{error.lineno}: not valid JSON: {cause} at column {error.colno}{within}."
        ) from error


def _object_lines(text: str, start: int, name: str, line: int) -> Iterator[list[int]]:
    """For each object as it closes: its first line, then the lines of its keys."""
    unclosed: list[list[int]] = []
    for match in _UP_TO_MARK.finditer(text, start):
        line += text.count("\n", *match.span())
        mark = match[1]
        if mark == ":":
            unclosed[-1].append(line)
        elif mark in ("{", "["):
            unclosed.append([line])
            if len(unclosed) > MAX_NESTING:
                raise too_deep(name, line)
        elif mark in ("}", "]"):
            lines = unclosed.pop()
            if mark == "}":
                yield lines
            if not unclosed:
                return
        else:
            return
