"""Divides the work on one output among code, reuse and the judge."""

from dataclasses import dataclass, replace

from ragcheck.config.project import Config
from ragcheck.pipeline.shapes import SHAPES_UNDERSTOOD
from ragcheck.records.case import Case
from ragcheck.records.judge import Task
from ragcheck.records.metrics import METRICS
from ragcheck.records.output import Output, PipelineFailure
from ragcheck.records.score import Outcome
from ragcheck.scoring.reuse import Recalled, Reuse, input_hashes
from ragcheck.scoring.situation import Situation, judged_metrics, read_situation, rubric_for


@dataclass(frozen=True, kw_only=True)
class Plan:
    output: Output
    situation: Situation
    settled: dict[str, Outcome | None]
    """Every judged metric and dimension, with its outcome where code gives it."""
    hashes: dict[str, str]
    recalled: Recalled
    task: Task | None
    """What is left for the judge."""


def make_plan(
    case: Case, output: Output, config: Config, reuse: Reuse, *, sample: int, fresh: bool
) -> Plan | PipelineFailure:
    if output.contexts and not all(passage.text.strip() for passage in output.contexts):
        kept = tuple(passage for passage in output.contexts if passage.text.strip())
        output = output.model_copy(update={"contexts": kept})
    situation = read_situation(case, output, config)
    metrics, rubric = judged_metrics(config), rubric_for(case, config)

    needy = [name for name in config.metrics if "contexts" in METRICS[name].inputs]
    # The branch of a pipeline that refuses often returns before it has any passages.
    if needy and output.contexts is None and not case.out_of_scope and not situation.refused:
        return PipelineFailure(
            reason=f"the reply has no contexts field, which {needy[0]} needs. "
            "With no retrieval, set `metrics` to `[]`.\n" + SHAPES_UNDERSTOOD
        )

    settled = {name: situation.settle(name) for name in (*metrics, *rubric)}
    # For an answerable case the judge's word on refusal comes free with relevancy.
    worth_asking = bool(metrics) if case.out_of_scope else "answer_relevancy" in metrics
    whole = Task(
        question=_question_in_context(case),
        answer=situation.prose,
        claims=situation.claims,
        contexts=situation.contexts,
        reference=case.reference,
        metrics=tuple(name for name in metrics if settled[name] is None),
        rubric={name: text for name, text in rubric.items() if settled[name] is None},
        ask_refusal=situation.refused is None and worth_asking,
        sample=sample,
        fresh=fresh,
    )
    hashes = input_hashes(whole) if settled else {}
    recalled = reuse.recall(case.id, whole, hashes) if hashes else Recalled()
    rest = replace(
        whole,
        metrics=tuple(name for name in whole.metrics if name not in recalled.outcomes),
        rubric={name: text for name, text in whole.rubric.items() if name not in recalled.outcomes},
        ask_refusal=whole.ask_refusal and recalled.refused is None,
    )
    task = rest if rest.metrics or rest.rubric or rest.ask_refusal else None
    return Plan(
        output=output, situation=situation, settled=settled, hashes=hashes, recalled=recalled, task=task
    )


def _question_in_context(case: Case) -> str:
    """A follow-up such as "And for laptops?" means nothing without what the user said before."""
    return "\n".join([*(turn.content for turn in case.history if turn.role == "user"), case.question])
