"""Measures judges against labelled answers, and names the one to use."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from statistics import fmean
from typing import Literal

from ragcheck.errors import RagcheckError
from ragcheck.gate.noise import chance_of_fall, margin
from ragcheck.records.base import Record
from ragcheck.records.judge import JudgeIdentity
from ragcheck.records.score import Usage
from ragcheck.review.contenders import Contender
from ragcheck.review.faithfulness import Judgement
from ragcheck.review.labels import LabelledAnswer
from ragcheck.review.shares import Share, cohens_kappa
from ragcheck.scoring.together import together

ALPHA = 0.05
_MOST_KINDS = 20

Progress = Callable[[str, int, int], None]


class Gap(Record):
    """Balanced accuracy less the best judge's, answer by answer. Here an unscored answer counts as wrong."""

    mean: float
    low: float
    high: float
    worse: bool
    """By more than chance."""


class Measurement(Record):
    name: str
    judge: JudgeIdentity
    caught: Share
    missed: Share
    rejected: Share
    caught_by_kind: dict[str, Share]
    agreement: Share
    balanced_accuracy: float | None
    kappa: float | None
    repeatability: Share
    claimless: int
    """Answers in which no claim was found. A run flags nothing in them, so they count as accepted."""
    unscored: int
    """Left out of every share."""
    first_error: str | None
    wrong: tuple[str, ...]
    """The ids of the answers on which the judge and the label differ."""
    usage: Usage
    cost: float | None
    seconds: float
    """Like `usage` and `cost`, for one pass over the answers."""
    gap: Gap | None = None


class Calibration(Record):
    format: Literal["ragcheck-calibration/1"] = "ragcheck-calibration/1"
    labels: str
    faithful: int
    unfaithful: int
    unsettled: int
    judges: tuple[Measurement, ...]
    best: str | None
    recommended: str | None
    cheapest_by: Literal["price", "tokens"]


async def calibrate(
    source: str,
    labelled: Sequence[LabelledAnswer],
    contenders: Sequence[Contender],
    repeat: int,
    progress: Progress,
) -> Calibration:
    answers = [answer for answer in labelled if answer.faithful is not None]
    measured: list[Measurement] = []
    credit: dict[str, list[float]] = {}
    for contender in contenders:  # in turn, so that they do not slow each other
        try:
            started = time.perf_counter()
            first = await _judge_all(contender, answers, 0, progress)
            seconds = time.perf_counter() - started
            places = _spread([place for place, one in enumerate(first) if not one.error], repeat)
            second = await _judge_all(contender, [answers[place] for place in places], 1, progress)
        finally:
            await contender.judge.aclose()
        pairs = zip(places, second, strict=True)
        same = Share.among(first[place].flagged == again.flagged for place, again in pairs if not again.error)
        measured.append(_measure(contender, answers, first, same, seconds))
        if measured[-1].unscored < len(answers):
            credit[contender.name] = _credit(answers, first)

    best = max(credit, key=lambda name: fmean(credit[name]), default=None)
    gaps = {name: _gap(credit[name], credit[best]) for name in credit if best and name != best}
    as_good = [one for one in measured if one.name == best or (one.name in gaps and not gaps[one.name].worse)]
    priced = all(one.cost is not None for one in as_good)
    cheapest = min(as_good, key=lambda one: (one.cost if priced else _tokens(one), one.seconds), default=None)
    faithful = sum(answer.faithful is True for answer in answers)
    return Calibration(
        labels=source,
        faithful=faithful,
        unfaithful=len(answers) - faithful,
        unsettled=len(labelled) - len(answers),
        judges=tuple(one.model_copy(update={"gap": gaps.get(one.name)}) for one in measured),
        best=best,
        recommended=cheapest.name if cheapest else None,
        cheapest_by="price" if priced else "tokens",
    )


async def _judge_all(
    contender: Contender, answers: Sequence[LabelledAnswer], sample: int, progress: Progress
) -> list[Judgement]:
    """Always fresh: a cached reply would look free, instant and perfectly repeatable."""
    done = count(1)

    async def judge(one: LabelledAnswer) -> Judgement:
        judgement = await contender.judge.judge(one.question, one.answer, one.contexts, sample, fresh=True)
        progress(contender.name + (", again" if sample else ""), next(done), len(answers))
        return judgement

    try:
        return await together(map(judge, answers))
    except RagcheckError as error:  # what the other judges were paid for is still worth showing
        return [Judgement((), False, str(error), Usage())] * len(answers)


def _spread(places: Sequence[int], most: int) -> list[int]:
    size = min(most, len(places))
    return [places[step * len(places) // size] for step in range(size)]


def _measure(
    contender: Contender,
    answers: Sequence[LabelledAnswer],
    judgements: Sequence[Judgement],
    repeatability: Share,
    seconds: float,
) -> Measurement:
    pairs = list(zip(answers, judgements, strict=True))
    scored = [(answer, one.flagged) for answer, one in pairs if one.flagged is not None]
    bad = [(answer, flagged) for answer, flagged in scored if not answer.faithful]
    caught = Share.among(flagged for _, flagged in bad)
    rejected = Share.among(flagged for answer, flagged in scored if answer.faithful)
    kinds = Counter(kind for answer in answers if not answer.faithful for kind in sorted(answer.kinds))
    usage, price = sum((one.usage for one in judgements), Usage()), contender.price
    return Measurement(
        name=contender.name,
        judge=contender.judge.identity,
        caught=caught,
        missed=Share.among(not flagged for _, flagged in bad),
        rejected=rejected,
        caught_by_kind={
            kind: Share.among(flagged for answer, flagged in bad if kind in answer.kinds)
            for kind in sorted(kind for kind, _ in kinds.most_common(_MOST_KINDS))
        },
        agreement=Share.among(answer.faithful != flagged for answer, flagged in scored),
        balanced_accuracy=None
        if caught.rate is None or rejected.rate is None
        else (caught.rate + 1 - rejected.rate) / 2,
        kappa=cohens_kappa([(not answer.faithful, flagged) for answer, flagged in scored]),
        repeatability=repeatability,
        claimless=sum(one.claimless for one in judgements),
        unscored=len(answers) - len(scored),
        first_error=next((one.error for one in judgements if one.error), None),
        wrong=tuple(answer.id or answer.seen for answer, flagged in scored if answer.faithful == flagged),
        usage=usage,
        cost=(usage.input_tokens * price.input + usage.output_tokens * price.output) / 1e6 if price else None,
        seconds=seconds,
    )


def _credit(answers: Sequence[LabelledAnswer], judgements: Sequence[Judgement]) -> list[float]:
    """For each answer, so weighted that the mean is the balanced accuracy: accepting everything gets 0.5."""
    sizes = Counter(answer.faithful for answer in answers)
    return [
        (one.flagged is (not answer.faithful)) * len(answers) / (len(sizes) * sizes[answer.faithful])
        for answer, one in zip(answers, judgements, strict=True)
    ]


def _gap(own: Sequence[float], best: Sequence[float]) -> Gap:
    differences = [ours - theirs for ours, theirs in zip(own, best, strict=True)]
    mean, reach = fmean(differences), margin(differences)
    worse = chance_of_fall([difference for difference in differences if difference]) < ALPHA
    return Gap(mean=mean, low=max(mean - reach, -1), high=min(mean + reach, 1), worse=worse)


def _tokens(measurement: Measurement) -> int:
    return measurement.usage.input_tokens + measurement.usage.output_tokens
