"""Reads the body of a server's reply: JSON, a stream of JSON, or text."""

import json
import re
from contextlib import suppress
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult

from ragcheck.config.pipeline import HttpPipeline
from ragcheck.errors import RagcheckError
from ragcheck.pipeline.worker.faults import Fault
from ragcheck.pipeline.worker.messages import Reply
from ragcheck.pipeline.worker.passages import CONTEXT_FIELDS
from ragcheck.pipeline.worker.shapes import read_reply

_FIELDS = ("answer", "contexts", "refused", "tool_calls")
_EVENT_END = re.compile(r"\r?\n\r?\n")
_EVENT_DATA = re.compile(r"^data: ?([^\r\n]*)", re.MULTILINE)


class ReplyReader:
    def __init__(self, config: HttpPipeline) -> None:
        self._paths = {name: _compile(name, path) for name in _FIELDS if (path := getattr(config, name))}

    def read(self, text: str, content_type: str) -> Reply:
        if "html" in content_type and re.match(r"\s*<(!doctype|html)", text, re.IGNORECASE):
            raise Fault("the server sent a web page, not an answer")
        if "event-stream" in content_type:
            events = ("\n".join(_EVENT_DATA.findall(event)) for event in _EVENT_END.split(text))
            chunks = [_parse(data, strict=False) for data in events if data not in ("", "[DONE]")]
        elif "ndjson" in content_type or "jsonl" in content_type:
            chunks = [_parse(line, strict=True) for line in text.split("\n") if line.strip()]
        else:
            return self._read_whole(_parse(text, strict="json" in content_type))
        return read_reply(map(self._pick, chunks))

    def _read_whole(self, data: Any) -> Reply:
        picked = self._pick(data)
        if (path := self._paths.get("answer")) and picked["answer"] is None and not _holds_null(data, path):
            keys = f"; its keys are {', '.join(data)}" if isinstance(data, dict) else ""
            raise Fault(f"the reply has nothing at `{path.expression}` (pipeline.http.answer){keys}")
        return read_reply(picked)

    def _pick(self, data: Any) -> Any:
        """The reply, with what the paths find in place of its own fields."""
        if not self._paths:
            return data
        try:
            found = {name: path.search(data) for name, path in self._paths.items()}
        except JMESPathError as error:
            raise Fault(f"a path in pipeline.http does not fit the reply: {error}") from error
        own = data if isinstance(data, dict) else {"answer": data}
        if path := self._paths.get("contexts"):
            own = {name: item for name, item in own.items() if name not in CONTEXT_FIELDS}
            # A misspelt path must not read as "nothing was retrieved".
            if found["contexts"] is None and not _holds_null(data, path):
                del found["contexts"]
        return own | found


def _holds_null(data: Any, path: ParsedResult) -> bool:
    """JMESPath gives null both for a null and for a key that is not there."""
    parent, _, key = re.split(r"\[\*?\]", path.expression)[0].rpartition(".")
    with suppress(JMESPathError):
        holder = jmespath.search(parent or "@", data)
        return isinstance(holder, dict) and holder.get(key, ...) is None
    return False


def _compile(name: str, path: str) -> ParsedResult:
    try:
        return jmespath.compile(path)
    except JMESPathError as error:
        example = "`data.answer` or `hits[*].text`"
        raise RagcheckError(f"pipeline.http.{name}: `{path}` is not a JMESPath such as {example}.") from error


def _parse(text: str, *, strict: bool) -> Any:
    """Where JSON was not promised, `42` and `null` are words of the answer."""
    try:
        return json.loads(text) if strict or text.lstrip().startswith(("{", "[", '"')) else text
    except (ValueError, RecursionError) as error:
        if strict:
            raise Fault(f"the server's reply is not valid JSON: {error}", passing=True) from error
        return text
