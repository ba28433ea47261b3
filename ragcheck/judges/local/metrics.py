"""The five metrics of one task."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from statistics import fmean

from ragcheck.checks.grounding import Sources
from ragcheck.judges.local.checkpoints import RERANKER
from ragcheck.judges.local.evidence import Index, Reader
from ragcheck.judges.local.heads import credit, probability
from ragcheck.judges.local.models import Models
from ragcheck.judges.local.refusal import refuses
from ragcheck.judges.local.relevance import answer_features, passage_features, quotes
from ragcheck.judges.local.support import Verdict, is_terse, verdicts, with_question
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.output import Passage
from ragcheck.records.score import NotApplicable, Outcome, Score, Sentence, Span, Unscored
from ragcheck.text.claims import find_claims


class Assessor:
    def __init__(self, models: Models, reader: Reader, task: Task) -> None:
        self._models = models
        self._reader = reader
        self._task = task
        self._reference = task.reference or ""
        self._passages = [passage.text for passage in task.contexts]
        # Not `cached_property`: in Python 3.11 it has one lock for all instances, and so for all threads.
        self._sentences = cache(self._judge_answer)
        self._usefulness = cache(self._judge_passages)
        self._reference_verdicts = cache(lambda: self._verdicts(self._reference, self._passages))

    def assessment(self) -> Assessment:
        task = self._task
        return Assessment(
            outcomes={name: self._outcome(name) for name in (*task.metrics, *task.rubric)},
            sentences=self._sentences() if "faithfulness" in task.metrics else (),
            refused=refuses(self._reader, task.answer) if task.ask_refusal else None,
        )

    def _outcome(self, name: str) -> Outcome:
        if name == "faithfulness":
            if not self._sentences():
                return NotApplicable(reason="the answer makes no claim")
            return Score(value=fmean(not sentence.flagged for sentence in self._sentences()))
        others: dict[str, Callable[[], float]] = {
            "answer_relevancy": self._relevancy,
            "context_precision": self._precision,
            "context_recall": self._recall,
            "answer_correctness": self._correctness,
        }
        if name not in others:
            return Unscored(reason=f"the local judge cannot grade `{name}`: set `judge.model`")
        return Score(value=round(others[name](), 4))

    def _judge_answer(self) -> tuple[Sentence, ...]:
        task = self._task
        rules = Sources(task.question, task.contexts)
        index = Index(self._reader, self._passages)
        judged = verdicts(self._models, index, task.question, task.answer, task.claims)
        sentences = []
        for claim, (support, label, nearest) in zip(task.claims, judged, strict=True):
            fault = rules.fault(claim.of(task.answer))
            sentence = Sentence(
                text=claim.of(task.answer),
                start=claim.start,
                end=claim.end,
                label=fault or label,
                # Scaled, not zeroed, so that flagged sentences still rank by how far off they are.
                support=round(support / 4, 4) if fault else support,
                quote=self._passages[nearest.passage][nearest.start : nearest.end] if nearest else None,
                evidence=nearest,
            )
            sentences.append(sentence)
        return tuple(sentences)

    def _relevancy(self) -> float:
        if not (answer := Index(self._reader, [self._task.answer])):
            return 0.0
        return probability("answer", answer_features(self._models[RERANKER], self._task.question, answer))

    def _precision(self) -> float:
        """Average precision, as ragas has it, with a doubtful passage counted in part."""
        useful = list(self._usefulness())
        if max(useful, default=1) < 1:  # the reranker misses paraphrases that the entailment model sees
            for support, _, nearest in self._reference_verdicts():
                if nearest:
                    useful[nearest.passage] = max(useful[nearest.passage], credit(support))
        ranks = enumerate(zip(useful, accumulate(useful, initial=0.0), strict=False), start=1)
        return sum(this * (before + 1) / rank for rank, (this, before) in ranks) / max(1.0, sum(useful))

    def _recall(self) -> float:
        """A reference cut from a passage is often no sentence. It is found if a useful passage quotes it."""
        quoting = [number for number, text in enumerate(self._passages) if quotes(text, self._reference)]
        quoted = max((self._usefulness()[number] for number in quoting), default=0.0)
        return quoted if quoted == 1 else max(quoted, _share(self._reference_verdicts()))

    def _correctness(self) -> float:
        """An answer may say more than its reference, or less, so the better direction counts most."""
        answer, reference = self._task.answer, self._reference
        if quotes(answer, reference) and quotes(reference, answer):
            return 1.0
        found = self._verdicts(reference, [self._standing_alone(answer)])
        quoted = quotes(answer, reference) and all(
            verdict.label not in ("contradicted", "number") for verdict in found
        )
        stated = 1.0 if quoted else _share(found)
        # "No" or "1991" can support no longer text, so that direction would be noise.
        if is_terse(self._reader, reference) and not is_terse(self._reader, answer):
            return stated
        backed = _share(self._verdicts(answer, [self._standing_alone(reference)]))
        return 0.6 * max(stated, backed) + 0.4 * min(stated, backed)

    def _standing_alone(self, text: str) -> str:
        return with_question(self._task.question, text) if is_terse(self._reader, text) else text

    def _judge_passages(self) -> list[float]:
        reranker, question = self._models[RERANKER], self._task.question
        return [
            credit(probability("passage", passage_features(reranker, question, self._reference, index)))
            if index
            else 0.0
            for index in (Index(self._reader, [passage]) for passage in self._passages)
        ]

    def _verdicts(self, text: str, passages: Sequence[str]) -> list[Verdict]:
        """On each claim of a text. Only the rule for numbers holds, since a reference may cite anything."""
        question = self._task.question
        rules = Sources(question, [Passage(text=passage) for passage in passages])
        claims = find_claims(text) or [Span(0, len(text))]
        judged = verdicts(self._models, Index(self._reader, passages), question, text, claims)
        return [
            Verdict(0.0, "number", None) if rules.unknown_numbers(claim.of(text)) else verdict
            for claim, verdict in zip(claims, judged, strict=True)
        ]


def _share(judged: Sequence[Verdict]) -> float:
    return fmean(credit(verdict.support) for verdict in judged)
