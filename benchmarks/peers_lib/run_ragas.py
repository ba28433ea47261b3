"""Scores cases.json with plain ragas, in its own environment."""

import asyncio
import json
import math
import os
import sys
from pathlib import Path

METRICS = ("faithfulness", "answer_relevancy", "context_precision", "context_recall")


def with_evaluate(cases):
    from langchain_openai import ChatOpenAI, OpenAIEmbeddings
    from ragas import EvaluationDataset, evaluate, metrics

    from tests.support.plain_ragas import ARGUMENTS

    return evaluate(
        EvaluationDataset.from_list(
            [{name: case[ours] for name, ours in ARGUMENTS.items()} for case in cases]
        ),
        [getattr(metrics, name) for name in METRICS],
        llm=ChatOpenAI(model="gpt-4o-mini"),
        embeddings=OpenAIEmbeddings(check_embedding_ctx_length=False),
    ).scores


def with_collections(cases, in_flight, cache):
    from ragas import DiskCacheBackend

    from tests.support.plain_ragas import score

    url = os.environ["OPENAI_BASE_URL"]
    return asyncio.run(score(cases, METRICS, url, in_flight, DiskCacheBackend() if cache else None))


options = json.loads(sys.argv[1])
cases = json.loads(Path("cases.json").read_text())
results = with_collections(cases, **options) if options["in_flight"] else with_evaluate(cases)
scores = [[result[name] for name in METRICS if not math.isnan(result[name])] for result in results]
Path("scores.json").write_text(json.dumps(scores))
