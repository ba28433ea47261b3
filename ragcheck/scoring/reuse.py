"""Scores that are known already, so that no work is done twice."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from statistics import fmean

from ragcheck.records.base import digest
from ragcheck.records.baseline import Baseline, Mark, Sample
from ragcheck.records.judge import Task
from ragcheck.records.metrics import metric_named
from ragcheck.records.score import NotApplicable, Outcome, Score, Sentence

REFUSAL = "refusal"
"""The key, among a trial's inputs, of the judge's word on whether the answer refuses."""


def input_hashes(task: Task) -> dict[str, str]:
    """For each thing that the task asks, a hash of all that its outcome depends on."""
    parts = {
        "question": digest(task.question),
        "answer": digest(task.answer, task.claims, task.ask_refusal),
        "contexts": digest([passage.text for passage in task.contexts]),
        "reference": digest(task.reference),
    }
    # An answer can cite a source by name, but a retriever may give the same passage a new id in each run.
    cited = [p.source for p in task.contexts if p.source and PurePosixPath(p.source).stem in task.answer]
    hashes = {
        name: digest(
            [parts[part] for part in metric_named(name).inputs],
            cited if name == "faithfulness" else task.rubric.get(name),
        )
        for name in (*task.metrics, *task.rubric)
    }
    return hashes | ({REFUSAL: digest(parts["question"], parts["answer"])} if task.ask_refusal else {})


@dataclass(frozen=True)
class Recalled:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    sentences: tuple[Sentence, ...] = ()
    refused: bool | None = None


class Reuse:
    def __init__(self, baseline: Baseline | None = None, *, sample_by_sample: bool = False) -> None:
        """A run takes the mean of all matching samples; a new baseline takes them one by one."""
        self._entries = baseline.cases if baseline else {}
        self._sample_by_sample = sample_by_sample
        self._learned: dict[str, list[Sample]] = defaultdict(list)

    def learn(self, case_id: str, sample: Sample) -> None:
        """Keeps a repeatable judge's scores for the case's later samples."""
        self._learned[case_id].append(sample)

    def recall(self, case_id: str, task: Task, hashes: Mapping[str, str]) -> Recalled:
        known = [*self._from_baseline(case_id, task), *self._learned.get(case_id, ())]
        outcomes: dict[str, Outcome] = {}
        sentences: tuple[Sentence, ...] = ()
        refused = None
        for name, inputs in hashes.items():
            matches = [sample for sample in known if sample.inputs.get(name) == inputs]
            if not matches:
                continue
            if name == REFUSAL:
                refused = fmean(sample.refused for sample in matches) > 0.5
            elif scored := sorted((s for s in matches if name in s.scores), key=lambda s: s.scores[name]):
                scores = {sample.scores[name] for sample in scored}
                value = scores.pop() if len(scores) == 1 else fmean(sample.scores[name] for sample in scored)
                outcomes[name] = Score(value=value)
                if name == "faithfulness":
                    median = scored[(len(scored) - 1) // 2]
                    sentences = tuple(_sentence(mark, task) for mark in median.marks)
            else:
                outcomes[name] = NotApplicable(reason="the judge found nothing to score")
        return Recalled(outcomes, sentences, refused)

    def _from_baseline(self, case_id: str, task: Task) -> tuple[Sample, ...]:
        entry = self._entries.get(case_id)
        if task.fresh or entry is None or not entry.intact:
            return ()
        if self._sample_by_sample and len(entry.samples) > 1:
            return entry.samples[task.sample : task.sample + 1]
        return entry.samples


def _sentence(mark: Mark, task: Task) -> Sentence:
    evidence = mark.evidence
    return Sentence(
        text=task.answer[mark.start : mark.end] if mark.statement is None else mark.statement,
        start=mark.start,
        end=mark.end,
        label=mark.label,
        support=mark.support,
        quote=task.contexts[evidence.passage].text[evidence.start : evidence.end] if evidence else None,
        evidence=evidence,
    )
