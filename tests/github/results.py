"""Results to report on."""

from ragcheck.records.result import Result

FAITHFULNESS = {
    "mean": 0.95,
    "scored": 2,
    "not_applicable": 0,
    "errors": 0,
    "threshold": 0.85,
    "baseline": None,
}
JUDGE = {"engine": "local", "model": "small", "fingerprint": "one"}


def result(verdict="pass", mean=None, **fields):
    summary = FAITHFULNESS | {"mean": mean or (0.95 if verdict == "pass" else 0.5)}
    defaults = {
        "verdict": verdict,
        "cause": "every rule holds." if verdict == "pass" else "faithfulness is below its threshold.",
        "pass_rate": 1.0 if verdict == "pass" else 0.0,
        "judge": JUDGE,
        "metrics": {"faithfulness": summary | {"status": "fail" if verdict == "fail" else "pass"}},
        "cases": [case(passed=True) if verdict == "pass" else case()],
    }
    return Result.model_validate(defaults | fields)


def case(**fields):
    passage = "Refunds take 30 days."
    flagged = {"text": "Refunds take 90 days.", "label": "number", "support": 0.1, "quote": passage}
    return {
        "id": "refund",
        "question": "How long do refunds take?",
        "answer": "Sure. Refunds take 90 days.",
        "contexts": [{"text": passage, "source": "refunds.md"}],
        "passed": False,
        "faults": ["A sentence is flagged."],
        "scores": {"faithfulness": 0.0},
        "sentences": [flagged | {"evidence": (0, 0, len(passage))}],
        "before": {"answer": "A month.", "refused": False, "passed": True, "scores": {"faithfulness": 1.0}},
        "moved": ["generation"],
        "origin": {"file": "golden/cases.yaml", "line": 12},
    } | fields
