"""Whether retrieval found the documents that a case names."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from ragcheck.records.metrics import SOURCE_METRICS
from ragcheck.records.output import Passage
from ragcheck.records.score import NotApplicable, Outcome, Score


def score_sources(wanted: Sequence[str], contexts: Sequence[Passage] | None) -> dict[str, Outcome]:
    if contexts is None or (contexts and all(passage.source is None for passage in contexts)):
        return dict.fromkeys(SOURCE_METRICS, NotApplicable(reason="the pipeline names no sources"))
    ranks = [
        next((rank for rank, passage in enumerate(contexts, 1) if _is(passage.source or "", name)), None)
        for name in wanted
    ]
    found = [rank for rank in ranks if rank is not None]
    return {
        "source_recall": Score(value=len(found) / len(ranks)),
        "source_mrr": Score(value=1 / min(found) if found else 0),
    }


def _is(source: str, name: str) -> bool:
    """`returns.md` names `docs/returns.md` and `returns.md#refunds` too, and `*` stands for any text."""
    source, name = (text.strip().replace("\\", "/").casefold() for text in (source, name))
    if "*" in name:
        return fnmatchcase(source, name) or fnmatchcase(source, f"*/{name}")
    return any(f"/{form}".endswith(f"/{name}") for form in (source, source.partition("#")[0]))
