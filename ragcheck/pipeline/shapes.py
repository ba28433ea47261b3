"""Turns what was read from a reply into an `Output` that is safe to store and show."""

from typing import Any

from ragcheck.limits import MAX_NESTING, MAX_TEXT_CHARS
from ragcheck.pipeline.worker.faults import Fault
from ragcheck.records.output import Output
from ragcheck.secrets import redact

SHAPES_UNDERSTOOD = """\
A pipeline can return its passages in any of these shapes:
  {"answer": "...", "contexts": ["...", {"text": "...", "source": "faq.md"}]}
  ("the answer", ["a passage", ...])
  an object, dataclass or pydantic model with such fields (`context`, `documents` and `sources` work too)
  LangChain: the result of create_retrieval_chain, or of RetrievalQA with return_source_documents=True
  LangGraph: a state with `context`, `documents` or `retrieved_docs`, or with tool messages
  LlamaIndex: a Response
  Haystack: the pipeline itself, or the result of a run that includes its documents
For an HTTP pipeline, `contexts:` gives the path to them in the reply."""
_EXCERPT_CHARS = 500


def to_output(fields: dict[str, Any]) -> Output:
    return Output.model_validate(_clean(fields, depth=0))


def clean_text(text: str) -> str:
    """Masks secrets, and replaces lone surrogates, which no file can hold."""
    return redact(text.encode(errors="replace").decode())


def excerpt(text: str) -> str:
    """One short line. Masked before it is cut, because half a secret would not be found."""
    line = " ".join(clean_text(text).split())
    return line[:_EXCERPT_CHARS] + "…" * (len(line) > _EXCERPT_CHARS)


def _clean(value: Any, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise Fault(f"the pipeline's reply is nested more than {MAX_NESTING} deep")
    if isinstance(value, str):
        if len(value) > MAX_TEXT_CHARS:
            raise Fault(f"the pipeline returned a text over the limit of {MAX_TEXT_CHARS:,} characters")
        return clean_text(value)
    if isinstance(value, dict):
        return {clean_text(key): _clean(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_clean(item, depth + 1) for item in value]
    return value
