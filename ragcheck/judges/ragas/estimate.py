"""What a job would spend, worked out without importing ragas."""

from collections.abc import Collection

from ragcheck.judges.ragas.job import REFUSAL, Job
from ragcheck.llm.reply import count_tokens
from ragcheck.records.score import Usage

# Tokens in each of ragas's prompts before any input, with its schema.
_STATEMENTS = 600
_VERDICTS = 1150
_QUESTION = 620
_USEFULNESS = 1000
_ATTRIBUTION = 2000
_CLASSIFICATION = 1900
_SHORT_REPLY = 30
_WITH_REASONS = 2.2
"""A reply that repeats each statement with a reason is about this many times as long."""


def estimate_job(job: Job, due: Collection[str], draws: int, pays_for_embeddings: bool) -> Usage:
    """`due` names the task's jobs that are yet to be done, since some share a request."""
    question, answer, reference = map(count_tokens, (job.question, job.answer, job.reference))
    contexts = [count_tokens(text) for text in job.contexts]
    answer_statements = (_STATEMENTS + question + answer, answer)
    generated_question = (_QUESTION + answer, _SHORT_REPLY)
    embedded = 0
    match job.metric:
        case "faithfulness":
            chats = [answer_statements, (_VERDICTS + sum(contexts) + answer, int(answer * _WITH_REASONS))]
        case "answer_relevancy":
            chats = [generated_question] * draws
            embedded = question * (1 + draws)
        case "context_precision":
            chats = [(_USEFULNESS + question + context + reference, _SHORT_REPLY) for context in contexts]
        case "context_recall":
            chats = [(_ATTRIBUTION + question + sum(contexts) + reference, int(reference * _WITH_REASONS))]
        case "answer_correctness":
            embedded = answer + reference
            chats = [
                *([] if "faithfulness" in due else [answer_statements]),
                (_STATEMENTS + question + reference, reference),
                (_CLASSIFICATION + question + embedded, int(embedded * _WITH_REASONS)),
            ]
        case _:
            assert job.metric == REFUSAL
            chats = [] if "answer_relevancy" in due else [generated_question]
    embeds = pays_for_embeddings and job.metric in ("answer_relevancy", "answer_correctness")
    requests = [*chats, (embedded, 0)] if embeds else chats
    return Usage(
        requests=len(requests),
        input_tokens=sum(sent for sent, _ in requests),
        output_tokens=sum(received for _, received in requests),
    )
