"""A golden case."""

from pydantic import Field, JsonValue

from ragcheck.records.base import Record, digest
from ragcheck.records.checks import Checks, Texts
from ragcheck.records.output import Output, ToolCall
from ragcheck.records.rubric import Rubric

OUT_OF_SCOPE = "out_of_scope"

DEFINING_FIELDS = (
    "question",
    "reference",
    "category",
    "history",
    "inputs",
    "sources",
    "expected",
    "expected_tools",
)
"""The fields that decide what a case's scores mean. A stricter check leaves it comparable."""


class Origin(Record):
    file: str
    """Relative to the config's folder, with forward slashes."""
    line: int | None = None
    """From 1. In a workbook or a Parquet file, the row."""
    sheet: str | None = None

    def __str__(self) -> str:
        if self.sheet is not None:
            return f"{self.file}, sheet {self.sheet}, row {self.line}"
        return self.file if self.line is None else f"{self.file}:{self.line}"


class Turn(Record):
    role: str
    content: str


class Case(Record):
    id: str
    question: str = Field(min_length=1)
    reference: str | None = None
    category: str = "happy"
    critical: bool = False
    known_failure: bool = False
    history: tuple[Turn, ...] = ()
    """Earlier turns of the conversation."""
    inputs: dict[str, JsonValue] = {}
    sources: Texts = ()
    expected: str | dict[str, JsonValue] | None = None
    """A label, or the values of fields in a JSON answer."""
    expected_tools: tuple[ToolCall, ...] | None = None
    """Empty means that no tool may be called."""
    rubric: Rubric = {}
    checks: Checks | None = None
    authored_by: str | None = None
    metadata: dict[str, JsonValue] = {}
    recorded: Output | None = None
    origin: Origin | None = None

    @property
    def out_of_scope(self) -> bool:
        return self.category == OUT_OF_SCOPE

    @property
    def hash(self) -> str:
        return digest(self.model_dump(mode="json", include=set(DEFINING_FIELDS), exclude_defaults=True))
