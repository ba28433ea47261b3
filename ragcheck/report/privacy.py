"""Takes the passages out, for reports that strangers can read."""

import re
from collections.abc import Iterable

from ragcheck.records.metrics import METRICS
from ragcheck.records.output import Passage
from ragcheck.records.result import CaseResult, Result
from ragcheck.records.score import Score, Sentence, Unscored
from ragcheck.records.trial import Trial

_OUR_WORDS = re.compile(r"(?!timed out: )((?:[^:\n]+:\d+: )?+[^\n]+?: ).+", re.DOTALL)
"""A pipeline's failure starts with its place and kind. The rest is the pipeline's own text."""


def without_passages(result: Result) -> Result:
    """Also drops the free text that may quote a passage: rubrics' reasons, and pipelines' error messages."""
    failures = {case.error for case in result.cases if case.error and case.answer is None}

    def hushed(text: str) -> str:
        quoted = max((failure for failure in failures if failure in text), key=len, default=None)
        return text.replace(quoted, _hush(quoted)) if quoted else text

    findings = tuple(one.model_copy(update={"message": hushed(one.message)}) for one in result.findings)
    run = result.run.model_copy(update={"passages_hidden": True})
    hidden = {"cause": hushed(result.cause), "findings": findings, "cases": tuple(map(_case, result.cases))}
    return result.model_copy(update={"run": run, **hidden})


def trial_without_passages(trial: Trial) -> Trial:
    output = trial.output
    if output is None:
        failure = _hush(trial.error or "")
        outcomes = dict.fromkeys(trial.outcomes, Unscored(reason=failure))
        return trial.model_copy(update={"failure": failure, "outcomes": outcomes})
    if output.contexts:
        output = output.model_copy(update={"contexts": _blank(output.contexts)})
    bare = {
        name: Score(value=outcome.value) if isinstance(outcome, Score) and name not in METRICS else outcome
        for name, outcome in trial.outcomes.items()
    }
    hidden = {"output": output, "sentences": _unquoted(trial.sentences), "outcomes": bare}
    return trial.model_copy(update=hidden)


def _case(case: CaseResult) -> CaseResult:
    if case.error and case.answer is None:
        return case.model_copy(update={"error": _hush(case.error), "reasons": {}})
    reasons = {name: reason for name, reason in case.reasons.items() if name in METRICS}
    hidden = {"contexts": _blank(case.contexts), "sentences": _unquoted(case.sentences), "reasons": reasons}
    return case.model_copy(update=hidden)


def _hush(failure: str) -> str:
    match = _OUR_WORDS.match(failure)
    return f"{match[1]}(hidden)" if match else failure


def _blank(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    return tuple(Passage(text="", source=passage.source) for passage in passages)


def _unquoted(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    return tuple(sentence.model_copy(update={"quote": None, "evidence": None}) for sentence in sentences)
