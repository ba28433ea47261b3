"""Scores cases.json with DeepEval, in its own environment."""

import json
import sys
from pathlib import Path

from deepeval import evaluate, metrics
from deepeval.evaluate import AsyncConfig, CacheConfig
from deepeval.test_case import LLMTestCase

METRICS = ("Faithfulness", "AnswerRelevancy", "ContextualPrecision", "ContextualRecall")

options = json.loads(sys.argv[1])
cases = [
    LLMTestCase(
        input=case["question"],
        actual_output=case["answer"],
        expected_output=case["reference"],
        retrieval_context=case["contexts"],
    )
    for case in json.loads(Path("cases.json").read_text())
]
if "pattern" in options:
    chosen = [metrics.PatternMatchMetric(options["pattern"])]
else:
    chosen = [getattr(metrics, f"{name}Metric")(model="gpt-4o-mini") for name in METRICS]
results = evaluate(
    cases,
    chosen,
    async_config=AsyncConfig(max_concurrent=options["in_flight"])
    if options.get("in_flight")
    else AsyncConfig(),
    cache_config=CacheConfig(use_cache=options.get("cache", False)),
).test_results
scores = [[metric.score for metric in result.metrics_data if metric.score is not None] for result in results]
Path("scores.json").write_text(json.dumps(scores))
