"""ragas as its own docs use it. Needs nothing of ragcheck, so it also runs in ragas's own environment."""

import asyncio
import os

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

from openai import AsyncOpenAI
from ragas.embeddings import OpenAIEmbeddings
from ragas.llms import llm_factory
from ragas.metrics import collections

ARGUMENTS = {
    "user_input": "question",
    "response": "answer",
    "retrieved_contexts": "contexts",
    "reference": "reference",
}


async def score(cases, names, url, in_flight, cache=None):
    """Each case's scores. A metric makes its requests in series, so `in_flight` metrics run at a time."""
    async with AsyncOpenAI(base_url=url, api_key="none") as client:
        llm = llm_factory("gpt-4o-mini", client=client, cache=cache)
        embeddings = OpenAIEmbeddings(client, "text-embedding-3-small", cache=cache)
        metrics = {
            "faithfulness": collections.Faithfulness(llm),
            "answer_relevancy": collections.AnswerRelevancy(llm, embeddings),
            "context_precision": collections.ContextPrecision(llm),
            "context_recall": collections.ContextRecall(llm),
            "answer_correctness": collections.AnswerCorrectness(llm, embeddings),
        }
        slots = asyncio.Semaphore(in_flight)

        async def one(case, metric):
            wanted = metric.ascore.__annotations__
            async with slots:
                return (
                    await metric.ascore(**{k: case[v] for k, v in ARGUMENTS.items() if k in wanted})
                ).value

        async def every(case):
            return dict(
                zip(names, await asyncio.gather(*(one(case, metrics[n]) for n in names)), strict=True)
            )

        return await asyncio.gather(*map(every, cases))
