"""What code can tell about an output before any judge sees it."""

from dataclasses import dataclass

from ragcheck.checks.answer import read_prose, refuses_by_field
from ragcheck.config.project import Config
from ragcheck.records.case import Case
from ragcheck.records.metrics import METRICS, metric_named
from ragcheck.records.output import Output, Passage
from ragcheck.records.score import NotApplicable, Outcome, Score, Span
from ragcheck.text.claims import Reading, read_answer

_NO_CLAIM = NotApplicable(reason="the answer makes no claim")
_OUT_OF_SCOPE = NotApplicable(reason="the case is out of scope")


@dataclass(frozen=True, kw_only=True)
class Situation:
    case: Case
    prose: str
    has_prose: bool
    """False where the answer has no text in `answer_field`."""
    reading: Reading
    contexts: tuple[Passage, ...]
    refused: bool | None
    """None where code sees no refusal, but a judge that reads any language might."""
    silence: str | None
    """Why there is nothing to judge, if so."""

    @property
    def claims(self) -> tuple[Span, ...]:
        return self.reading.claims

    def settle(self, name: str) -> Outcome | None:
        """The outcome of a judged metric or rubric dimension, where it needs no judge."""
        if name not in METRICS:
            return Score(value=0, reason=self.silence) if self.silence else None
        if name == "faithfulness":
            return self._settle_faithfulness()
        if unfit := not_for(self.case, name):
            return unfit
        if "answer" not in METRICS[name].inputs:
            return None if self.contexts else Score(value=0, reason="nothing was retrieved")
        if self.refused or self.silence:
            return Score(value=0, reason=self.silence or "an answerable question was refused")
        return None

    def _settle_faithfulness(self) -> Outcome | None:
        # Claims that follow a correct refusal are judged, or "I don't know" would excuse anything.
        if self.case.out_of_scope and not (self.refused and self.claims):
            return _OUT_OF_SCOPE
        if not self.claims:
            return _NO_CLAIM
        return None if self.contexts else Score(value=0, reason="nothing was retrieved")


def not_for(case: Case, name: str) -> NotApplicable | None:
    """Why a metric of the table cannot apply to a case, whatever the pipeline answers."""
    if name == "refusal_rate":
        return None if case.out_of_scope else NotApplicable(reason="the case is answerable")
    if case.out_of_scope:
        return _OUT_OF_SCOPE
    inputs = metric_named(name).inputs
    if "reference" in inputs and not (case.reference or "").strip():
        return NotApplicable(reason="the case has no reference")
    if "sources" in inputs and not case.sources:
        return NotApplicable(reason="the case names no sources")
    return None


def judged_metrics(config: Config) -> list[str]:
    return [name for name in config.metrics if METRICS[name].judged]


def rubric_for(case: Case, config: Config) -> dict[str, str]:
    """A correct refusal is neither helpful nor actionable, so it gets only its case's own rubric."""
    return case.rubric if case.out_of_scope else config.rubric | case.rubric


def read_situation(case: Case, output: Output, config: Config) -> Situation:
    found = read_prose(output.answer, config.answer_field or None)
    prose = found or ""
    declared = output.refused
    if declared is None and refuses_by_field(output.answer, config.refusal):
        declared = True
    reading = read_answer(prose, config.refusal.phrases, bool(declared))

    silence = None
    if not prose.strip():
        silence = (
            f"the answer has no text at `{config.answer_field}`" if found is None else "the answer is empty"
        )

    refused: bool | None
    if declared:
        refused = True
    elif silence:  # never a correct refusal; and an agent's tool call is an answer
        refused = not case.out_of_scope and not output.tool_calls
    elif declared is False:
        refused = False
    else:
        refused = _refuses_in_words(case, reading, claims_are_judged="faithfulness" in config.metrics)
    return Situation(
        case=case,
        prose=prose,
        has_prose=found is not None,
        reading=reading,
        contexts=output.contexts or (),
        refused=refused,
        silence=silence,
    )


def _refuses_in_words(case: Case, reading: Reading, *, claims_are_judged: bool) -> bool | None:
    if reading.holds_phrase or (reading.refusals and not reading.claims):
        return True
    if case.out_of_scope and reading.refusals:
        return reading.opens_with_refusal or claims_are_judged
    return None  # also a hedge beside an answer: "The date is not given, but returns take 30 days."
