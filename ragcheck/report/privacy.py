"""Takes the passages out, for reports that strangers can read."""

from collections.abc import Iterable

from ragcheck.records.metrics import METRICS
from ragcheck.records.output import Passage
from ragcheck.records.result import CaseResult, Result
from ragcheck.records.score import Score, Sentence
from ragcheck.records.trial import Trial


def without_passages(result: Result) -> Result:
    """Also drops the rubrics' reasons: a model's free text may quote what it read."""
    run = result.run.model_copy(update={"passages_hidden": True})
    return result.model_copy(update={"run": run, "cases": tuple(map(_case, result.cases))})


def trial_without_passages(trial: Trial) -> Trial:
    output = trial.output
    if output and output.contexts:
        output = output.model_copy(update={"contexts": _blank(output.contexts)})
    outcomes = {
        name: Score(value=outcome.value) if isinstance(outcome, Score) and name not in METRICS else outcome
        for name, outcome in trial.outcomes.items()
    }
    hidden = {"output": output, "sentences": _unquoted(trial.sentences), "outcomes": outcomes}
    return trial.model_copy(update=hidden)


def _case(case: CaseResult) -> CaseResult:
    reasons = {name: reason for name, reason in case.reasons.items() if name in METRICS}
    hidden = {"contexts": _blank(case.contexts), "sentences": _unquoted(case.sentences), "reasons": reasons}
    return case.model_copy(update=hidden)


def _blank(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    return tuple(Passage(text="", source=passage.source) for passage in passages)


def _unquoted(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    return tuple(sentence.model_copy(update={"quote": None, "evidence": None}) for sentence in sentences)
