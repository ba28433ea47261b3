"""Puts a trial together from what code, reuse and the judge found."""

from ragcheck.checks.run import run_checks
from ragcheck.config.project import Config
from ragcheck.records.base import digest
from ragcheck.records.case import Case
from ragcheck.records.judge import Assessment
from ragcheck.records.metrics import METRICS, SOURCE_METRICS
from ragcheck.records.score import NotApplicable, Outcome, Score, Sentence, Unscored
from ragcheck.records.trial import Trial
from ragcheck.scoring.plan import Plan
from ragcheck.scoring.reuse import REFUSAL
from ragcheck.scoring.situation import Situation, judged_metrics, not_for, rubric_for
from ragcheck.scoring.sources import score_sources


def failed_trial(case: Case, reason: str, config: Config, sample: int) -> Trial:
    metrics = [*judged_metrics(config), "answer_rate", "refusal_rate", *SOURCE_METRICS]
    lost = [*(name for name in metrics if not not_for(case, name)), *rubric_for(case, config)]
    outcomes: dict[str, Outcome] = dict.fromkeys(lost, Unscored(reason=reason))
    return Trial(case_id=case.id, sample=sample, failure=reason, outcomes=outcomes)


def scored_trial(plan: Plan, assessment: Assessment, config: Config, sample: int) -> Trial:
    situation, output, case = plan.situation, plan.output, plan.situation.case
    judged = {**plan.recalled.outcomes, **assessment.outcomes}
    missing = Unscored(reason="the judge gave no score")
    outcomes = {name: outcome or judged.get(name, missing) for name, outcome in plan.settled.items()}

    refused = situation.refused
    if REFUSAL in plan.hashes:
        refused = assessment.refused if plan.recalled.refused is None else plan.recalled.refused
        if refused:
            outcomes |= _after_judged_refusal(situation, outcomes)
    undecided = REFUSAL in plan.hashes and refused is None
    sentences = _sentences(plan, assessment, outcomes.get("faithfulness"))

    rate = "refusal_rate" if case.out_of_scope else "answer_rate"
    if undecided:
        outcomes[rate] = Unscored(
            reason=assessment.error or "the judge did not say whether the answer refuses"
        )
    elif case.out_of_scope:
        outcomes[rate] = Score(value=bool(refused) and not any(sentence.flagged for sentence in sentences))
    else:
        outcomes[rate] = Score(value=not refused)
    if not not_for(case, "source_recall"):
        outcomes |= score_sources(case.sources, output.contexts)

    failed = {name for name, outcome in outcomes.items() if isinstance(outcome, Unscored)}
    failed |= {REFUSAL} if undecided else set()
    return Trial(
        case_id=case.id,
        sample=sample,
        output=output,
        prose=situation.prose if situation.prose != output.answer else None,
        passages=tuple(digest(passage.text)[:8] for passage in situation.contexts),
        refused=bool(refused),
        checks=run_checks(
            case,
            output,
            situation.prose if situation.has_prose else None,
            config.checks,
            refused=bool(refused),
        ),
        outcomes=outcomes,
        inputs={name: inputs for name, inputs in plan.hashes.items() if name not in failed},
        sentences=sentences,
        reused=len(plan.recalled.outcomes),
        usage=assessment.usage,
    )


def _after_judged_refusal(situation: Situation, outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    """What changes when the judge finds a refusal in words that code took for an answer."""
    if situation.case.out_of_scope:
        return {}
    changed: dict[str, Outcome] = {
        name: Score(value=0, reason="an answerable question was refused")
        for name, outcome in outcomes.items()
        if name in METRICS and "contexts" not in METRICS[name].inputs and isinstance(outcome, Score)
    }
    if "faithfulness" in outcomes and len(situation.claims) == 1 and not situation.reading.refusals:
        changed["faithfulness"] = NotApplicable(reason="the answer only refuses")
    return changed


def _sentences(plan: Plan, assessment: Assessment, faithfulness: Outcome | None) -> tuple[Sentence, ...]:
    """The judged sentences, with those that claim nothing in their places."""
    if not isinstance(faithfulness, Score):
        return ()
    if "faithfulness" in plan.recalled.outcomes:
        return plan.recalled.sentences
    if any(sentence.start is None for sentence in assessment.sentences):
        return assessment.sentences
    judged = {sentence.start: sentence for sentence in assessment.sentences}
    claims = set(plan.situation.claims)
    for span in {*plan.situation.reading.sentences, *claims}:
        if span.start not in judged:  # a claim is left unjudged only when nothing was retrieved
            judged[span.start] = Sentence(
                text=span.of(plan.situation.prose),
                start=span.start,
                end=span.end,
                label="no_source" if span in claims else "style",
                support=float(span not in claims),
            )
    return tuple(sorted(judged.values(), key=lambda sentence: sentence.start or 0))
