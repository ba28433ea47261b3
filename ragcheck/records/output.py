"""What a pipeline gives back for one question."""

from pydantic import JsonValue

from ragcheck.records.base import Record


class Passage(Record):
    text: str
    source: str | None = None
    """The id, path or address of the document that the passage comes from."""


class ToolCall(Record):
    name: str
    arguments: JsonValue = None
    """Parsed arguments, or their text if they are not valid JSON. In an expected call, None accepts any."""


class Output(Record):
    answer: str
    """A structured answer is held as its JSON text."""
    contexts: tuple[Passage, ...] | None = None
    """None when the reply has no such field at all; empty when nothing was retrieved."""
    refused: bool | None = None
    """The pipeline's own mark, if it sets one."""
    tool_calls: tuple[ToolCall, ...] = ()
    seconds: float | None = None


class PipelineFailure(Record):
    reason: str
