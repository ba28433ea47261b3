"""The five metrics of one task."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from statistics import fmean

from ragcheck.checks.grounding import Sources
from ragcheck.judges.local.checkpoints import RERANKER
from ragcheck.judges.local.evidence import Index, Reader
from ragcheck.judges.local.heads import credit, probability
from ragcheck.judges.local.models import Models
from ragcheck.judges.local.refusal import refuses
from ragcheck.judges.local.relevance import answer_features, passage_features
from ragcheck.judges.local.support import Verdict, judge_claim, pairs
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.score import NotApplicable, Outcome, Score, Sentence, Span, Unscored
from ragcheck.text.claims import find_claims


class Assessor:
    def __init__(self, models: Models, reader: Reader, task: Task) -> None:
        self._models = models
        self._reader = reader
        self._task = task
        self._reference = task.reference or ""
        self._passages = [passage.text for passage in task.contexts]

    def assessment(self) -> Assessment:
        task = self._task
        return Assessment(
            outcomes={name: self._outcome(name) for name in (*task.metrics, *task.rubric)},
            sentences=self._sentences if "faithfulness" in task.metrics else (),
            refused=refuses(self._reader, task.answer) if task.ask_refusal else None,
        )

    def _outcome(self, name: str) -> Outcome:
        metrics: dict[str, Callable[[], float]] = {
            "faithfulness": lambda: fmean(not sentence.flagged for sentence in self._sentences),
            "answer_relevancy": self._relevancy,
            "context_precision": self._precision,
            "context_recall": lambda: _mean_credit(self._verdicts(self._reference, self._contexts)),
            "answer_correctness": self._correctness,
        }
        if name not in metrics:
            return Unscored(reason=f"the local judge cannot grade `{name}`: set `judge.model`")
        if name == "faithfulness" and not self._task.claims:
            return NotApplicable(reason="the answer makes no claim")
        return Score(value=round(metrics[name](), 4) if name != "faithfulness" else metrics[name]())

    @cached_property
    def _contexts(self) -> Index:
        return Index(self._reader, self._passages)

    @cached_property
    def _answer(self) -> Index:
        return Index(self._reader, [self._task.answer])

    @cached_property
    def _sentences(self) -> tuple[Sentence, ...]:
        task = self._task
        rules = Sources(task.question, task.contexts)
        sentences = []
        for claim, verdict in zip(
            task.claims, self._verdicts(task.answer, self._contexts, task.claims), strict=True
        ):
            text, nearest = claim.of(task.answer), verdict.nearest
            fault = rules.fault(text)
            sentence = Sentence(
                text=text,
                start=claim.start,
                end=claim.end,
                label=fault or verdict.label,
                support=0.0 if fault else verdict.support,
                quote=self._passages[nearest.passage][nearest.start : nearest.end] if nearest else None,
                evidence=nearest,
            )
            sentences.append(sentence)
        return tuple(sentences)

    def _relevancy(self) -> float:
        if not self._answer:
            return 0.0
        features = answer_features(self._reader, self._models[RERANKER], self._task.question, self._answer)
        return credit(probability("answer", features))

    def _precision(self) -> float:
        """Average precision, as ragas has it, with a doubtful passage counted in part."""
        useful = [self._usefulness(Index(self._reader, [passage])) for passage in self._passages]
        ranks = enumerate(zip(useful, accumulate(useful, initial=0.0), strict=False), start=1)
        return sum(this * (before + 1) / rank for rank, (this, before) in ranks) / max(1.0, sum(useful))

    def _usefulness(self, passage: Index) -> float:
        if not passage:
            return 0.0
        question, reranker = self._task.question, self._models[RERANKER]
        return credit(
            probability(
                "passage", passage_features(self._reader, reranker, question, self._reference, passage)
            )
        )

    def _correctness(self) -> float:
        """An answer may say more than the reference or less, so the better direction counts most."""
        stated = self._verdicts(self._reference, self._answer)
        backed = self._verdicts(self._task.answer, Index(self._reader, [self._reference]))
        worse, better = sorted([_mean_credit(stated), _mean_credit(backed)])
        return 0.6 * better + 0.4 * worse

    def _verdicts(self, text: str, index: Index, claims: Sequence[Span] | None = None) -> list[Verdict]:
        if claims is None:
            claims = find_claims(text) or [Span(0, len(text))]
        return [
            judge_claim(self._models, parts)
            for parts in pairs(self._reader, index, self._task.question, text, claims)
        ]


def _mean_credit(verdicts: Sequence[Verdict]) -> float:
    return fmean(credit(verdict.support) for verdict in verdicts)
