"""Runs ragas's own metrics, with their independent requests side by side. Slow to import."""

import math

from ragas.metrics.collections import (
    AnswerCorrectness,
    AnswerRelevancy,
    ContextPrecision,
    ContextRecall,
    Faithfulness,
)
from ragas.metrics.collections.answer_relevancy.util import (
    AnswerRelevanceInput,
    AnswerRelevanceOutput,
    AnswerRelevancePrompt,
)

from ragcheck.judges.ragas.adapters import Chat, Embeddings
from ragcheck.judges.ragas.embedder import Embedder
from ragcheck.judges.ragas.job import REFUSAL, Finding, Job
from ragcheck.llm.client import Client
from ragcheck.llm.faults import NoReply
from ragcheck.llm.session import Session
from ragcheck.llm.waiting import all_replies

PLACES = 9
"""ragas's perfect precision is 0.9999999999."""


async def run_job(job: Job, client: Client, embedder: Embedder, session: Session) -> Finding:
    chat = Chat(client, session, repeats_are_draws=job.metric == "answer_relevancy")
    match job.metric:
        case "faithfulness":
            return await _faithfulness(job, chat)
        case "answer_relevancy":
            embeddings = Embeddings(
                embedder, session, lambda: [r.question for r in chat.replies if r.question]
            )
            value = (await AnswerRelevancy(chat, embeddings).ascore(job.question, job.answer)).value
        case "context_precision":
            value = await _precision(job, chat)
        case "context_recall":
            value = (await ContextRecall(chat).ascore(job.question, list(job.contexts), job.reference)).value
        case "answer_correctness":
            value = await _correctness(job, chat, Embeddings(embedder, session, lambda: [job.reference]))
        case _:
            assert job.metric == REFUSAL
            # The very request that relevancy makes, so the client sends only one for both.
            prompt = AnswerRelevancePrompt().to_string(AnswerRelevanceInput(response=job.answer))
            value = (await chat.agenerate(prompt, AnswerRelevanceOutput)).noncommittal
    if not math.isfinite(value):
        raise NoReply("the embedding model gave a vector of zeros")
    return Finding(value=round(value, PLACES))


async def _faithfulness(job: Job, chat: Chat) -> Finding:
    result = await Faithfulness(chat).ascore(job.question, job.answer, list(job.contexts))
    asked, verdicts = (reply.statements for reply in chat.replies)
    # A judge may shorten the statements that it repeats, or change their order.
    statements = tuple(
        (verdict.statement if verdict.statement in asked else statement, bool(verdict.verdict))
        for statement, verdict in zip(asked, verdicts, strict=True)
    )
    return Finding(value=result.value, statements=statements)


async def _precision(job: Job, chat: Chat) -> float:
    metric = ContextPrecision(chat)
    alone = await all_replies(metric.ascore(job.question, job.reference, [text]) for text in job.contexts)
    return float(metric._calculate_average_precision([round(result.value) for result in alone]))


async def _correctness(job: Job, chat: Chat, embeddings: Embeddings) -> float:
    metric = AnswerCorrectness(chat, embeddings)
    # The adapters keep these replies, so `ascore`, which asks in series, waits only for its last.
    statements = (metric._generate_statements(job.question, text) for text in (job.answer, job.reference))
    await all_replies([*statements, embeddings.aembed_text(job.answer)])
    return float((await metric.ascore(job.question, job.answer, job.reference)).value)
