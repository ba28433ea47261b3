"""Computes the metrics from the judge's labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from ragcheck.checks.grounding import Sources
from ragcheck.judges.audit.prompt import Audit, Coverage
from ragcheck.judges.audit.sheet import Sheet
from ragcheck.judges.evidence import Quotes
from ragcheck.records.base import Record
from ragcheck.records.judge import Task
from ragcheck.records.score import Evidence, Label, NotApplicable, Outcome, Score, Sentence, Span, flags
from ragcheck.text.numbers import has_number

SCORING_VERSION = 1
"""Raise it when a change here, or to the rules, gives the same reply another score."""

_PRECEDENCE: tuple[Label, ...] = ("ok", "contradicted", "overstated", "number", "no_source", "style")
"""When the passages took several requests: support in any part stands, then the most telling fault."""
_RELEVANCY = {"fully": 1.0, "partly": 0.5, "no": 0.0}

Audited = Sequence[tuple[Sheet, Audit]]


class Findings(Record):
    outcomes: dict[str, Outcome]
    sentences: tuple[Sentence, ...]
    refused: bool | None


def compute(task: Task, audited: Audited) -> Findings:
    sentences = _sentences(task, audited)
    coverage: dict[Span, list[Coverage]] = defaultdict(list)
    for sheet, audit in audited:
        for span, covered in zip(sheet.reference, audit.coverage, strict=True):
            coverage[span].append(covered)
    return Findings(
        outcomes={metric: _outcome(metric, audited, sentences, coverage) for metric in task.metrics},
        sentences=sentences,
        refused=all(audit.refuses for _, audit in audited) if task.ask_refusal else None,
    )


def _outcome(
    metric: str, audited: Audited, sentences: Sequence[Sentence], coverage: Mapping[Span, Sequence[Coverage]]
) -> Outcome:
    match metric:
        case "faithfulness":
            if not (counted := [sentence for sentence in sentences if sentence.label != "style"]):
                return NotApplicable(reason="the answer states no fact")
            value = fmean(not sentence.flagged for sentence in counted)
        case "answer_relevancy":
            value = max(_RELEVANCY[audit.addresses] for _, audit in audited)
        case "context_precision":
            useful = sorted(
                {rank for sheet, audit in audited if sheet.sources for rank in audit.useful_passages}
            )
            value = fmean(found / rank for found, rank in enumerate(useful, 1)) if useful else 0
        case "context_recall":
            value = fmean(any(part.in_passages for part in parts) for parts in coverage.values())
        case _:
            said = [{part.in_answer for part in parts} for parts in coverage.values()]
            value = max(0, fmean(-1 if "contradicted" in marks else "yes" in marks for marks in said))
    return Score(value=value)


def _sentences(task: Task, audited: Audited) -> tuple[Sentence, ...]:
    opinions: dict[Span, list[tuple[Label, list[Evidence]]]] = defaultdict(list)
    for sheet, audit in audited:
        for claim, verdict in zip(sheet.claims, audit.verdicts, strict=True):
            opinions[claim].append(
                (verdict.label, [sheet.sources[number - 1] for number in verdict.evidence])
            )
    if not opinions:
        return ()
    rules, quotes = Sources(task.question, task.contexts), Quotes(task.contexts)
    sentences = []
    for claim in task.claims:
        text = claim.of(task.answer)
        label, cited = min(opinions[claim], key=lambda opinion: _PRECEDENCE.index(opinion[0]))
        if not flags(label):
            label = rules.fault(text) or ("no_source" if label == "style" and has_number(text) else label)
        sentences.append(quotes.sentence(text, label, cited, claim))
    return tuple(sentences)
