"""ragas takes any reply on trust: a dropped verdict raises a score, and no statements make it NaN or 1."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from ragas.metrics.collections.answer_correctness import util as correctness
from ragas.metrics.collections.answer_relevancy.util import AnswerRelevanceOutput
from ragas.metrics.collections.context_precision.util import ContextPrecisionOutput
from ragas.metrics.collections.context_recall.util import ContextRecallOutput
from ragas.metrics.collections.faithfulness import util as faithfulness


def problem_with(prompt: str, reply: BaseModel) -> str | None:
    match reply:
        case faithfulness.StatementGeneratorOutput() | correctness.StatementGeneratorOutput():
            return None if any(map(str.strip, reply.statements)) else "it finds no statement in the text"
        case faithfulness.NLIStatementOutput(statements=verdicts):
            asked = Counter(_input_of(prompt)["statements"])
            if len(verdicts) != asked.total():
                return f"{len(verdicts)} verdicts for {asked.total()} statements"
            if Counter(v.statement for v in verdicts if v.statement in asked) - asked:
                return "one statement has two verdicts"
            return _not_binary(v.verdict for v in verdicts)
        case AnswerRelevanceOutput():
            return _not_binary([reply.noncommittal]) or (
                None if reply.question.strip() or reply.noncommittal else "it has no question"
            )
        case ContextPrecisionOutput():
            return _not_binary([reply.verdict])
        case ContextRecallOutput(classifications=verdicts):
            return _not_binary(v.attributed for v in verdicts) if verdicts else "it has no verdict"
        case correctness.ClassificationWithReason(TP=right, FP=wrong, FN=missing):
            if not (right or wrong) or len(right + wrong + missing) < len(_input_of(prompt)["answer"]):
                return "it leaves statements of the answer unclassified"
    return None


def _not_binary(verdicts: Iterable[int]) -> str | None:
    return next(
        (f"a verdict of {verdict}, not 0 or 1" for verdict in verdicts if verdict not in (0, 1)), None
    )


def _input_of(prompt: str) -> Any:
    """The JSON that ends each of ragas's prompts. No text inside it can start a line."""
    return json.loads(prompt.rpartition("\ninput: ")[2].removesuffix("\nOutput: "))
