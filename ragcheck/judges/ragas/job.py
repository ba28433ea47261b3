"""One metric of one task, in ragas's terms."""

from dataclasses import dataclass

from ragcheck.records.base import Record
from ragcheck.records.judge import Task
from ragcheck.records.metrics import METRICS
from ragcheck.text.sentences import find_sentences

REFUSAL = "refusal"
"""Asked for like a metric: 1 if the answer is noncommittal."""


@dataclass(frozen=True)
class Job:
    """Holds only what its metric reads, so that it is the same job when anything else changes."""

    metric: str
    question: str = ""
    answer: str = ""
    contexts: tuple[str, ...] = ()
    reference: str = ""


class Finding(Record):
    value: float
    statements: tuple[tuple[str, bool], ...] = ()
    """For faithfulness: each statement, and whether the passages support it."""


def jobs_for(task: Task) -> list[Job]:
    jobs = [_job(task, metric) for metric in task.metrics]
    return [*jobs, Job(REFUSAL, answer=task.answer)] if task.ask_refusal else jobs


def _job(task: Task, metric: str) -> Job:
    reads = METRICS[metric].inputs
    answer = _asserted(task) if metric == "faithfulness" else task.answer
    return Job(
        metric,
        task.question,
        answer if "answer" in reads else "",
        tuple(passage.text for passage in task.contexts) if "contexts" in reads else (),
        (task.reference or "") if "reference" in reads else "",
    )


def _asserted(task: Task) -> str:
    """The answer without its refusals and pleasantries. Headings and lead-ins stay: claims lean on them."""
    claimed = bytearray(len(task.answer))
    for start, end in task.claims:
        claimed[start:end] = b"\1" * (end - start)
    kept, position = [], 0
    for kind, span in find_sentences(task.answer):
        first, last = claimed.find(1, *span), claimed.rfind(1, *span)
        leads_in = span.of(task.answer).rstrip("*_ ").endswith((":", "："))
        if kind in ("heading", "header", "code") or leads_in or (first, last + 1) == span:
            continue
        kept += [task.answer[position : span.start], task.answer[first : last + 1] if first >= 0 else ""]
        position = span.end
    return "".join([*kept, task.answer[position:]]).strip() if kept else task.answer
